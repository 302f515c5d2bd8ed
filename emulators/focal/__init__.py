"""FOCAL-69, the language of the 1969 game."""

"""The tab of the 1969 game."""

"""Flights that are worked out on a model, away from any running game."""

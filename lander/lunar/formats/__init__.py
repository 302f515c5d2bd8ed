"""Schedules of fuel rates, as people type and save them."""

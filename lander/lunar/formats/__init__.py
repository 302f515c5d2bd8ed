"""Flights as text: schedules, links, printouts, and results for other programs."""

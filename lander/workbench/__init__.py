"""A bare PDP-8/I to work on: its tapes, our own small programs, and a lesson."""

"""A bare PDP-8/I to work on: its front panel, its tapes, our small programs, and a lesson."""

"""The game as it is played: its controller, the running program, instruments and captions."""

"""The game as a running FOCAL program: its listings, its constants, and the log of its flight."""

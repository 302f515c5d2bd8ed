"""Real terminals: this one, and one on a serial line."""

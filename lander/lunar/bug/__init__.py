"""The bug of 1969: its story, its cliff to explore, and flights compared and swept."""

"""Jim Storer's game of 1969."""

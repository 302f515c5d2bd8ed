"""The story of the 1969 fault, a step at a time."""

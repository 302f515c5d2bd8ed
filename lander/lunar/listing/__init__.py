"""The two listings of the game, and its options as changes to their lines."""

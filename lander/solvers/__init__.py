"""How to land best, in both games."""

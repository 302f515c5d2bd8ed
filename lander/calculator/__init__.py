"""The Mathemagician and its game of 1980."""

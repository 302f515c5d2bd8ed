"""Two early lunar landing games, and everything that connects them to the outside."""

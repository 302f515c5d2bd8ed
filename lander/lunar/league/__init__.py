"""A class's flights, gathered from their links and ranked."""

"""What helps a newcomer to land: the forecast, practice starts, and explanations."""

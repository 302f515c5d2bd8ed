"""The calculator's tab."""

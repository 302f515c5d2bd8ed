"""The calculator's game solved exactly, and by robve's take-off method."""

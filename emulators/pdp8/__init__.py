"""The PDP-8/I, and the three-word floating point that FOCAL-69 runs on it."""

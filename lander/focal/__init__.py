"""FOCAL programs on a host: listings, tapes, runtimes, prompts, errors and saving."""

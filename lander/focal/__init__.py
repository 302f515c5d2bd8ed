"""FOCAL programs on a host: listings, tapes, engines, prompts, errors and saving."""

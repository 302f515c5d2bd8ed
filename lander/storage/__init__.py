"""Files: the user's own, the bundled ones, and the originals."""

"""A chart as plain data, which any view can draw."""

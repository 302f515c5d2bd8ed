"""Charts and tables as plain data, which any view can draw."""

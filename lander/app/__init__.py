"""The controllers joined into one product, which a view draws a page at a time."""

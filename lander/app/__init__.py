"""The controllers joined into one product, which a view draws a screen at a time."""

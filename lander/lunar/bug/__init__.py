"""One schedule, or a range of them, under every model: in words, tables and charts."""

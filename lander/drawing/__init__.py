"""Charts and tables drawn for a terminal or a file. The full screen and the commands share them."""

"""Charts and tables drawn for a terminal or a file. The app and the commands share them."""

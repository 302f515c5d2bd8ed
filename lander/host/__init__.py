"""One running machine, its pace, and any number of terminals."""

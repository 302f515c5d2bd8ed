"""Both machines on one screen. It draws, and passes keys on; the games are in the machines."""

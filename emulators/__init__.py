"""The machines. Nothing here touches a file, a clock, a thread or a terminal."""

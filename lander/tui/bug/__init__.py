"""The tab about the 1969 fault: its story, and its charts."""

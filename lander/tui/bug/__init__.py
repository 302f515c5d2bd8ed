"""The tab about the 1969 bug: its story, and its charts."""

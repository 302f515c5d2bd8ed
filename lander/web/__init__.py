"""The product in a browser. These modules run there, in a worker; start with bridge.py."""

"""What the controllers share. Start with controller.py, which has the shape of them all."""

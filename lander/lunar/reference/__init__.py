"""The 1969 game in plain modern Python. Nothing here imports an emulator."""

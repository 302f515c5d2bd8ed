"""The calculator's game in plain modern Python. Nothing here imports an emulator."""

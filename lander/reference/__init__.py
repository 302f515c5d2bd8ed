"""Both games in plain modern Python. Nothing here imports an emulator."""

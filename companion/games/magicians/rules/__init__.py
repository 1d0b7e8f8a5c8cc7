"""The rules of the magician game: its box, its events, and what a tray knows."""

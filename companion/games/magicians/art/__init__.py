"""Our own drawings for the magician game."""

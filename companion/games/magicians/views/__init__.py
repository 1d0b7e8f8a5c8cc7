"""What the magician game shows and tells."""

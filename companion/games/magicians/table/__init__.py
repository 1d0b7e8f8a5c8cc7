"""What the camera's observations mean in the magician game."""

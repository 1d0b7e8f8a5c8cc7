"""What the camera's observations mean in Something Wild."""

"""Teaching a box of the magician game."""

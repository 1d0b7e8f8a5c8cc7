"""The screens of the magician game."""

"""The magician game's demo box and its drawn table."""

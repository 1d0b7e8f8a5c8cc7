"""Frames in, and snapshots of the table out. It knows no game."""

"""Filling a stored box."""

from companion.core.box import Box


def add_pictures(boxes, name, pictures):
    """Makes the box if it is new."""
    boxes.save(boxes.all().get(name, Box(name)), pictures)

"""Trains the die reader on the project's own renders: `python -m training.die`."""

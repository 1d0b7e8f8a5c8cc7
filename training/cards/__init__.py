"""Trains the card reader's networks on procedural cards."""

"""Trains the network that finds hands, and things that have come or left."""

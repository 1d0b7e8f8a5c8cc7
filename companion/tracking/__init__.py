"""Readings over time in, sightings out."""

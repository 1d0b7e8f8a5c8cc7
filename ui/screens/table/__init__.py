"""Fitting the camera to the table."""

"""Devices alone: buttons, lamps, cameras, sound and power."""

"""Fitting the camera to the table."""

from ui.screens.table.setup import TableSetup

__all__ = ["TableSetup"]

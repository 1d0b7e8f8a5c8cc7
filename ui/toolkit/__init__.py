"""Pages, widgets and the window. It knows no screen and no game."""

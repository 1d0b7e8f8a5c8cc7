"""Scripts that make the small networks which the kiosk ships. Nothing here runs on the kiosk."""

"""Our own art, drawn by code at whatever size is asked for. Every picture is a new RGBA image."""

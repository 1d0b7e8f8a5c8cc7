"""The kiosk's parts, each with one job. None of them draws."""

"""The games, their records and the host. No screen and no device."""

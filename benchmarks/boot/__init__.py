"""Installs the kiosk on an emulated Debian 13 machine, and uses it there. `scripts/check-boot` runs it."""

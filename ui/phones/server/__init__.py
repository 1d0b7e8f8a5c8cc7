"""The web server. It has a thread of its own, and touches neither the host nor the store."""

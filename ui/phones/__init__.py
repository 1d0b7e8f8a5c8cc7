"""Phones and a TV beside the kiosk: who is let in, the pages that they are sent, and the server."""

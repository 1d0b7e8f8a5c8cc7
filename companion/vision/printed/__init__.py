"""Reads what is printed on a card: its words, its index and its colour. It knows no game."""

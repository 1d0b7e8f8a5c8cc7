"""The rules of Something Wild: its cards, powers, events and scores."""

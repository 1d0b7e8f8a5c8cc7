"""What the magician game asks, and the entries that are begun."""

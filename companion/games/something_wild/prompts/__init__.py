"""What Something Wild asks, and the entries that are begun."""

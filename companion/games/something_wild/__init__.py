"""Something Wild: a set-collection game for 2 to 4."""

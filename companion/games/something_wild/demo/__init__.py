"""The demo sets of Something Wild, and their drawn table."""

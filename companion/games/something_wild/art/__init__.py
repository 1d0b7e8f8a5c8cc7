"""Our own drawings for Something Wild."""

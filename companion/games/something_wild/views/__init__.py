"""Something Wild as screens show and explain it."""

"""A picture in, readings out."""

"""A drawn table that stands in for the camera, for a newcomer with no box."""

"""The screens of Something Wild."""

"""Mysterious Magicians: a deduction game for 2 to 6."""

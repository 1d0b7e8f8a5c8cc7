"""Scenes: the big moments and the rules, told by moving pictures."""

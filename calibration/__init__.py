"""Fitting the product to one table and one box."""

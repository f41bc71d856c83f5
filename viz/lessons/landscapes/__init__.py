"""Descent on a function of x and y, with no data."""

"""Painting a plot on any QPainter, so that the window and the exports show the same picture."""

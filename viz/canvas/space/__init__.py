"""Plots in three dimensions, on any QPainter. Nothing here is imported until one is shown."""

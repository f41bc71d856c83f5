"""Plots, and the marks that scenes draw on them."""

"""Fitting y = mx + c by descent: all that is the same whether a step uses every point or a few."""

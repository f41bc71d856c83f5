"""Stochastic descent has gradient descent's pictures, which is what lets the two be compared."""

from viz.lessons.gradient_descent.scene import draw

__all__ = ["draw"]

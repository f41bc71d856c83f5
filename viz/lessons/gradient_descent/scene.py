"""Gradient descent has the pictures of any descent on a line, which is what lets two be compared."""

from viz.kit.line_fit.scene import draw

__all__ = ["draw"]

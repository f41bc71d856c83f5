"""Stochastic descent has the steps of any descent on a line."""

from viz.kit.line_fit.steps import STEPS

__all__ = ["STEPS"]

"""Stochastic descent's arithmetic is gradient descent's, over the rows picked."""

from viz.lessons.gradient_descent.working import point_table, question, working

__all__ = ["point_table", "question", "working"]

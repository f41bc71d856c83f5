"""The stochastic gradient descent lesson."""

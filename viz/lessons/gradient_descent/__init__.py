"""The gradient descent lesson, and all that stochastic descent shares with it."""

"""The gradient descent lesson."""

"""Logistic regression, and softmax regression for more than two classes."""

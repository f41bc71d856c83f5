"""A Gaussian mixture, by expectation–maximisation."""

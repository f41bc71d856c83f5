"""The lesson on the Bayes filter."""

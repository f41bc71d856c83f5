"""The lesson on Bayes' rule."""

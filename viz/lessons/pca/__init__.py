"""The principal components lesson."""

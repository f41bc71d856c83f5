"""The k-means lesson."""

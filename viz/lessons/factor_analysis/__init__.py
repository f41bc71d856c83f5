"""The factor analysis lesson."""

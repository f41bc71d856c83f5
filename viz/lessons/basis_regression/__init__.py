"""The basis functions lesson."""

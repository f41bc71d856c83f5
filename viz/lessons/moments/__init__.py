"""The sample moments lesson."""

"""The steplab application."""

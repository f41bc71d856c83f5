"""What can be drawn on a plot."""

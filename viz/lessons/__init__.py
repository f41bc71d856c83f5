"""One folder a lesson, and what the lessons share."""

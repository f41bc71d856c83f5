"""A folder for each lesson, and the registry that lists them. No lesson imports another."""

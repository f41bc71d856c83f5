"""A formula in x and y: read from text as a tree, differentiated, worked out and written. It is never run as code."""

"""From each kind of file to rows of text."""

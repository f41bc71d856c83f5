"""What each `steplab` command does, once its arguments are parsed."""

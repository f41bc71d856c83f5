"""Tables in; demo files and traces in and out. No Qt."""

"""Which rows are the header, the data, and neither."""

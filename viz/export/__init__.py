"""Pictures, films and worksheets, drawn by the same scenes as the window."""

"""Runs, seeks and edits a generator. It knows no lesson and no Qt."""

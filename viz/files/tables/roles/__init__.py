"""Which column plays which part in a lesson."""

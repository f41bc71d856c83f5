"""The inner product lesson."""

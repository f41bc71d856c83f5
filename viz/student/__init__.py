"""A student's own version of a lesson's generator: run in a child process, recorded, and replayed."""

from viz.student.program import with_code
from viz.student.source import read_code

__all__ = ["read_code", "with_code"]

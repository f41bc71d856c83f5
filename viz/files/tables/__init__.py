"""Tables as people really save them, read into columns, from which a lesson's data is chosen."""

from viz.files.tables.overrulings import AUTOMATIC, NO_HEADER, Overrulings, Role
from viz.files.tables.reader import SUFFIXES, parse_table, read_again, read_table
from viz.files.tables.roles.choice import choose, default_columns
from viz.files.tables.roles.doubts import readings
from viz.files.tables.table import Column, Reason, Skipped, Table
from viz.files.tables.wording import Ambiguous, Remedy

__all__ = [
    "AUTOMATIC",
    "NO_HEADER",
    "SUFFIXES",
    "Ambiguous",
    "Column",
    "Overrulings",
    "Reason",
    "Remedy",
    "Role",
    "Skipped",
    "Table",
    "choose",
    "default_columns",
    "parse_table",
    "read_again",
    "read_table",
    "readings",
]

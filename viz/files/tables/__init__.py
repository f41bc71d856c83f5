"""Tables as people really save them, read into columns, from which a lesson's data is chosen."""

from viz.files.tables.reader import SUFFIXES, parse_table, read_table
from viz.files.tables.roles.choice import choose
from viz.files.tables.roles.defaults import default_columns
from viz.files.tables.table import Column, Table

__all__ = ["SUFFIXES", "Column", "Table", "choose", "default_columns", "parse_table", "read_table"]

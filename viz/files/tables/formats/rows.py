"""Rows of text, as every format hands them over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from viz.files.tables.values.cells import Sort, sort_of

Row = list[str]
HEAD = 400  # rows looked at to find the separator and the header
CELLS = "cells"  # in place of a separator: a spreadsheet needs none
NATIVE = "\f"  # follows a spreadsheet's own number, whose point is never in doubt; it trims as a space does
SPACES, GAPS, WHOLE = "spaces", "gaps", "whole lines"  # gaps are two spaces or more


class Block(NamedTuple):
    lines: Sequence[int]  # where each row starts in the file
    rows: list[Row]  # no cell holds a line end
    done: float  # the share of the file read so far


@dataclass(frozen=True)
class Source:
    blocks: Iterator[Block]  # the first holds the head of the file
    separator: str
    quoted_first: bool = False  # rows start with a quotation mark, as R's row names do
    padded: bool = False  # a space follows each comma, as it never does a decimal one

    @property
    def unit(self) -> str:
        return "row" if self.separator == CELLS else "line"

    @property
    def spaced(self) -> bool:
        """Whether an empty cell leaves no trace."""
        return self.separator in (SPACES, GAPS)


def filled(row: Row) -> list[str]:
    return [text for cell in row if (text := cell.strip())]


def without_doubled_tabs(row: Row, width: int, separator: str) -> Row:
    """A row that is too long only by its empty cells was lined up with an extra tab."""
    doubled = separator == "\t" and extent(row) > width == len(filled(row))
    return filled(row) if doubled else row


def extent(row: Row) -> int:
    """The length of a row without its trailing empty cells."""
    return next((index + 1 for index in reversed(range(len(row))) if row[index].strip()), 0)


def sorts(row: Row, columns: Sequence[int]) -> list[Sort]:
    return [sort_of(row[column]) if column < len(row) else "empty" for column in columns]


def is_comment(row: Row) -> bool:
    """Whether a row starts with a comment mark, as #N/A does not."""
    return bool(row) and row[0].lstrip().startswith(("#", "//", "%")) and sort_of(row[0]) != "missing"


def uncommented(row: Row, spaced: bool) -> Row:
    """The row behind a comment mark. In '#,x,y' and '% fat,x' the mark is part of a name."""
    if not is_comment(row):
        return row
    first = row[0].lstrip().lstrip("#/").strip().strip('"')
    if spaced and first in ("", "%"):
        return row[1:]
    return [first or row[0], *row[1:]]


def is_rule(row: Row) -> bool:
    """Whether a row is a ruled line or a code fence."""
    cells = filled(row)
    text = "".join(cells)
    return text.startswith("```") or (any(len(cell) > 2 for cell in cells) and not text.strip("-=_+:| "))

"""The data rows of a table, sorted from the blank lines, repeated headers and notes among them."""

import re
from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Integers
from viz.engine.numbers import counted
from viz.files.tables import limits
from viz.files.tables.formats.rows import Block, Row, Source, extent, filled, is_comment, is_rule, sorts
from viz.files.tables.layout.outline import Layout
from viz.files.tables.layout.totals import TOTAL
from viz.files.tables.table import Texts
from viz.files.tables.values.cells import folded, sort_of
from viz.files.tables.wording import Unreadable, places

FOOT = 60  # rows held back until the end, in case they are notes
_NOTE = r"(?i)[*†©]|(sources?|notes?|n\.?b\.?|copyright|generated|exported|downloaded)\b"


def _is_prose(cell: str) -> bool:
    """Whether a cell could start a heading or a note, as numbers with the wrong separator could not."""
    return sort_of(cell) == "word" and not re.match(r"[-+]?[\d.,]+([\s;|,]+[-+.]?\d|\S{0,2}$)", cell)


class Body:
    """Takes blocks of rows, and keeps the data among them as columns of text."""

    def __init__(self, layout: Layout, source: Source) -> None:
        limits.check_shape(0, len(layout.names))
        self._layout, self._source = layout, source
        self._width = len(layout.names)
        self._headings = {tuple(map(folded, filled(row))) for row in (layout.header, *layout.above)}
        self._held_lines: list[int] = []
        self._held_rows: list[Row] = []
        self._lines: list[Integers] = []
        self._skipped: list[int] = []
        self._short: list[int] = []
        self.columns = [Texts() for _ in layout.names]

    def add(self, block: Block) -> None:
        lines, rows = [*self._held_lines, *block.lines], self._held_rows + block.rows
        held = [index for index in range(max(len(rows) - 10 * FOOT, 0), len(rows)) if any(rows[index])]
        cut = held[-FOOT:][0] if held else len(rows)
        self._held_lines, self._held_rows = lines[cut:], rows[cut:]
        self._keep(lines[:cut], rows[:cut])

    def finish(self) -> tuple[Integers, list[str]]:
        """The line of each row kept, and notes on the others."""
        lines, rows = self._held_lines, self._held_rows
        end = self._end_of_data(rows)
        self._keep(lines[:end], rows[:end])
        foot = [line for line, row in zip(lines[end:], rows[end:], strict=True) if filled(row) and not is_rule(row)]
        if not self._lines:
            raise Unreadable("it has no rows of data.")
        unit = self._source.unit
        notes = [
            sentence.format(places(unit, numbers))
            for sentence, numbers in (
                ("Skipped {}: headings or comments among the data.", self._skipped),
                ("Skipped {}: notes below the data.", foot),
                ("Took the last cells of {} as empty: there were too few.", self._short),
            )
            if numbers
        ]
        return np.concatenate(self._lines), notes

    def _keep(self, lines: list[int], rows: list[Row]) -> None:
        if not rows:
            return
        even = set(map(len, rows)) == {self._width}
        columns = list(zip(*rows, strict=True)) if even else []
        odd = self._suspects(columns) if even else range(len(rows))
        if odd:
            mended: list[Row | None] = list(rows)
            for index in odd:
                mended[index] = self._mended(rows[index], lines[index])
            lines = [line for line, row in zip(lines, mended, strict=True) if row is not None]
            columns = list(zip(*filter(None, mended), strict=True))
        if lines:
            limits.check_shape(len(self.columns[0]) + len(lines), self._width)
            self._lines.append(np.array(lines, np.int32))
            for texts, cells in zip(self.columns, columns, strict=True):
                texts.extend(cells)

    def _suspects(self, columns: Sequence[Sequence[str]]) -> Sequence[int]:
        """The rows of a block that may not be data. Nearly always there are none."""
        if not self._layout.numeric:
            return range(len(columns[0]))
        probe = self._layout.numeric[0]
        name = self._layout.names[probe]
        if "#" in "".join(columns[0]) or (name[:1].isdigit() and name in columns[probe]):
            return range(len(columns[0]))
        if not re.search(r"\n[^-+.\d]|\n[-+.][^.\d]", "\n" + "\n".join(columns[probe]) + "\n0"):
            return ()
        return [index for index, cell in enumerate(columns[probe]) if not cell.lstrip("-+. ")[:1].isdigit()]

    def _mended(self, row: Row, line: int) -> Row | None:
        """The row with one cell for each column, or None if it is not data."""
        cells = filled(row)
        if not cells or is_rule(row):
            return None
        if self._is_heading(row, cells):
            self._skipped.append(line)
            return None
        if len(row) == self._width:
            return row
        if len(row) > self._width:
            return self._shortened(row, line)
        if self._source.spaced:
            raise self._uneven(row, line, "Write NA where a value is missing.")
        if len(row) < extent(self._layout.names):
            self._short.append(line)
        return row + [""] * (self._width - len(row))

    def _is_heading(self, row: Row, cells: list[str]) -> bool:
        numeric = self._layout.numeric
        if is_comment(row) and (0 in numeric or len(row) != self._width or row[0].startswith("# ")):
            return True
        if tuple(map(folded, cells)) in self._headings:
            return "word" in map(sort_of, cells) or len(cells) > 2
        if self._width == 1 or not numeric or not _is_prose(cells[0]):
            return False
        if len(cells) == 1:
            return len(row) == 1 or "word" in sorts(row, numeric)
        return len(row) != self._width and all(sort_of(cell) == "word" for cell in cells)

    def _shortened(self, row: Row, line: int) -> Row:
        last = self._width - 1
        spilt = bool(self._layout.header) and not self._layout.names[last] and bool(row[last].strip())
        if extent(row) <= self._width and not spilt:
            return row[: self._width]
        # Words at the end of a row move no number out of its place.
        numeric = self._layout.numeric
        tail = filled(row[last + (last in numeric) :])
        if "word" in sorts(row, numeric) or not tail or sort_of(tail[0]) != "word":
            raise self._uneven(row, line, 'Put "quotation marks" round a value that holds the separator.')
        joint = " " if self._source.spaced else self._source.separator + " "
        return [*row[:last], row[last] if last in numeric else joint.join(tail)]

    def _uneven(self, row: Row, line: int, fix: str) -> Unreadable:
        return Unreadable(
            f"line {line} has {counted(len(row), 'value')} but the table has "
            f"{counted(self._width, 'column')}, so it is not clear which is which. {fix}"
        )

    def _end_of_data(self, rows: list[Row]) -> int:
        end = len(rows)
        while end and self._layout.numeric and self._is_foot(rows, end - 1):
            end -= 1
        return end

    def _is_foot(self, rows: list[Row], index: int) -> bool:
        row, numeric = rows[index], self._layout.numeric
        cells = filled(row)
        if not cells or is_rule(row):
            return True
        if index == 0 or not _is_prose(cells[0]):
            return False
        seen = sorts(row, numeric)
        misfit = len(row) != self._width or "word" in seen
        after_gap = any(not filled(earlier) for earlier in rows[max(index - 8, 0) : index])
        if re.match(_NOTE, cells[0]) or is_comment(row):
            return misfit or "value" not in seen
        if len(row) != self._width and re.fullmatch(TOTAL, folded(cells[0])):
            return True
        if "value" in seen:
            return misfit and not filled(rows[index - 1]) and seen.count("value") < len(seen) / 2
        spoilt = len(numeric) == 1 and len(row) == self._width and len(cells[0].split()) < 3
        if spoilt and not after_gap:
            return False  # a mistyped last value deserves a message
        return misfit or (len(cells) == 1 and (after_gap or len(cells[0].split()) > 3))

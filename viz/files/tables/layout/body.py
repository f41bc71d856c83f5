"""The data rows of a table, sorted from the blank lines, repeated headers and notes among them."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice

import numpy as np

from algorithms.arrays import Integers
from viz.engine.numbers import counted
from viz.files.tables import limits
from viz.files.tables.formats.rows import (
    Block,
    Row,
    Source,
    extent,
    filled,
    is_comment,
    is_rule,
    sorts,
    without_doubled_tabs,
)
from viz.files.tables.layout.outline import Layout
from viz.files.tables.layout.summary_words import is_named_as_total
from viz.files.tables.overrulings import Overrulings
from viz.files.tables.table import Reason, Skipped, Texts
from viz.files.tables.values.cells import folded, sort_of
from viz.files.tables.values.columns import is_column
from viz.files.tables.wording import Remedy, Unreadable, places

FOOT = 60  # rows held back until the end, in case they are notes
_NOTE = r"(?i)[*†©]|(sources?|notes?|n\.?b\.?|copyright|generated|exported|downloaded)\b"


def _is_prose(cell: str) -> bool:
    """Whether a cell could start a heading or a note, as numbers with the wrong separator could not."""
    return sort_of(cell) == "word" and not re.match(r"[-+]?[\d.,]+([\s;|,]+[-+.]?\d|\S{0,2}$)", cell)


class Body:
    """Takes blocks of rows, and keeps the data among them as columns of text."""

    def __init__(self, layout: Layout, source: Source, overrulings: Overrulings) -> None:
        limits.check_shape(0, len(layout.names))
        self._layout, self._source, self._overrulings = layout, source, overrulings
        self._overruled = overrulings.kept | overrulings.dropped
        self._width = len(layout.names)
        self._headings = {tuple(map(folded, filled(row))) for row in (layout.header, *layout.above)}
        self._held_lines: list[int] = []
        self._held_rows: list[Row] = []
        self._lines: list[Integers] = []
        self._skipped: list[tuple[int, Reason, Row]] = []
        self._short: list[int] = []
        self.columns = [Texts() for _ in layout.names]

    def add_head(self, head: Block) -> None:
        """Take the first block, which starts with the rows above the data."""
        start, header_lines = self._layout.start, self._layout.header_lines
        for line, row in zip(head.lines[:start], head.rows[:start], strict=True):
            if line in header_lines:
                self._skip(line, Reason.HEADER, row)
            elif line in self._overruled:
                self._keep([line], [row])
            elif header_lines and line > header_lines[0]:
                self._skip(line, Reason.UNDER_HEADER, row)
            else:
                self._skip(line, Reason.ABOVE, row)
        self.add(Block(head.lines[start:], head.rows[start:], head.done))

    def add(self, block: Block) -> None:
        lines, rows = [*self._held_lines, *block.lines], self._held_rows + block.rows
        from_foot = (index for index in range(len(rows))[: -10 * FOOT : -1] if any(rows[index]))
        cut = min(islice(from_foot, FOOT), default=len(rows))
        self._held_lines, self._held_rows = lines[cut:], rows[cut:]
        self._keep(lines[:cut], rows[:cut])

    def finish(self) -> tuple[Integers, list[Skipped], list[str]]:
        """The line of each row kept, the other rows, and notes."""
        lines, rows = self._held_lines, self._held_rows
        end = len(rows)
        while end and self._layout.numeric and (lines[end - 1] in self._overruled or self._is_foot(rows, end - 1)):
            end -= 1
        self._keep(lines[:end], rows[:end])
        for line, row in zip(lines[end:], rows[end:], strict=True):
            if line in self._overruled:
                self._keep([line], [row])
            else:
                self._skip(line, Reason.BELOW, row)
        if not self._lines:
            raise Unreadable("it has no rows of data.")
        notes = []
        if self._short:
            where = places(self._source.unit, self._short)
            notes.append(f"Took the last cells of {where} as empty: there were too few.")
        unused = {place for place, name in enumerate(self._layout.names) if not is_column(name, self.columns[place])}
        skipped = []
        for line, reason, row in self._skipped:
            cells = (cell.strip() for place, cell in enumerate(row) if place not in unused or cell.strip())
            skipped.append(Skipped(line, reason, tuple(cells)))
        return np.concatenate(self._lines), skipped, notes

    def _skip(self, line: int, reason: Reason, row: Row) -> None:
        if filled(row) and not is_rule(row):
            self._skipped.append((line, reason, row))

    def _keep(self, lines: list[int], rows: list[Row]) -> None:
        if not rows:
            return
        even = set(map(len, rows)) == {self._width}
        columns = self._columns_of(rows) if even else []
        plain = even and not (self._overruled and self._overruled.intersection(lines))
        odd = self._suspects(columns) if plain else range(len(rows))
        if odd:
            mended: list[Row | None] = list(rows)
            for index in odd:
                mended[index] = self._mended(rows[index], lines[index])
            lines = [line for line, row in zip(lines, mended, strict=True) if row is not None]
            columns = self._columns_of(filter(None, mended))
        if lines:
            limits.check_shape(len(self.columns[0]) + len(lines), self._width)
            self._lines.append(np.array(lines, np.int32))
            for texts, cells in zip(self.columns, columns, strict=True):
                texts.extend(cells)

    def _columns_of(self, rows: Iterable[Row]) -> list[Row]:
        # zip(*rows) makes an iterator for each row, which keeps the garbage collector busy.
        cells = list(chain.from_iterable(rows))
        return [cells[place :: self._width] for place in range(self._width)]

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
        if line in self._overrulings.dropped:
            if len(row) == self._width:
                return row  # for now, as a total below may count it
            self._skip(line, Reason.DROPPED, row)
            return None
        closed_up = without_doubled_tabs(row, self._width, self._source.separator)
        if closed_up is not row and "word" not in sorts(closed_up, self._layout.numeric):  # or else a gap, and a remark
            row = closed_up
        if line in self._overrulings.kept:
            return row[: self._width] + [""] * (self._width - len(row))
        if self._is_heading(row, cells):
            self._skip(line, Reason.AMONG, row)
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
        tail = filled(row[last + 1 :] if last in numeric else row[last:])
        if "word" in sorts(row, numeric) or not tail or sort_of(tail[0]) != "word":
            raise self._uneven(row, line, 'Put "quotation marks" round a value that holds the separator.')
        joint = " " if self._source.spaced else self._source.separator + " "
        return [*row[:last], row[last] if last in numeric else joint.join(tail)]

    def _uneven(self, row: Row, line: int, fix: str) -> Unreadable:
        return Unreadable(
            f"line {line} has {counted(len(row), 'value')} but the table has "
            f"{counted(self._width, 'column')}, so it is not clear which is which. {fix}",
            Remedy(f"Leave out line {line}", self._overrulings.dropping(line)),
        )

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
        if len(row) != self._width and is_named_as_total(cells[0]):
            return True
        if "value" in seen:
            return misfit and not filled(rows[index - 1]) and seen.count("value") < len(seen) / 2
        spoilt = len(numeric) == 1 and len(row) == self._width and len(cells[0].split()) < 3
        if spoilt and not after_gap:
            return False  # a mistyped last value deserves a message
        return misfit or (len(cells) == 1 and (after_gap or len(cells[0].split()) > 3))

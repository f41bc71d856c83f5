"""Which separator a text table uses, and how its lines split."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from viz.files.tables.formats.rows import GAPS, SPACES, WHOLE, Row, extent, filled, is_comment, is_rule, uncommented
from viz.files.tables.values.cells import sort_of

# From least to most likely to turn up inside a cell.
MARKS = "\t;|,"
_TOKENS = {SPACES: r'"[^"\n]*"(?!\S)|[^ \t\n]+', GAPS: r'"[^"\n]*"(?!\S)|[^ \t\n]+(?: [^ \t\n]+)*'}
_NUMBER_START = re.compile(r"\s*[-+−(.$€£]{0,2}\d")


def tokens(line: str, separator: str) -> list[re.Match[str]]:
    """The cells of a line that is set out with spaces, and where they are."""
    return list(re.finditer(_TOKENS[separator], line))


def split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == WHOLE:
        return ([line.strip().strip('"')] for line in lines)
    if separator in _TOKENS:
        return (_split_spaced(line, separator) for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _split_spaced(line: str, separator: str) -> Row:
    if separator == SPACES and '"' not in line and line.isascii():
        return line.split()
    return [token.strip('"') for token in re.findall(_TOKENS[separator], line)]


def find_separator(lines: list[str]) -> str:
    """The separator under which the head of a file looks most like a table."""
    text = "".join(lines)
    candidates = [mark for mark in MARKS if mark in text]
    # Splitting at any white space loses empty cells, so tabs alone are left to the tab.
    candidates += [SPACES, GAPS] if " " in text or _is_lined_up_with_tabs(lines) else []
    return max([*candidates, WHOLE], key=lambda separator: _merit(lines, separator))


def _is_lined_up_with_tabs(lines: list[str]) -> bool:
    return sum("\t\t" in line or line.startswith("\t") for line in lines) > 1


def usual_width(rows: list[Row]) -> int:
    """The length of the rows that hold most of the numbers, so that titles and notes have no say."""
    votes: Counter[int] = Counter()
    for row in rows:
        numbers = sum(1 for cell in row[:40] if _NUMBER_START.match(cell))
        votes[len(row)] += bool(row) + (0 if is_comment(row) else 1000 * numbers)
    return max(votes, key=lambda width: (votes[width], width), default=0)


def _merit(lines: list[str], separator: str) -> tuple[float, ...]:
    """Tests in order of weight: it yields values, in most rows, under a header, in rows of one length."""
    try:
        rows = [row for row in split(lines, separator) if filled(row) and not is_rule(row)]
    except csv.Error:
        return (-1,)
    width = usual_width(rows)
    if width < 2 and separator != WHOLE:
        return (-1,)
    holding = [row for row in rows if any(sort_of(cell) == "value" for cell in row[:40])]
    holding = [row for row in holding if not is_comment(row)] or holding
    body = [row for row in holding if len(row) == width]
    if not body:
        return (0, separator in MARKS, sum(len(row) == width for row in rows))
    sample = body[-30:]
    score = sum(_worth(cell, separator) for row in sample for cell in row[:40]) * len(body) / len(sample)
    if separator == WHOLE and (len(body) < len(rows) / 3 or sum(map(_is_unsplit, rows)) > len(body) / 10):
        return (0,)
    first = rows.index(body[0])
    above = [uncommented(row, separator in _TOKENS) for row in rows[max(first - 3, 0) : first + 2]]
    header = max(_header_fit(row, max(map(extent, sample)), width, separator) for row in above)
    steady = separator != WHOLE and len(body) >= 0.9 * len(holding)
    most = len(body) > sum(bool(re.search(r"\d", "".join(row))) and not is_comment(row) for row in rows) / 3
    # In 1,5 2,5 the commas are the decimal ones.
    spaced = separator == "," and all(re.match(r"[^ ]+,\d+ -?\d", ",".join(row)) for row in sample)
    if header < 1 and (spaced or not steady):
        header = 0
    return (1, score > 0, most, header, steady, separator in MARKS and not spaced, 0 if spaced else score)


def _is_unsplit(line: Row) -> bool:
    return bool(_NUMBER_START.match(line[0])) and "," in line[0] and sort_of(line[0]) == "word"


def _worth(cell: str, separator: str) -> int:
    """A value counts for a separator, and numbers left unsplit count against it."""
    sort = sort_of(cell)
    if sort != "word":
        return sort == "value"
    stronger = re.escape(MARKS.partition(separator)[0])
    if stronger and re.search(rf"\d[{stronger}]|[{stronger}]\d", cell):
        return -3
    return -3 if sum(sort_of(piece) == "value" for piece in cell.split()[:2]) == 2 else 0


def _header_fit(row: Row, needed: int, width: int, separator: str) -> float:
    """1 for a row of names that spans the table, and less for one that is one short, as R writes it."""
    if not row or any(_worth(cell, separator) for cell in row):
        return 0
    if separator == WHOLE:
        return 0 if is_comment(row) or any(mark in row[0] for mark in MARKS) else 1
    if separator in _TOKENS and any(mark in cell for cell in row for mark in ";|"):
        return 0
    if len(row) >= needed and (separator in MARKS or len(row) == width):
        return 1
    return 0.5 if len(row) == needed - 1 > 1 else 0

"""Text files and pasted text, as blocks of rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import TextIO

from viz.engine.errors import Progress
from viz.files.encoding import decoded
from viz.files.tables import limits
from viz.files.tables.formats.arff import is_arff, read_declarations
from viz.files.tables.formats.rows import GAPS, HEAD, SPACES, WHOLE, Block, Row, Source
from viz.files.tables.formats.separators import find_separator, split, tokens, usual_width
from viz.files.tables.values.cells import sort_of
from viz.files.tables.wording import Unreadable

BLOCK = 48_000  # characters split at a time
_FEWEST_ROWS, _WIDE_BLOCK = 40, 250_000  # each block costs a call for every column, so a wide table's are larger
NOT_TEXT = "it is not a table saved as UTF-8, UTF-16 or Windows-1252 text. Save it as CSV (UTF-8) or xlsx."


def from_file(path: Path, separator: str | None, progress: Progress) -> Source:
    _check_line_count(path, progress)
    raw = path.read_bytes()
    match = decoded(raw)
    if match is None:
        raise Unreadable(NOT_TEXT)
    return _source(raw, match.encoding, separator)


def from_text(text: str, separator: str | None) -> Source:
    limits.check_bytes(len(text))
    return _source(text.encode(errors="replace"), "utf_8", separator)


def _check_line_count(path: Path, progress: Progress) -> None:
    feeds = returns = 0
    with path.open("rb") as file:
        while piece := file.read(1 << 20):
            feeds += piece.count(b"\n")
            returns += piece.count(b"\r") if b"\r" in piece else 0
            limits.check_shape(max(feeds, returns) - limits.SPARE_LINES, 1)
            progress(0.0)


def _source(raw: bytes, encoding: str, separator: str | None) -> Source:
    """Without a separator, the text itself decides."""
    buffer = io.BytesIO(raw)
    stream = io.TextIOWrapper(buffer, encoding)
    head = _read_lines(stream, BLOCK)
    while len(head) < HEAD // 10 and (more := _read_lines(stream, BLOCK)):
        head += more
    head[:1] = [line.lstrip("\ufeff") for line in head[:1]]
    if not any(map(str.strip, head)):
        raise Unreadable("it is empty.")
    _check_is_table("".join(head).lstrip())
    first = 1
    while (remarks := _leading_remarks(head)) > HEAD // 4:
        # A long preamble would fill the sample. Its end stays, as the header may be there.
        first += remarks - 5
        head = head[remarks - 5 :] + _read_lines(stream, BLOCK)
    if is_arff(head):
        header, before = read_declarations(chain(head, stream))
        head = [header, *head[before + 1 :], *_read_lines(stream, BLOCK)]
        first, separator = first + before, ","
        if any(line.startswith("{") for line in head):
            raise Unreadable("it is a sparse ARFF file. Open it in Weka, and save it as CSV.")
    if declared := re.fullmatch(r'"?sep=([^\w"\n])"?[,;\t ]*\n?', head[0], re.IGNORECASE):
        separator, head[0] = declared[1].replace(" ", SPACES), "\n"
    elif separator is None:
        separator = find_separator(head[:HEAD])
    quoted_first = sum(line.startswith('"') for line in head) > len(head) / 2
    blocks = _blocks(head, first, stream, separator, lambda: buffer.tell() / len(raw))
    return Source(blocks, separator, quoted_first, padded=", " in head[len(head) // 2])


def _leading_remarks(lines: list[str]) -> int:
    return next((i for i, line in enumerate(lines) if not re.match(r"[#%]+\s|\s*$", line)), len(lines))


def _read_lines(stream: TextIO, size: int) -> list[str]:
    lines = stream.readlines(size)
    if lines and len(lines[-1]) > limits.MAX_LINE:
        raise Unreadable(f"it has a line of more than {limits.MAX_LINE:,} characters, so it is no table.")
    # Fixed-width exports pad their text with NUL, and DOS programs end a file with Ctrl-Z.
    text = "".join(lines)
    return [re.sub("[\0\x1a]", "", line) for line in lines] if "\0" in text or "\x1a" in text else lines


def _check_is_table(head: str) -> None:
    """Refuse formats whose numbers would otherwise pass for a table's."""
    if len(re.findall(r"[\x01-\x08\x0e-\x19]", head)) > len(head) / 100:
        raise Unreadable(NOT_TEXT)
    for pattern, what in (
        (r"%PDF-", "a PDF"),
        (r"\{\\rtf", "rich text"),
        (r"(?i)<(\?xml|!doctype|html|table)", "HTML or XML"),
        (r'\{\s*"|\[\s*[\[{]', "JSON"),
    ):
        if head[0] in "%{<[" and re.match(pattern, head):
            raise Unreadable(f"it is {what}, not a table. Save the data as CSV or xlsx.")
    # A label, then index:value pairs. Times such as 10:30 have two digits after every colon.
    lines = [line.partition("#")[0].strip() for line in head.split("\n", 20)[:20]]
    paired = all(re.fullmatch(r"([-+\d.,eE]+(\s+(\d+|qid):[-+\d.eE]+)*)?", line) for line in lines)
    if paired and re.search(r":(?![0-5]\d(\.\d+)?\s)", " ".join(lines) + " "):
        raise Unreadable(
            "it is in libsvm's sparse format. Convert it in Python: X, y = sklearn.datasets.load_svmlight_file(name), "
            "then numpy.savetxt('data.csv', numpy.c_[X.toarray(), y], delimiter=',')."
        )


def _blocks(lines: list[str], first: int, stream: TextIO, separator: str, done: Callable[[], float]) -> Iterator[Block]:
    spans = _spans(lines[:HEAD], separator) if separator in (SPACES, GAPS) else []
    while lines:
        try:
            rows = list(split(lines, separator))
            starts: range | list[int] = range(first, first + len(lines))
            count = len(lines)
            if separator != WHOLE and (len(rows) < count or "\n" in "".join(rows[-1])):
                starts, rows, count = _split_with_line_breaks(lines, stream, separator, first)
        except csv.Error:
            raise Unreadable(
                f"a cell on or after line {first} is too long. Look for a quotation mark that is not closed."
            ) from None
        if spans:
            rows = [
                row if len(row) == len(spans) else _aligned(line, separator, spans) or row
                for row, line in zip(rows, lines, strict=True)
            ]
        yield Block(starts, rows, done())
        first += count
        lines = _read_lines(stream, min(max(BLOCK, _FEWEST_ROWS * len(lines[-1])), _WIDE_BLOCK))


def _split_with_line_breaks(
    lines: list[str], stream: TextIO, separator: str, first: int
) -> tuple[list[int], list[Row], int]:
    """Split a block in which a quoted cell runs over a line end, and perhaps past the block's end."""
    reader = csv.reader(chain(lines, stream), delimiter=separator, skipinitialspace=True)
    starts: list[int] = []
    rows: list[Row] = []
    while reader.line_num < len(lines):
        starts.append(first + reader.line_num)
        rows.append(next(reader))
    width = usual_width(rows)
    for start, row in zip(starts, rows, strict=True):
        for index, cell in enumerate(row):
            if "\n" in cell:
                if any(_is_row(line.split(separator), width) for line in cell.split("\n")):
                    raise Unreadable(f"a quotation mark on line {start} is not closed. Close or remove it.")
                row[index] = cell.replace("\n", " ")
    return starts, rows, reader.line_num


def _is_row(cells: Row, width: int) -> bool:
    return len(cells) >= width and any(sort_of(cell) == "value" for cell in cells)


def _spans(lines: list[str], separator: str) -> list[tuple[int, int]]:
    """Where each column starts and ends, if the full rows are lined up."""
    rows = list(split(lines, separator))
    width = usual_width(rows)
    full = [
        tokens(line, separator)
        for line, row in zip(lines, rows, strict=True)
        if len(row) == width and "\t" not in line and any(sort_of(cell) == "value" for cell in row)
    ]
    spans = [(min(t.start() for t in column), max(t.end() for t in column)) for column in zip(*full, strict=False)]
    apart = all(end < start for (_, end), (start, _) in pairwise(spans))
    return spans if apart else []


def _aligned(line: str, separator: str, spans: list[tuple[int, int]]) -> Row | None:
    """Put each value of a short line in the column that it sits under."""
    found = tokens(line, separator)
    # With single spaces throughout, the line was not lined up: its place says nothing of a value's column.
    if len(found) > len(spans) or not any(sort_of(token[0]) == "value" for token in found):
        return None
    if "  " not in line and spans[1][0] - spans[0][1] < 2:
        return None
    row = [""] * len(spans)
    for token in found:
        under = [i for i, (start, end) in enumerate(spans) if token.start() < end and start < token.end()]
        if len(under) != 1 or row[under[0]]:
            return None
        row[under[0]] = token[0].strip('"')
    return row

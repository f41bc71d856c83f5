"""Where a table starts, and what its columns are called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from viz.files.tables import limits
from viz.files.tables.formats.rows import (
    HEAD,
    Block,
    Row,
    Source,
    extent,
    filled,
    is_comment,
    is_rule,
    sorts,
    uncommented,
)
from viz.files.tables.formats.separators import usual_width
from viz.files.tables.layout.header import ROW_NAMES, find_header, has_numbers_for_names, lacks_row_names
from viz.files.tables.overrulings import NO_HEADER, Overrulings
from viz.files.tables.values.cells import folded, sort_of, tidy
from viz.files.tables.wording import Remedy, Unreadable


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each column; "" where the file gives none
    header: Row  # as the file has it, to know it when it is repeated
    header_lines: list[int]  # two, where it takes both to name the columns
    above: list[Row]  # every row above the data
    start: int  # the first data row's place in the first block
    numeric: list[int]  # the columns that mostly hold numbers or dates
    notes: list[str]

    @property
    def aliases(self) -> dict[str, str]:
        """Of two full rows of names, either may be the one that the user thinks of as the header."""
        rows = [[folded(cell) for cell in row] for row in self.above[-3:]]
        distinct = [row for row in rows if len(set(row)) == len(row) == len(set(self.names)) == len(self.names)]
        return {alias: name for row in distinct for alias, name in zip(row, self.names, strict=True) if alias}


def find_layout(head: Block, source: Source, overrulings: Overrulings) -> Layout:
    lines = head.lines[:HEAD]
    rows = [
        [] if is_rule(row) or line in overrulings.dropped else row for line, row in zip(lines, head.rows, strict=False)
    ]
    top = _chosen_header(lines, rows, source, overrulings)
    used = [index for index, row in enumerate(rows) if filled(row) and (top is None or index > top)]
    if not used:
        raise Unreadable("it has no rows of data." if any(map(filled, head.rows)) else "it is empty.")
    width = usual_width([rows[index] for index in used])
    limits.check_shape(0, width)
    body = [rows[index] for index in used if len(rows[index]) == width and "value" in sorts(rows[index], range(width))]
    body = [row for row in body if not is_comment(row)] or body
    numeric = _numeric_columns(body[-60:], width)
    if numeric:
        start = _first_data_row(rows, used, numeric, width, headed=top is not None)
        body = [row for row in rows[start:] if len(row) == width and "value" in sorts(row, numeric)] or body
    else:
        start = next(index for index in used if len(rows[index]) == width)

    names: Row = []
    second = None
    notes = []
    if top is not None:
        names = uncommented(rows[top], source.spaced)
        if body and lacks_row_names(names, body, source):
            names = [ROW_NAMES, *names]
    elif overrulings.header is None:
        above = {i: uncommented(rows[i], source.spaced) for i in used if i < start and lines[i] not in overrulings.kept}
        if numeric:
            top, second, names = find_header(above, rows, body, numeric, source)
        could_name = top is None and lines[start] not in overrulings.kept
        if could_name and (not numeric or has_numbers_for_names(rows[start], body[1:], numeric)):
            top, names, start = start, rows[start], start + 1
            if numeric:
                notes.append(f"Took the numbers on {source.unit} {lines[top]} as column names.")
        elif top is None:
            _check_not_split_at_decimal_commas(above, body, head, source, overrulings)
            notes.append("Found no header, so the columns are numbered.")
    if names[:1] == [ROW_NAMES]:
        notes.append("The header is one name short, so the first column is taken as row names.")
    if top is not None and start == top + 2 and numeric and _lacks_only_numbers(rows[top + 1], numeric):
        start -= 1
    names = [tidy(name) for name in names[: max(width, extent(names))]]
    return Layout(
        names=names + [""] * (width - len(names)),
        header=[] if top is None else rows[top],
        header_lines=[lines[index] for index in (top, second) if index is not None],
        above=rows[:start],
        start=start,
        numeric=numeric,
        notes=notes,
    )


def _chosen_header(lines: Sequence[int], rows: list[Row], source: Source, overrulings: Overrulings) -> int | None:
    line = overrulings.header
    if line is None or line == NO_HEADER:
        return None
    if line not in lines or not filled(rows[lines.index(line)]):
        raise Unreadable(
            f"{source.unit} {line} cannot be the header, which must have names in it "
            f"and be no further down than {source.unit} {lines[-1]}."
        )
    return lines.index(line)


def _numeric_columns(body: list[Row], width: int) -> list[int]:
    counts = [[sort_of(row[column]) for row in body] for column in range(width)]
    numeric = [i for i, seen in enumerate(counts) if seen.count("value") > seen.count("word") - (len(body) < 3)]
    numeric = [i for i in numeric if "value" in counts[i]]
    # A sum jotted beside the table does not make a column.
    return [i for i in numeric if counts[i].count("empty") <= len(body) / 2] or numeric


def _is_all_names(row: Row, numeric: list[int]) -> bool:
    seen = sorts(row, numeric)
    return "value" not in seen and seen.count("word") >= max(len(seen) - 1, min(len(seen), 2))


def _first_data_row(rows: list[Row], used: list[int], numeric: list[int], width: int, headed: bool) -> int:
    for index in _after_prose(rows, used, numeric, width):
        row = rows[index]
        seen = sorts(row, numeric)
        if is_comment(row) and (0 in numeric or len(row) != width or "value" not in seen):
            continue
        if headed and len(numeric) == 1 and re.search(r"(?<![\w/^])\d", "".join(row[numeric[0] :][:1])):
            return index  # a spoilt first value is no second header
        if "value" not in seen:
            if "word" not in seen and any(cell.strip("- ") for cell in filled(row)) and "missing" in seen:
                return index
            headed = headed or _is_all_names(row, numeric)
        elif _is_detail(index, rows, numeric, width, headed):
            continue
        elif "word" not in seen or headed:
            return index
        elif len(row) == width and not all(c.strip().isdecimal() for c in row if sort_of(c) == "value"):
            return index  # names may be whole numbers, such as years, but no others
    return next(index for index in used if "value" in sorts(rows[index], numeric))


def _after_prose(rows: list[Row], used: list[int], numeric: list[int], width: int) -> list[int]:
    """The rows from the header on, when a page of description with figures in it comes first."""
    clean = [len(rows[i]) == width and set(sorts(rows[i], numeric)) == {"value"} for i in used]
    run = next((place for place in range(len(used) - 4) if all(clean[place : place + 5])), 0)
    ragged = sum(len(rows[index]) != width for index in used[:run])
    described = ragged >= 8 and ragged > 2 * run / 3 and not any(clean[max(run - 3, 0) : run])
    tabular = any(all(clean[place : place + 2]) for place in range(run - 1))
    figures = sum("word" not in sorts(rows[i], numeric) and not is_comment(rows[i]) for i in used[:run])
    return used[run:] if described and not tabular and figures < run / 4 else used


def _is_detail(index: int, rows: list[Row], numeric: list[int], width: int, headed: bool) -> bool:
    """Whether a row with a number in it is a title, or a detail such as 'Samples,12', above the header."""
    row = rows[index]
    if not headed and len(row) < width and (len(row) == 1 or sort_of(row[0]) == "word"):
        return True
    if not headed and "word" in sorts(row, numeric) and not any(map(filled, rows[index + 1 : index + 2])):
        return index + 2 < len(rows)
    below = range(index + 1, min(index + 30, len(rows)))
    header = next((i for i in below if _is_all_names(rows[i], numeric) and len(rows[i]) >= width), None)
    if header is None or rows[header] in rows[:index] or is_comment(rows[header]):
        return False
    if not any("value" in sorts(later, numeric) for later in rows[header + 1 : header + 5]):
        return False
    details = [filled(earlier) for earlier in rows[index:header]]
    if len(row) == width > 2 and len(details[0]) == width:
        return False
    worded = all(sort_of(cells[0]) == "word" for cells in details if cells)
    set_apart = not all(details) or details[0][0].endswith(":") or len(details[0]) < width or 0 in numeric
    return (worded and set_apart) or (not headed and len(details[0]) == 1 < width)


def _lacks_only_numbers(row: Row, numeric: list[int]) -> bool:
    return len(row) > max(numeric) and bool(filled(row)) and set(sorts(row, numeric)) == {"empty"}


def _check_not_split_at_decimal_commas(
    above: dict[int, Row], body: list[Row], head: Block, source: Source, overrulings: Overrulings
) -> None:
    if source.separator != "," or not above or not body:
        return
    index, names = list(above.items())[-1]
    whole = not any("." in cell for row in body for cell in row)
    title = is_comment(head.rows[index]) or not filled(head.rows[index + 1])
    if whole and not title and 1 < len(names) < len(body[0]):
        raise Unreadable(
            f"line {head.lines[index]} has {len(names)} names but the rows have {len(body[0])} values. "
            "Name every column or, if the numbers have commas in them, separate the columns with semicolons.",
            Remedy("Read it with no header", overrulings.with_header(NO_HEADER)),
        )

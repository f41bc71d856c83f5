"""Where a table starts, and what its columns are called."""

import re
from dataclasses import dataclass

from viz.files.tables import limits
from viz.files.tables.cells import folded, sort_of, tidy
from viz.files.tables.rows import (
    CELLS,
    HEAD,
    WHOLE,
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
from viz.files.tables.separators import usual_width
from viz.files.tables.wording import Unreadable, places

ROW_NAMES = "row name"
_UNIT = (
    r"[(\[].*[)\]]|.*[%°$€£²³µ/^].*|-+|[kcmnud]?(?:m|g|s|l|v|a|w|j|n|pa|hz|mol|wh)[23]?|[kcdft]|"
    r"(?:sec|second|min|minute|h|hr|hour|day|yr|year|unit|count|metre|meter|gram|degree|deg|lb)s?|"
    r"in|ft|mph|rpm|pp[mb]|usd|eur|gbp|bar|db|deg ?[cf]|"
    r"continuous|discrete|string|time|numeric|float|double|integer|int|text|<\w+>"
)


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each column; "" where the file gives none
    header: Row  # as the file has it, to know it when it is repeated
    above: list[Row]  # every row above the data
    start: int  # the first data row's place in the first block
    numeric: list[int]  # the columns that mostly hold numbers or dates
    notes: list[str]

    @property
    def aliases(self) -> dict[str, str]:
        """Of two full rows of names, either may be the one that the user thinks of as the header."""
        rows = [[folded(cell) for cell in row] for row in self.above[-3:]]
        distinct = [
            row for row in rows if len(set(row)) == len(row) == len(set(self.names)) == len(self.names)
        ]
        return {alias: name for row in distinct for alias, name in zip(row, self.names, strict=True) if alias}


def find_layout(head: Block, source: Source) -> Layout:
    rows = [[] if is_rule(row) else row for row in head.rows[:HEAD]]
    used = [index for index, row in enumerate(rows) if filled(row)]
    if not used:
        raise Unreadable("it is empty.")
    width = usual_width([rows[index] for index in used])
    limits.check_shape(0, width)
    body = [row for row in rows if len(row) == width and "value" in sorts(row, range(width))]
    body = [row for row in body if not is_comment(row)] or body
    numeric = _numeric_columns(body[-60:], width)
    if not numeric:
        first = next(index for index in used if len(rows[index]) == width)
        return Layout([tidy(cell) for cell in rows[first]], rows[first], [], first + 1, [], [])

    start = _first_data_row(rows, used, numeric, width)
    body = [row for row in rows[start:] if len(row) == width and "value" in sorts(row, numeric)] or body
    above = {index: uncommented(rows[index], source.spaced) for index in used if index < start}
    notes = []
    top, names = _header(above, rows, body, source)
    if top is None and _has_numbers_for_names(rows[start], body[1:], numeric):
        top, names, start = start, rows[start], start + 1
        notes.append(f"Took the numbers on {source.unit} {head.lines[top]} as column names.")
    elif top is None:
        _check_not_split_at_decimal_commas(above, body, head, source)
        notes.append("Found no header, so the columns are numbered.")
    elif names[0] == ROW_NAMES:
        notes.append("The header is one name short, so the first column is taken as row names.")
    if top is not None and start == top + 2 and _lacks_only_numbers(rows[top + 1], numeric):
        start -= 1
    if skipped := [head.lines[index] for index in above if index != top and index < start]:
        notes.append(f"Skipped {places(source.unit, skipped)}, above the data.")
    names = [tidy(name) for name in names[: max(width, extent(names))]]
    return Layout(
        names + [""] * (width - len(names)),
        [] if top is None else rows[top],
        rows[:start],
        start,
        numeric,
        notes,
    )


def _numeric_columns(body: list[Row], width: int) -> list[int]:
    counts = [[sort_of(row[column]) for row in body] for column in range(width)]
    numeric = [
        i for i, seen in enumerate(counts) if seen.count("value") > seen.count("word") - (len(body) < 3)
    ]
    numeric = [i for i in numeric if "value" in counts[i]]
    # A sum jotted beside the table does not make a column.
    return [i for i in numeric if counts[i].count("empty") <= len(body) / 2] or numeric


def _is_all_names(row: Row, numeric: list[int]) -> bool:
    seen = sorts(row, numeric)
    return "value" not in seen and seen.count("word") >= max(len(seen) - 1, min(len(seen), 2))


def _first_data_row(rows: list[Row], used: list[int], numeric: list[int], width: int) -> int:
    headed = False
    for index in used:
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


def _is_detail(index: int, rows: list[Row], numeric: list[int], width: int, headed: bool) -> bool:
    """Whether a row with a number in it is a title, or a detail such as 'Samples,12', above the header."""
    row = rows[index]
    if not headed and len(row) < width and (len(row) == 1 or sort_of(row[0]) == "word"):
        return True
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


def _header(
    above: dict[int, Row], rows: list[Row], body: list[Row], source: Source
) -> tuple[int | None, Row]:
    """The row above the data that best names its columns, and those names."""
    needed = sorted(map(extent, body))[len(body) // 2]
    width = len(body[0])
    fitting: dict[int, Row] = {}
    for index in list(above)[-5:]:
        names = above[index]
        if (source.spaced or is_comment(rows[index])) and extent(names) > width:
            continue
        if (
            len(names) == needed - 1
            and (len(names) > 1 or source.quoted_first)
            and _has_row_names(body, source)
        ):
            fitting[index] = [ROW_NAMES, *names]
        elif len(names) >= needed:
            if len(filled(names)) > 1 or needed <= 2 or not names[0].strip():  # or else it is a title
                fitting[index] = names
        elif not source.spaced and len(names) > 1 and _only_words_after(len(names), body):
            fitting[index] = names

    def merit(index: int) -> tuple[bool, bool, int, int]:
        names = {folded(name) for name in filled(fitting[index])}
        under_names = extent(fitting.get(index - 1, [])) >= extent(fitting[index])
        units = under_names and sum(bool(re.fullmatch(_UNIT, name)) for name in names) > len(names) / 2
        return not units, not is_comment(rows[index]), min(len(names), width), index

    top = max(fitting, key=merit, default=None)
    if top is None or (source.separator == WHOLE and is_comment(rows[top]) and " " in fitting[top][0]):
        return None, []
    names = list(fitting[top])
    if top - 1 in fitting and len(filled(fitting[top - 1])) > 1:
        # In a header of two rows, a merged cell leaves its name in the upper one.
        names = [name.strip() or upper for name, upper in zip(names, fitting[top - 1] + names, strict=False)]
    return top, names


def _has_row_names(body: list[Row], source: Source) -> bool:
    first = [row[0].strip() for row in body]
    if source.separator == CELLS or len(set(first)) < len(first):
        return False
    counts = source.separator != "," and all(map(str.isdecimal, first))
    return source.quoted_first or counts or all(sort_of(cell) == "word" for cell in first)


def _only_words_after(count: int, body: list[Row]) -> bool:
    return not any(sort_of(cell) == "value" for row in body for cell in row[count:])


def _lacks_only_numbers(row: Row, numeric: list[int]) -> bool:
    return len(row) > max(numeric) and bool(filled(row)) and set(sorts(row, numeric)) == {"empty"}


def _has_numbers_for_names(row: Row, body: list[Row], numeric: list[int]) -> bool:
    """Whether the first row is years, or the 0, 1, 2... that pandas gives to columns without names."""
    cells = [row[column].strip() for column in numeric if column < len(row)]
    corner = not row[0].strip()
    cells = cells[1:] if corner and numeric[0] == 0 else cells
    if len(cells) < 2 or len(body) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
        return False
    numbers = [int(cell) for cell in cells]
    below = [line[column].strip() for line in body[:50] for column in numeric[-len(cells) :]]
    if numbers == list(range(len(cells))):
        decimals = sorted(len(cell.partition(".")[2]) for cell in below)
        return corner or (decimals[0] > 0 and (len(cells) > 2 or decimals[len(below) // 4] > 5))
    years = numbers == sorted(set(numbers)) and numbers[0] >= 1800 and numbers[-1] <= 2100
    return years and 0 not in numeric and not any(re.fullmatch(r"(1[7-9]|2[01])\d\d", cell) for cell in below)


def _check_not_split_at_decimal_commas(
    above: dict[int, Row], body: list[Row], head: Block, source: Source
) -> None:
    if source.separator != "," or not above:
        return
    index, names = list(above.items())[-1]
    if 1 < len(names) < len(body[0]) and not is_comment(head.rows[index]):
        raise Unreadable(
            f"line {head.lines[index]} has {len(names)} names but the rows have {len(body[0])} values. "
            "Name every column or, if the numbers have commas in them, separate the columns with semicolons."
        )

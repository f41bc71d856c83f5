"""Which of the rows above the data names the columns."""

import re

from viz.files.tables.formats.rows import CELLS, WHOLE, Row, Source, extent, filled, is_comment
from viz.files.tables.values.cells import folded, sort_of

ROW_NAMES = "row name"
_UNIT = (
    r"[(\[].*[)\]]|.*[%°$€£²³µ/^].*|-+|[kcmnud]?(?:m|g|s|l|v|a|w|j|n|pa|hz|mol|wh)[23]?|[kcdft]|"
    r"(?:sec|second|min|minute|h|hr|hour|day|yr|year|unit|count|metre|meter|gram|degree|deg|lb)s?|"
    r"in|ft|mph|rpm|pp[mb]|usd|eur|gbp|bar|db|deg ?[cf]|"
    r"continuous|discrete|string|time|numeric|float|double|integer|int|text|<\w+>"
)


def find_header(above: dict[int, Row], rows: list[Row], body: list[Row], source: Source) -> tuple[int | None, Row]:
    """The row above the data that best names its columns, and those names."""
    needed = sorted(map(extent, body))[len(body) // 2]
    width = len(body[0])
    fitting: dict[int, Row] = {}
    for index in list(above)[-5:]:
        names = above[index]
        on_data = index + 1 not in above and bool(filled(rows[index + 1]))
        if (source.spaced or is_comment(rows[index])) and extent(names) > width:
            continue
        if len(names) == needed - 1 and (len(names) > 1 or source.quoted_first) and _has_row_names(body, source):
            fitting[index] = [ROW_NAMES, *names]
        elif len(names) >= needed:
            if len(filled(names)) > 1 or needed <= 2 or not names[0].strip():  # or else it is a title
                fitting[index] = names
        elif on_data and len(names) > 1 and not source.spaced and _only_words_after(len(names), body):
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


def has_numbers_for_names(row: Row, body: list[Row], numeric: list[int]) -> bool:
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

"""Which of the rows above the data names the columns."""

import re
from collections import Counter
from itertools import pairwise

from viz.files.tables.formats.rows import CELLS, WHOLE, Row, Source, extent, filled, is_comment, without_doubled_tabs
from viz.files.tables.values.cells import folded, sort_of

ROW_NAMES = "row name"
_UNIT = (
    r"[(\[].*[)\]]|.*[%°$€£²³µ/^].*|-+|[kcmnud]?(?:m|g|s|l|v|a|w|j|n|pa|hz|mol|wh)[23]?|[kcdft]|"
    r"(?:sec|second|min|minute|h|hr|hour|day|yr|year|unit|count|metre|meter|gram|degree|deg|lb)s?|"
    r"in|ft|mph|rpm|pp[mb]|usd|eur|gbp|bar|db|deg ?[cf]|"
    r"continuous|discrete|string|time|numeric|float|double|integer|int|text|<\w+>"
)


def find_header(
    above: dict[int, Row], rows: list[Row], body: list[Row], numeric: list[int], source: Source
) -> tuple[int | None, int | None, Row]:
    """Of the rows that name the most columns, the first next to the data; any row joined to it; and the names."""
    needed, width = _usual_extent(body), len(body[0])
    fitting: dict[int, Row] = {}
    for index in list(above)[-5:]:
        names = without_doubled_tabs(above[index], width, source.separator)
        on_data = index + 1 not in above and bool(filled(rows[index + 1]))
        if (source.spaced or is_comment(rows[index])) and extent(names) > width:
            continue
        if lacks_row_names(names, body, source):
            fitting[index] = [ROW_NAMES, *names]
        elif len(names) >= needed:
            if len(filled(names)) > 1 or needed <= 2 or not names[0].strip():  # or else it is a title
                fitting[index] = names
        elif on_data and len(names) > 1 and not source.spaced and _only_words_after(len(names), body):
            fitting[index] = names

    def merit(index: int) -> tuple[int, ...]:
        row = fitting[index]
        names = {folded(name) for place, name in enumerate(row) if place in numeric and name.strip()}
        under_names = extent(fitting.get(index - 1, [])) >= extent(row)
        units = under_names and sum(bool(re.fullmatch(_UNIT, name)) for name in names) > len(names) / 2
        on_data = all(later in above for later in range(index, max(above)))
        if is_comment(rows[index]) or not on_data or _could_be_title(row):
            return not units, not is_comment(rows[index]), len(names), False, index
        return not units, True, len(names), True, -index

    top = max(fitting, key=merit, default=None)
    if top is None or (source.separator == WHOLE and is_comment(rows[top]) and " " in fitting[top][0]):
        return None, None, []
    names = list(fitting[top])
    for other in (top - 1, top + 1):
        if other in fitting and not is_comment(rows[other]):
            upper, lower = fitting[min(top, other)], fitting[max(top, other)]
            if joined := _told_apart(names, upper, lower, numeric):
                return top, other, joined
    if top - 1 in fitting and len(filled(fitting[top - 1])) > 1:
        # In a header of two rows, a merged cell leaves its name in the upper one.
        names = [name.strip() or upper for name, upper in zip(names, fitting[top - 1] + names, strict=False)]
    return top, None, names


def _told_apart(names: Row, upper: Row, lower: Row, numeric: list[int]) -> Row | None:
    """Names from both rows, such as 'Before weight' and 'After weight', where it takes both to tell columns apart."""
    if len(upper) != len(lower) or len(filled(upper)) < 2 or _names_each(names, numeric):
        return None
    upper, lower = [cell.strip() for cell in upper], [cell.strip() for cell in lower]
    uppers, lowers = Counter(filter(None, upper)), Counter(filter(None, lower))
    if max(uppers.values()) < 2 and max(lowers.values(), default=0) < 2:
        return None
    joined = []
    group = ""
    for name, above, below in zip(names, upper, lower, strict=True):
        group = above or group  # a merged cell has its name at its left
        shared = uppers[above] > 1 or lowers[below] > 1
        joined.append(f"{group} {below}".strip() if shared else name.strip() or above or below)
    return joined if _names_each(joined, numeric) else None


def _names_each(names: Row, numeric: list[int]) -> bool:
    """Whether each column of numbers has a name of its own. The first may go without, as an index does."""
    given = [folded(name) for place, name in enumerate(names) if place in numeric and (place or name.strip())]
    return all(given) and len(set(given)) == len(given)


def _usual_extent(body: list[Row]) -> int:
    return sorted(map(extent, body))[len(body) // 2]


def _could_be_title(row: Row) -> bool:
    """Such as 'Samples:,12', or a sentence with a comma in it."""
    cells = filled(row)
    if not cells or cells[0].endswith(":"):
        return True
    return len(cells) <= 2 and (len(cells[0].split()) > 2 or sort_of(cells[-1]) == "value")


def lacks_row_names(names: Row, body: list[Row], source: Source) -> bool:
    """Whether a header is one name short because the first column names the rows, as R writes it."""
    if len(names) != _usual_extent(body) - 1 or not (len(names) > 1 or source.quoted_first):
        return False
    first = [row[0].strip() for row in body]
    if source.separator == CELLS or len(set(first)) < len(first):
        return False
    if source.quoted_first or all(sort_of(cell) == "word" for cell in first):
        return True
    # Whole numbers between commas may be the halves of decimals, unless they count the rows or points are in use.
    counts = len(first) > 2 and first == [str(row + 1) for row in range(len(first))]
    points = any("." in cell for row in body for cell in row)
    return all(map(str.isdecimal, first)) and (source.separator != "," or counts or points)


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
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if not (min(numbers) >= 1800 and max(numbers) <= 2100 and (min(steps) > 0 or max(steps) < 0)):
        return False
    steady = len(numbers) > 2 and len(steps) == 1
    years_below = sum(bool(re.fullmatch(r"(1[89]|20)\d\d", cell)) for cell in below) / len(below)
    if 0 in numeric and not corner:
        return steady and years_below < 0.25
    return years_below < 0.5 or (steady and len({line[numeric[-1]] for line in body} & set(cells)) < 2)

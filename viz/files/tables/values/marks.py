"""Which mark is a column's decimal one: 1,234 may be a little over one, or over a thousand."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from viz.files.tables.formats.rows import NATIVE
from viz.files.tables.overrulings import Reading
from viz.files.tables.table import Ambiguity, Texts
from viz.files.tables.values.cells import Mark, is_bare, number, number_text

MARKS: tuple[Mark, Mark] = (".", ",")
_EITHER_WAY = r"[^\d\n.,]*[1-9]\d{0,2}[.,]\d{3}[^\d\n]*$"  # 1.234 and 1,234
_CURRENCIES = {",": "$€£¥₹", ".": "€"}  # whose thousands are set off by each mark


class Evidence(NamedTuple):
    mark: Mark
    why: str = ""  # follows "since", where a reader might want to know


def _typed(texts: Texts) -> Iterator[str]:
    """The runs without a spreadsheet's own numbers, which say nothing of how the others were typed."""
    return (re.sub(rf"(?m)^.*{NATIVE}$", "", run) if NATIVE in run else run for run in texts.runs)


def _marks_in(texts: Texts) -> list[Mark]:
    return [mark for mark in MARKS if any(mark in run for run in _typed(texts))]


def proven_mark(texts: Texts) -> Mark | None:
    """The decimal mark, if some cell of the column makes sense in only one way."""
    for run in _typed(texts):
        if "." in run or "," in run:
            cells = [match[0] for match in islice(re.finditer(rf"(?m)^(?!{_EITHER_WAY})[^.,\n]*[.,].*", run), 50)]
            if cells and all(map(is_bare, cells)):
                return "."
            votes = Counter(mark for cell in cells for mark in MARKS if number(cell, mark) is not None)
            if votes:
                return votes.most_common(1)[0][0]
    return None


def sign_of_thousands(texts: Texts, separator: str) -> Evidence | None:
    """In a column that proves no mark, what shows a person that its mark sets off thousands."""
    has = _marks_in(texts)
    if len(has) != 1:
        return None
    group = has[0]
    mark: Mark = "," if group == "." else "."
    sample = "\n".join(islice(_typed(texts), 4))
    leads = [int(digits) for digits in re.findall(rf"(\d+)[{group}]\d", sample)]
    wholes = [int(digits) for digits in re.findall(r"(?m)^[^\d\n.,]*(\d{1,18})[^\d\n.,]*$", sample)]
    if not leads or max(wholes, default=0) >= 1000:
        return None
    usual = "," if separator == ";" else "."
    # Only small prices, such as a litre of fuel's, have three decimals.
    if any(sign in sample for sign in _CURRENCIES[group]) and (group != usual or max(leads) >= 10):
        return Evidence(mark, "it is money")
    # 950 is nearer to 1200 than to 1.2, in ratio. Between commas, though, a point is always a decimal point.
    if (group, separator) != (".", ",") and max(wholes, default=0) ** 2 > 1000 * (min(leads) + 1) ** 2:
        return Evidence(mark, f"the column also has {max(wholes)}")
    return None


def likely_mark(texts: Texts, own: Evidence | None, others: set[Mark], separator: str) -> Evidence | None:
    """The mark for a column that proves none, from its own signs, the other columns' marks and the separator."""
    has = _marks_in(texts)
    if not has:
        return Evidence(".")
    if len(others) == 1 and len(has) == 1:
        (mark,) = others
        if mark in has:
            return Evidence(mark)
        return own or Evidence(mark, "that is how the other columns are written")
    if own:
        return own
    if has == ["."] and not others and separator != ";":
        # Next to 987, 1.234 may well be the larger number.
        hundreds = separator != "," and any(re.search(r"(?m)^ *-?\d{3} *$", run) for run in _typed(texts))
        if not hundreds:
            return Evidence(".")
    return None


def two_ways(texts: Texts) -> Ambiguity | None:
    """The first cell that each mark makes a different number of, with the smaller number first."""
    for start, cells in texts.batches():
        for row, cell in enumerate(cells, start):
            values = {mark: number(cell, mark) or 0.0 for mark in MARKS}
            if values["."] != values[","] and NATIVE not in cell:
                order = sorted(MARKS, key=lambda mark: abs(values[mark]))
                titles: dict[Reading, str] = {mark: number_text(values[mark]) for mark in order}
                return Ambiguity(row, titles)
    return None

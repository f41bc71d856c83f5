"""What the text of one cell means."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

from viz.files.tables.values.dates import is_date

Mark = Literal[".", ","]  # the decimal mark
Sort = Literal["empty", "missing", "value", "word"]

# Spellings, in lower case, of "no value" in any column. Among numbers, dashes and "none" mean it too.
NO_LABEL = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "null", "?", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#error!"}
    | {"#nv", "#wert!"}
)
DASHES = frozenset({"-", "--", "–", "—", "−"})
NO_NUMBER = NO_LABEL | DASHES | {"none", "missing", "nil", "nd", "n.d.", ".", "..", "...", "…", ":"}
NO_NUMBER |= {"*" * count for count in range(1, 13)}
SYMBOLS = "$€£¥₹%"
DURATION = re.compile(r"(?:(\d{1,6}) days?,? )?(?:(\d{1,6}):)?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)")

_TYPESET = str.maketrans({"−": "-", "–": "-", "‐": "-", "‒": "-", "’": "'", "\u200b": "", "\ufeff": ""})
_BARE = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?\f?")
_INFINITE = {"inf", "infinity", "∞"}


@cache
def _grammar(mark: Mark) -> re.Pattern[str]:
    point, group = (r"\.", ",") if mark == "." else (",", r"\.")
    thousands = rf"[1-9]\d{{0,2}}(?P<group>[{group} '])(?:\d{{3}}(?P=group))*\d{{3}}"
    lakhs = rf"[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}" if mark == "." else "(?!)"
    return re.compile(
        rf"(?P<whole>\d*|{thousands}|{lakhs})(?:{point}(?P<part>\d*))?(?:[eEdD](?=[-+])|[eE]|$)"
        r"(?P<power>(?<=[eEdD])[-+]?\d+|(?<![eEdD]))"
    )


def number(cell: str, mark: Mark) -> float | None:
    """The number that a cell spells with this decimal mark, if it spells one."""
    text = cell.strip()
    if not text.isascii():
        if any(letter.isnumeric() and not letter.isdecimal() for letter in text):
            return None  # normalising would turn 10² into 102
        text = unicodedata.normalize("NFKC", text).translate(_TYPESET)
    around = SYMBOLS + " "
    text, sign = text.strip(around), 1.0
    if text.startswith("+"):
        text = text[1:]
    elif text.startswith("-"):
        text, sign = text[1:], -1.0
    elif text.startswith("(") and text.endswith(")"):
        text, sign = text[1:-1], -1.0
    elif text.endswith("-"):
        text, sign = text[:-1], -1.0
    text = text.strip(around)
    match = _grammar(mark).fullmatch(text)
    if not match or not (match["whole"] or match["part"]):
        return sign * float("inf") if text.lower() in _INFINITE else None
    whole = match["whole"].replace(match["group"] or ",", "")
    return sign * float(f"{whole}.{match['part'] or ''}e{match['power'] or 0}")


def is_bare(cell: str) -> bool:
    """Whether it is a number as programs write one. Most cells are, and this is far quicker to ask."""
    return _BARE.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    return is_bare(cell) or number(cell, ".") is not None or number(cell, ",") is not None


def is_duration(cell: str) -> bool:
    return DURATION.fullmatch(cell.strip()) is not None


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in NO_NUMBER


@lru_cache(maxsize=8192)
def sort_of(cell: str) -> Sort:
    """A first look, before the column's conventions are known. Values are numbers, dates and durations."""
    text = cell.strip()
    if not text:
        return "empty"
    if text.isdecimal() or is_bare(text):
        return "value"
    if is_missing(text):
        return "missing"
    return "value" if is_number(text) or is_date(text) or is_duration(text) else "word"


def number_text(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")


def tidy(text: str) -> str:
    """A name or label with single spaces, composed accents and no quotation marks round it."""
    words = " ".join(re.sub("[\0-\x1f\x7f\ufeff]", " ", unicodedata.normalize("NFC", text)).split())
    return words[1:-1].strip() if re.fullmatch("'[^']+'", words) else words


def folded(text: str) -> str:
    """Names and labels that differ only in case or spacing fold to the same text."""
    return tidy(text).casefold()

"""Keeps names in right-to-left scripts from reordering the words, numbers and signs round them."""

import re

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
# A name may have several words, a whole number after them, and a unit in brackets.
_WORD = rf"{_LETTER}(?:{_LETTER}|[\d\u200c\u200d]|[-_/.'\"](?={_LETTER}|\d))*"
_WORDS = rf"{_WORD}(?:[ \u00a0]{_WORD})*"
_NAME = re.compile(rf"{_WORDS}(?: \d+(?![.,]\d|[\w%×]))?(?: \({_WORDS}\))?")
CONTROL = re.compile("[\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]")
_CONCERNED = re.compile(f"{_LETTER}|{CONTROL.pattern}")
_LEFT_TO_RIGHT, ISOLATE, END = "\u200e", "\u2067", "\u2069"


def isolated(text: str) -> str:
    """The line reads from left to right, and each such name from right to left in its own place."""
    if not _CONCERNED.search(text):
        return text
    return _LEFT_TO_RIGHT + _NAME.sub(f"{ISOLATE}\\g<0>{END}", CONTROL.sub("", text))


def isolated_in_prose(text: str) -> str:
    """But a note that is itself written from right to left is left so."""
    if not _CONCERNED.search(text):
        return text
    letters = "".join(filter(str.isalpha, text))
    is_its_own = re.match(_LETTER, letters) and 2 * len(re.findall(_LETTER, letters)) > len(letters)
    return text if is_its_own else isolated(text)

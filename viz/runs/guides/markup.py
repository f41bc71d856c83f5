"""The marks in a card's words: *stars* round a new term, and `backticks` round code."""

import re

_MARKED = re.compile(r"`(?P<code>[^`\n]+)`|(?<![\w)])\*(?P<term>\S[^*`]*)\*")  # the stars in 2*x*y are no marks


def dressed(text: str, term: str, code: str) -> str:
    """Each marked piece goes in the braces of its template."""
    return _MARKED.sub(lambda found: code.format(found["code"]) if found["code"] else term.format(found["term"]), text)


def unmarked(text: str) -> str:
    return dressed(text, "{}", "{}")

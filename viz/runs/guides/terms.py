"""What each symbol and term means. They are kept in resources/terms: each lesson's own, and shared ones."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from resources import RESOURCES
from viz.lessons.registry import lesson_named


class Term(NamedTuple):
    names: Sequence[str]  # as the screen writes it. The first is its heading
    meaning: str
    value: str = ""  # arithmetic for its present value
    light: Sequence[str] = ()
    everyday: bool = False  # a guide need not introduce it


@cache
def terms_of(lesson: str) -> Mapping[str, Term]:
    """Its own come first, and win over shared ones with the same key. One with no meaning adds to the shared one."""
    lesson_named(lesson)
    own = _entries(lesson)
    terms = {key: entry for key, entry in own.items() if key != "include"}
    for shared in (*own.get("include", ()), "everywhere"):
        for key, entry in _entries(f"shared/{shared}").items():
            if "meaning" not in terms.get(key, {}):
                terms[key] = entry | terms.get(key, {})
    return {key: Term(**{**entry, "meaning": " ".join(entry["meaning"].split())}) for key, entry in terms.items()}


def terms_in(text: str, lesson: str) -> Iterator[tuple[int, int, str]]:
    """Where each of the lesson's terms begins and ends in the text, and its key."""
    pattern, keys = _finder(lesson)
    for found in pattern.finditer(text):
        yield found.start(), found.end(), keys[found[0].replace("\u00a0", " ")]


@cache
def _finder(lesson: str) -> tuple[re.Pattern[str], dict[str, str]]:
    keys: dict[str, str] = {}
    for key, term in terms_of(lesson).items():
        for name in term.names:
            # A word may begin a sentence, or be plural. A symbol is only ever as it is written.
            forms = [name, name[0].upper() + name[1:]] if re.match(r"[a-z]{3}", name) else [name]
            plurals = [f"{form}s" for form in forms if re.search(r"[a-z]{3}$", name)]
            keys |= {form: key for form in (*forms, *plurals) if form not in keys}
    longest_first = [re.escape(name).replace(r"\ ", r"\s") for name in sorted(keys, key=len, reverse=True)]
    return re.compile(rf"(?<![A-Za-z'’])(?:{'|'.join(longest_first)})(?![A-Za-z])"), keys


def _entries(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "terms" / f"{name}.toml").read_text(encoding="utf-8"))

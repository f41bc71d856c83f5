"""What each symbol and term means. They are kept in resources/terms: each lesson's own, and shared ones."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from resources import RESOURCES
from viz.engine.dataset import Dataset
from viz.lessons.registry import lesson_named

Found = tuple[int, int, str]  # where a term begins and ends, and its key

# After one of these, "a" is a symbol and not the article.
_AFTER_SYMBOL = "and|or|is|has|was|on|onto|along|by|to|in|with|at|as|times|points|lies|itself|does|would"
_WORD_FOLLOWS = re.compile(rf"\s[*“(]?(?!(?:{_AFTER_SYMBOL})\b)(?:[^\W_]|−\d)")
_AXES = re.compile(r"[xy][₀-₉]*")


class Term(NamedTuple):
    names: Sequence[str]  # as the screen writes it. The first is its heading
    meaning: str
    value: str = ""  # arithmetic for its present value
    light: Sequence[str] = ()
    everyday: bool = False  # a guide need not introduce it
    only: str = ""  # "formula" or "code", for one whose names mean something else in a sentence
    beside: Sequence[str] = ()  # for a name with two meanings: it has this one in a line that holds any of these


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
    return _read(terms)


@cache
def common_terms() -> Mapping[str, Term]:
    """Those that every lesson has."""
    return _read(_entries("shared/everywhere"))


def terms_in(text: str, lesson: str, data: Dataset | None = None) -> Iterator[Found]:
    """The lesson's terms in plain words. The names in the data are only text, whatever they hold."""
    masked = _without_names(text, data) if data else text
    for found in _finder(lesson).finditer(masked):
        keys = spellings(lesson)[" ".join(found[0].split())]
        if not _is_something_else(found) and (key := meant(keys, text, lesson)):
            yield found.start(), found.end(), key


@cache
def spellings(lesson: str, where: str = "") -> Mapping[str, Sequence[str]]:
    """Each way that a term is written, and the keys of those that it might be."""
    keys: dict[str, list[str]] = {}
    for key, term in terms_of(lesson).items():
        for name in term.names if term.only in ("", where) else ():
            # A word may begin a sentence, or be plural. A symbol is only ever as it is written.
            forms = [name, name[0].upper() + name[1:]] if re.match(r"[a-z]{3}", name) else [name]
            plurals = [f"{form}s" for form in forms if re.search(r"[a-z]{3}$", name)]
            for form in (*forms, *plurals):
                keys.setdefault(" ".join(form.split()), []).append(key)
    return keys


def meant(keys: Collection[str], line: str, lesson: str) -> str | None:
    """Which of the terms that share a name is meant in this line."""
    terms = terms_of(lesson)
    fitting = [key for key in keys if any(clue in line for clue in terms[key].beside)]
    return next(iter(fitting or [key for key in keys if not terms[key].beside]), None)


@cache
def _finder(lesson: str) -> re.Pattern[str]:
    longest_first = [re.escape(name).replace(r"\ ", r"\s") for name in sorted(spellings(lesson), key=len, reverse=True)]
    return re.compile(rf"(?<![A-Za-zÀ-ÖØ-öø-ÿ_'’])(?:{'|'.join(longest_first)})(?![A-Za-zÀ-ÖØ-öø-ÿ\u0300-\u036f])")


def _is_something_else(found: re.Match[str]) -> bool:
    """A letter may be the article, a run's name, or part of k-means, 1e−5, e.g. or steps/s. A word may be Python's."""
    letter, before, after = found[0], found.string[: found.start()], found.string[found.end() :]
    if after.startswith("=") and re.search(r"\.\w+\($", before):  # as in X.mean(axis=0)
        return True
    if len(letter) > 1 or not letter.isascii():
        return False
    if letter in "aA" and _WORD_FOLLOWS.match(after):
        return True
    if letter in "ABCD" and (after.startswith(":") or before.lower().endswith(("run ", "run\u00a0"))):
        return True
    if letter == "e" and before[-1:].isdigit():
        return True
    return bool(re.match(r"-[a-z]{2}|\.[a-z]\.", after) or re.search(r"\b[a-z]\.$|[a-z]{3}/$", before[-5:]))


def _without_names(text: str, data: Dataset) -> str:
    """Columns called x or y are the lesson's own."""
    for name in sorted((name for name in (*data.columns, *data.classes) if name in text), key=len, reverse=True):
        if not _AXES.fullmatch(name) and any(map(str.isalpha, name)):
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "_" * len(name), text)
    return text


def _read(entries: Mapping[str, Any]) -> dict[str, Term]:
    return {key: Term(**{**entry, "meaning": " ".join(entry["meaning"].split())}) for key, entry in entries.items()}


@cache
def _entries(name: str) -> dict[str, Any]:
    """A lesson need not have a file of terms."""
    file = RESOURCES / "terms" / f"{name}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() or "/" in name else {}

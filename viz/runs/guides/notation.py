"""A lesson's terms where they are not in a sentence: in a typeset formula, and in code."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from viz.canvas.paint.symbols import Symbol
from viz.runs.guides.terms import Found, meant, spellings, terms_of

_LONGEST = 14  # symbols in one name
_JOINERS = re.compile(r"[/(‖⟨|]")
_ALIKE = str.maketrans({"⊤": "T", "∣": "|", "∥": "‖", "'": "′", "-": "−", "ϵ": "ε", "_": None, " ": None})


def terms_in_formula(symbols: Sequence[Symbol], lesson: str) -> Iterator[Found]:
    """By the places of the symbols. The longest name wins, and takes any subscript that is no term itself."""
    known, start = _formula_spellings(lesson), 0
    line = " ".join(symbol.text for symbol in symbols)
    written = [_raised(_plain(symbol.text)) if symbol.place == "above" else _plain(symbol.text) for symbol in symbols]
    while start < len(symbols):
        for end in range(min(start + _LONGEST, len(symbols)), start, -1):
            name = "".join(written[start:end]) if end > start + 1 else _plain(symbols[start].text)
            if _is_one_thing(symbols[start:end]) and (key := meant(known.get(name, ()), line, lesson)):
                while end < len(symbols) and symbols[end].place == "below" and written[end] not in known:
                    end += 1
                yield start, end, key
                break
        else:
            end = start + 1
        start = end


def terms_in_code(line: str, lesson: str, letters: bool = True) -> Iterator[Found]:
    """Without `letters`, for code that has its own use for them, names of one letter are left alone."""
    pattern, keys = _code_finder(lesson)
    for found in pattern.finditer(line.partition("#")[0]):
        if letters or len(found[0]) > 1 or not found[0].isalpha():
            yield found.start(), found.end(), keys[found[0]]


def _is_one_thing(symbols: Sequence[Symbol]) -> bool:
    """Letters side by side are a product, so m x is two things. dE/dm, P(x) and a phrase are each one."""
    level = [symbol.text for symbol in symbols if symbol.place == "level"]
    if symbols[0].place != "level":
        return len(symbols) == 1 or all(symbol.place == "above" for symbol in symbols)
    return len(level) <= 1 or all(symbol.is_word for symbol in symbols) or bool(_JOINERS.search("".join(level)))


@cache
def _formula_spellings(lesson: str) -> Mapping[str, Sequence[str]]:
    keys: dict[str, list[str]] = {}
    for name, meanings in spellings(lesson, "formula").items():
        keys.setdefault(_plain(name), []).extend(meanings)
    return keys


def _plain(name: str) -> str:
    """wⱼ and w_j are both wj, and σ² is σ^2."""
    marked = (f"^{letter}" if unicodedata.decomposition(letter).startswith("<super>") else letter for letter in name)
    return unicodedata.normalize("NFKD", "".join(marked)).translate(_ALIKE).replace("^′", "′")


def _raised(text: str) -> str:
    return text if text == "′" else "".join(f"^{letter}" for letter in text)


@cache
def _code_finder(lesson: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """A variable is a term if it has one of its names, or is its value."""
    terms = {key: term for key, term in terms_of(lesson).items() if term.only != "formula" and not term.beside}
    keys: dict[str, str] = {}
    for key, term in sorted(terms.items(), key=lambda pair: pair[1].only != "code"):
        keys |= {name: key for name in term.names if name not in keys and (term.only or name.isidentifier())}
    for key, term in terms.items():
        if term.value.isidentifier():
            keys.setdefault(term.value, key)
    whole = [
        re.sub(r"^(?=\w)", r"(?<![\\w.])", re.escape(name)) + (r"(?!\w)" if name[-1].isalnum() else "")
        for name in sorted(keys, key=len, reverse=True)
    ]
    return re.compile("|".join(whole)), keys

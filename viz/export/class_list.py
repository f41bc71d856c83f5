"""The numbers of a class's worksheets, and where their answers go. No Qt."""

import re
from collections import Counter
from pathlib import Path

from viz.engine.errors import InputError
from viz.engine.seeds import Seed, seed_from
from viz.files.encoding import decoded

MOST_SHEETS = 500
_MOST_BYTES = 1_000_000


def answers_path(questions: Path) -> Path:
    return questions.with_stem(f"{questions.stem}-answers")


def numbered_from(first: Seed, count: int) -> list[Seed]:
    """An id counts up in its last digits, as s0099 and s0100 do."""
    _check_size(count)
    before, number, after = re.split(r"(\d+)(?=\D*$)", str(_student(str(first))))
    return [_student(f"{before}{int(number) + step:0{len(number)}}{after}") for step in range(count)]


def class_list(text: str) -> list[Seed]:
    """Student numbers, with white space, commas or semicolons between them."""
    words = re.findall(r"[^\s,;]+", text)
    _check_size(len(words))
    seeds = Counter(map(_student, words))
    if repeated := [seed for seed, times in seeds.items() if times > 1]:
        raise InputError(f"{str(repeated[0])[:20]} is in the list twice.")
    return list(seeds)


def read_class_list(path: Path) -> list[Seed]:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {(error.strerror or str(error)).lower()}.") from error
    return class_list(str(decoded(content) or "").removeprefix("\ufeff"))


def _student(text: str) -> Seed:
    if (seed := seed_from(text)) is None:
        raise InputError(f"“{text[:20]}” is not a student number, such as 1234567 or s1234567.")
    return seed


def _check_size(count: int) -> None:
    if not 1 <= count <= MOST_SHEETS:
        raise InputError(f"A class set has from 1 to {MOST_SHEETS} sheets, not {count:,}.")

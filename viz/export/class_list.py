"""The numbers of a class's worksheets, and where their answers go. No Qt."""

import re
from collections import Counter
from pathlib import Path
from string import ascii_lowercase

from viz.engine.errors import InputError
from viz.engine.seeds import Seed, seed_from
from viz.files.encoding import decoded

MOST_SHEETS = 500
_MOST_BYTES = 1_000_000


def answers_path(questions: Path) -> Path:
    return questions.with_stem(f"{questions.stem}-answers")


def numbered_from(first: Seed, count: int) -> list[str]:
    """An id counts up in its last digits, as s0099 and s0100 do."""
    _check_size(count)
    seed_of(str(first))
    before, number, after = re.split(r"(\d+)(?=\D*$)", str(first).strip())
    return _checked([f"{before}{int(number) + step:0{len(number)}}{after}" for step in range(count)])


def class_list(text: str) -> list[str]:
    """Student numbers as they were written, alone or one to a line among names. The first line may be a heading."""
    numbers: list[str] = []
    for place, line in enumerate(filter(str.strip, text.splitlines())):
        words = re.findall(r'[^\s,;"]+', line)
        found = [word for word in words if re.search(r"\d", word) and "@" not in word]
        if found != words and len(found) > 1:
            raise InputError(f"“{line.strip()[:40]}” has more than one number. Keep only the student number.")
        if words and not found and place:
            raise InputError(f"“{line.strip()[:40]}” has no student number, such as 1234567 or s1234567.")
        numbers += found
    _check_size(len(numbers))
    return _checked(numbers)


def spare_numbers(number: str) -> list[str]:
    """For a student whose own number draws a sheet that the class already has."""
    spares = (f"{number}-{letter}" for letter in ascii_lowercase[1:])
    return [spare for spare in spares if seed_from(spare) is not None]


def _checked(numbers: list[str]) -> list[str]:
    if repeated := [seed for seed, times in Counter(map(seed_of, numbers)).items() if times > 1]:
        raise InputError(f"{str(repeated[0])[:20]} is in the list twice.")
    return numbers


def read_class_list(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {(error.strerror or str(error)).lower()}.") from error
    return class_list(str(decoded(content) or "").removeprefix("\ufeff"))


def seed_of(text: str) -> Seed:
    if (seed := seed_from(text)) is None:
        raise InputError(f"“{text[:20]}” is not a student number, such as 1234567 or s1234567.")
    return seed


def _check_size(count: int) -> None:
    if not 1 <= count <= MOST_SHEETS:
        raise InputError(f"A class set has from 1 to {MOST_SHEETS} sheets, not {count:,}.")

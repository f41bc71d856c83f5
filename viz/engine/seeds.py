"""A seed is a whole number of any size, or an id such as s1234567, so that every student can use their own."""

import re
from hashlib import sha256

Seed = int | str

LONGEST_SEED = 100  # characters
_NUMPY_TAKES = 2**32
_ID = re.compile(r"(?=.*\d)[^\W_]+(?:[-/_][^\W_]+)*")


def seed_from(value: object) -> Seed | None:
    """In its one spelling, without leading zeros or capitals; or None if it is no seed."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and not isinstance(value, bool):
        return value if 0 <= value < 10**LONGEST_SEED else None
    if not isinstance(value, str) or len(text := value.strip().lower()) > LONGEST_SEED:
        return None
    if text.isdecimal():
        return int(text)
    return text if _ID.fullmatch(text) else None


def is_small(seed: Seed) -> bool:
    """Whether numpy takes it as it is."""
    return isinstance(seed, int) and seed < _NUMPY_TAKES


def seed_number(seed: Seed) -> int:
    """What drives the draws. Any seed that is not small is hashed, so that all of its characters count."""
    return int(seed) if is_small(seed) else int.from_bytes(sha256(str(seed).encode()).digest()[:4])

"""Weka's ARFF files, which declare their columns above comma-separated rows."""

import re
from collections.abc import Iterator

from viz.files.tables.wording import Unreadable

_ATTRIBUTE = r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))"""


def is_arff(lines: list[str]) -> bool:
    first = next((line for line in lines if not re.match(r"\s*(%|$)", line)), "")
    return first.lstrip().lower().startswith("@relation")


def read_declarations(lines: Iterator[str]) -> tuple[str, int]:
    """Read up to @data. Gives a header to stand in that line's place, and the number of lines before it."""
    names = []
    for count, line in enumerate(lines):
        if match := re.match(_ATTRIBUTE, line):
            names.append("".join(match.groups("")).replace('"', '""'))
        elif line.strip().lower().startswith("@data"):
            return ",".join(f'"{name}"' for name in names) + "\n", count
    raise Unreadable("it is an ARFF file with no @data line.")

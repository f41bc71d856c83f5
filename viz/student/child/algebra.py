"""A line that was written as on paper, put into Python."""

import keyword
import re

from viz.student.syntax import parsed

_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "²": "**2"})
_SIDE_BY_SIDE = re.compile(r"(\w+|[)\]])(?: +(?=(\w+))|(?<=[)\]])(?=(\w+)))")


def in_python(text: str, line: int) -> str:
    """Each reading of that line, with its stars and signs put right, that Python can read; or nothing."""
    lines = text.split("\n")
    if not 1 <= line <= len(lines):
        return ""
    written = lines.pop(line - 1).partition("#")[0].strip()
    signed = written.translate(_SIGNS)
    readings = [re.sub(r"(?<=[\w)\]]) x (?=[\w(])", " * ", signed)]
    if any(re.search(r"\bx\b", other.partition("#")[0]) for other in lines):  # x may be a variable, and not "times"
        readings.append(signed)
    mended = dict.fromkeys(_SIDE_BY_SIDE.sub(_with_star, reading) for reading in readings)
    return ", or ".join(each for each in mended if each != written and "=" in each and parsed(each))


def _with_star(pair: re.Match[str]) -> str:
    return pair[0] if any(keyword.iskeyword(word or "") for word in pair.groups()) else f"{pair[1]} * "

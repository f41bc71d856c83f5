"""A line that was written as on paper, put into Python."""

import ast
import keyword
import re

_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "²": "**2"})
_SIDE_BY_SIDE = re.compile(r"(\w+|[)\]])(?: +(?=(\w+))|(?<=[)\]])(?=(\w+)))")


def in_python(text: str, line: int) -> str:
    """That line with its stars and signs put right, if Python can then read it; or nothing."""
    lines = text.split("\n")
    if not 1 <= line <= len(lines):
        return ""
    written = lines.pop(line - 1).partition("#")[0].strip()
    mended = written.translate(_SIGNS)
    if not any(re.search(r"\bx\b", other.partition("#")[0]) for other in lines):  # so x is no variable
        mended = mended.replace(" x ", " * ")
    mended = _SIDE_BY_SIDE.sub(_with_star, mended)
    try:
        ast.parse(mended)
    except (SyntaxError, ValueError):
        return ""
    return mended if mended != written and "=" in mended else ""


def _with_star(pair: re.Match[str]) -> str:
    return pair[0] if any(keyword.iskeyword(word or "") for word in pair.groups()) else f"{pair[1]} * "

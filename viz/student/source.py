"""Code as text: read from a student's file, or copied out of a lesson."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args, get_type_hints

from viz.engine.errors import InputError
from viz.engine.installation import command_name
from viz.engine.setup import Code
from viz.files.encoding import decoded
from viz.kit.lesson import Lesson

MOST_BYTES = 1 << 20
_WIDTH = 79


def read_code(path: Path) -> Code:

    try:
        with path.expanduser().open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if len(raw) > MOST_BYTES:
        raise InputError(f"{path.name} is over 1 MB, which is too long for an algorithm.")
    match = decoded(raw)  # PowerShell's `>` writes UTF-16
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{path.name} is not a text file. Save it as Python source, in UTF-8.")
    return Code(path.name, text.replace("\r\n", "\n").replace("\r", "\n"))


def kinds_of(algorithm: Callable[..., Any]) -> dict[str, Any]:
    """The classes that a generator is declared to yield, by name."""
    yielded = get_args(get_type_hints(algorithm)["return"])[0]
    return {kind.__name__: kind for kind in get_args(yielded)}


def form_of(kind: Any) -> str:
    """For example "Update(w, b)"."""
    return f"{kind.__name__}({', '.join(kind._fields)})"


def copy_of(program: Lesson, options: str = "", task: str = "", change: Callable[[str], str] = str) -> str:
    """A file that runs as it stands. `options` are those of the command that choose this variant."""
    source = change(inspect.getsource(program.algorithm))
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    # Annotations would double the imports, and hide the arguments from a beginner.
    function.returns = None
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    body = "".join(source.splitlines(keepends=True)[function.body[0].lineno - 1 :])
    arguments = ast.unparse(function.args)
    if len(function.name) + len(arguments) + 7 > _WIDTH:
        arguments = f"\n{textwrap.fill(arguments, _WIDTH, initial_indent='    ', subsequent_indent='    ')},\n"
    command = " ".join(filter(None, [command_name(), "open", program.name, options, "--code FILE.py"]))
    advice = task or "Change anything. Each yield is a step on screen."
    heading = textwrap.fill(advice, _WIDTH - 15, initial_indent="# ", subsequent_indent="# ")
    imports = _imports(program.algorithm, function, set(re.findall(r"(\w+)\(", task)))
    return f"{heading}\n# {command}\n\n{imports}\n\n\ndef {function.name}({arguments}):\n{body}"


def _imports(algorithm: Callable[..., Any], function: ast.FunctionDef, suggested: set[str]) -> str:
    """Import statements for the names that the function takes from its module, those suggested, and numpy."""
    used = suggested | {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    used = (used - set(algorithm.__code__.co_varnames)) & algorithm.__globals__.keys()
    whole, sources = {"numpy": "import numpy as np"}, dict.fromkeys(used, algorithm.__module__)
    spelt = {name: name for name in used}
    for node in ast.parse(inspect.getsource(sys.modules[algorithm.__module__])).body:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if (name := alias.asname or alias.name) not in used:
                continue
            if isinstance(node, ast.ImportFrom):
                sources[name], spelt[name] = str(node.module), ast.unparse(alias)
            else:
                whole[alias.name] = f"import {ast.unparse(alias)}"
                del sources[name]
    standard, own = [line for module, line in whole.items() if module != "numpy"], list[str]()
    for module in sorted(set(sources.values())):
        names = ", ".join(spelt[name] for name in sorted(sources) if sources[name] == module)
        if len(module) + len(names) + 13 > _WIDTH:
            names = f"(\n{textwrap.fill(names, _WIDTH, initial_indent='    ', subsequent_indent='    ')},\n)"
        (own if module.startswith("algorithms") else standard).append(f"from {module} import {names}")
    return "\n\n".join("\n".join(group) for group in (standard, [whole["numpy"]], own) if group)

"""The settings that a student's code adds to its lesson: the numbers that its function has as defaults."""

from collections.abc import Mapping
from dataclasses import replace
from inspect import signature
from typing import Any

from viz.engine.errors import InputError
from viz.engine.setup import Code
from viz.kit.lesson import Lesson
from viz.kit.parameters import Number
from viz.student.syntax import number_defaults, parsed

_OF_ANY_RUN = ("n", "noise", "data_seed", "seed", "data", "pick")


def setting_name(lesson: type[Lesson], keyword: str) -> str:
    """A name that the lesson already has keeps its meaning, unless it gives way, and the student's becomes my_NAME."""
    taken = keyword in _OF_ANY_RUN or any(p.name == keyword and not p.gives_way for p in lesson.parameters)
    return f"my_{keyword}" if taken else keyword


def given_way(lesson: type[Lesson], code: Code) -> set[str]:
    """The lesson's settings whose names now mean arguments of this code."""
    return {p.name for p in lesson.parameters if p.gives_way} & number_defaults(code.text).keys()


def own_parameters(program: Lesson, code: Code) -> dict[str, Number]:
    """By keyword. The built-in function's arguments are the lesson's to fill, whatever their defaults."""
    defaults = number_defaults(code.text, program.algorithm.__name__)
    filled = signature(program.algorithm).parameters
    own = {key: _parameter(type(program), key, default) for key, default in defaults.items() if key not in filled}
    if parsed(code.text) and (idle := sorted(code.settings.keys() - own.keys())):
        raise InputError(f"{idle[0]} is not an argument that {code.name} adds to the lesson's, so it cannot be set.")
    for keyword, value in code.settings.items():
        _parameter(type(program), keyword, None).check(value)
    return own


def with_own_values(code: Code, lesson: type[Lesson], values: Mapping[str, Any]) -> Code:
    """`values` are by setting name. None puts one back to its default."""
    defaults, settings = number_defaults(code.text), dict(code.settings)
    keywords = {setting_name(lesson, keyword): keyword for keyword in defaults}
    for name, value in values.items():
        if name not in keywords and parsed(code.text):
            known = ", ".join(parameter.name for parameter in lesson.parameters)
            raise InputError(
                f"{lesson.name} has no setting called {name}. It has: {known}. "
                f"To add it, give the function in {code.name} an argument such as {name}=0.5."
            )
        keyword = keywords.get(name, name)
        if value is None:
            settings.pop(keyword, None)
            continue
        number = _parameter(lesson, keyword, None).check(value)
        # steps=3 must stay fit for range(), and yet momentum=0 may become 0.5.
        whole = isinstance(defaults.get(keyword), int) and number == int(number)
        settings[keyword] = int(number) if whole else number
    return replace(code, settings=settings)


def inheriting(code: Code, earlier: Code | None) -> Code:
    """A new version keeps what was set for the last, unless that default has been edited or removed."""
    if earlier is None or earlier.name != code.name:
        return code
    old, new = number_defaults(earlier.text), number_defaults(code.text)
    kept = {key: value for key, value in earlier.settings.items() if key in new and new[key] == old.get(key, new[key])}
    return replace(code, settings=kept)


def _parameter(lesson: type[Lesson], keyword: str, default: float | None) -> Number:
    about = f"An argument of your function. Clear the box to go back to {keyword}={default}."
    return Number(f"Your {keyword}", about, name=setting_name(lesson, keyword), default=default)

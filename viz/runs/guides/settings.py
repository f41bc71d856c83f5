"""A setting as a term: what it is, and what "auto" chose for it, and why."""

import tomllib
from collections.abc import Mapping
from functools import cache

from resources import RESOURCES
from viz.kit.lesson import Lesson
from viz.kit.parameters import Parameter
from viz.runs.guides.quantities import written
from viz.runs.guides.terms import Term, terms_in, terms_of


def setting_term(parameter: Parameter, said: str, program: Lesson) -> Term:
    """What is `said` of the setting follows the meaning of the term that its label ends in, if there is one."""
    label, terms = parameter.label, terms_of(program.name)
    named = [terms[key] for _, end, key in terms_in(label, program.name) if end == len(label)]
    if not named or named[0].everyday:
        return Term([label], said)
    return named[0]._replace(names=[label], meaning=f"{named[0].meaning}\n{said}")


def auto_term(parameter: Parameter, program: Lesson) -> Term:
    names = [f"{parameter.label}: auto"]
    value = program.in_force.get(parameter.name)
    why = why_auto(program.name, parameter.name, value)
    if parameter.name in program.given:
        why = why_auto(program.name, parameter.name)
        return Term(names, f"Auto is off, so your value or the preset's is used. Click to let steplab choose.\n{why}")
    chosen = {"True": "on", "False": "off"}.get(str(value)) or written(value if value is not None else "nothing")
    return Term(
        names, f"Auto is on, so steplab chose this for you: {chosen}.\n{why}\nSet it yourself to turn auto off."
    )


def why_auto(lesson: str, setting: str, value: object = None) -> str:
    """How the lesson chooses. A switch has a reason for each of the ways that it went."""
    reasons = {**_reasons()["any"], **_reasons().get(lesson, {})}
    went = {"True": "-on", "False": "-off"}.get(str(value), "")
    return reasons.get(setting + went, reasons.get(setting, ""))


@cache
def _reasons() -> Mapping[str, Mapping[str, str]]:
    return tomllib.loads((RESOURCES / "auto.toml").read_text(encoding="utf-8"))

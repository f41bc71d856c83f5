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
    names, value = [f"{parameter.label}: auto"], program.in_force[parameter.name]
    if parameter.name in program.given:
        how = why_auto(program.name, parameter.name)
        return Term(names, f"You or the preset set this. Click auto, and steplab will choose it for you. {how}")
    why = why_auto(program.name, parameter.name, value)
    if isinstance(value, bool):
        chosen = "to turn this on" if value else "to leave this off"
    else:
        chosen = "this" if value is None else written(value)
    return Term(names, f"steplab chose {chosen} for you. {why}\nTo choose for yourself, just change it.")


def why_auto(lesson: str, setting: str, value: object = None) -> str:
    """How the lesson chooses. A switch has a reason for each of the ways that it went."""
    reasons = {**_reasons()["any"], **_reasons().get(lesson, {})}
    went = {"True": "-on", "False": "-off"}.get(str(value), "")
    return reasons.get(setting + went, reasons.get(setting, ""))


@cache
def _reasons() -> Mapping[str, Mapping[str, str]]:
    return tomllib.loads((RESOURCES / "auto.toml").read_text(encoding="utf-8"))

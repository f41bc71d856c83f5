"""Copies of the built-in code with a gap to fill. They are kept in resources/exercises, a file for each."""

import textwrap
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from resources import RESOURCES
from viz.engine.errors import InputError, Progress, unwatched
from viz.engine.setup import Code, Setup
from viz.lessons.registry import lesson_named
from viz.runs.presets import preset_named
from viz.runs.setups import program_of, with_values
from viz.runs.sources import built_in

if TYPE_CHECKING:
    from viz.runs.difference import Comparison


class Exercise(NamedTuple):
    name: str
    title: str
    lesson: str
    settings: Mapping[str, Any]  # those that choose the variant
    trial: Mapping[str, Any]  # other data and settings, which an answer that is right by luck gets wrong
    task: str
    answer: str  # the built-in lines that are taken out
    gap: str  # and what stands in their place

    def setup(self) -> Setup:
        """The lesson's first preset, with the code as it is handed out."""
        from viz.student.source import copy_of

        setup = with_values(preset_named(self.lesson).setups[0], self.settings)
        options = " ".join(f"--set {name}={value}" for name, value in self.settings.items())
        text = copy_of(program_of(setup), options, self.task, self._with_gap)
        return replace(setup, code=Code(f"{self.name.replace('-', '_')}.py", text))

    def check(self, setup: Setup, progress: Progress = unwatched) -> "Comparison":
        """Compare with the built-in code on the student's own run and then, if they agree, on the trial."""
        from viz.runs.difference import compare

        found = compare(setup, progress)
        if found.position is not None:
            return found
        values = {**self.settings, **self.trial}
        data = built_in(values.pop("data"), lesson_named(self.lesson)) if "data" in values else None
        tried = compare(with_values(Setup(self.lesson, data, code=setup.code), values), progress)
        if tried.position is None:
            return found._replace(text=f"Right. {found.text} It does so on other data too.")
        return tried._replace(text=f"It was right on the first data, but not on this. {tried.text}")

    def _with_gap(self, source: str) -> str:
        line = next(line for line in source.splitlines() if line.strip() == self.answer.splitlines()[0])
        answer, gap = (textwrap.indent(text, line.removesuffix(line.lstrip())) for text in (self.answer, self.gap))
        return source.replace(answer, gap)


@cache
def exercises() -> dict[str, Exercise]:
    paths = sorted((RESOURCES / "exercises").iterdir(), key=lambda path: path.name)
    entries = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.name.endswith(".toml")]
    return {entry["name"]: Exercise(**entry) for entry in entries}


def exercises_of(lesson: str) -> list[Exercise]:
    return [exercise for exercise in exercises().values() if exercise.lesson == lesson]


def exercise_named(lesson: str, name: str) -> Exercise:
    exercise = exercises().get(name)
    if exercise is None or exercise.lesson != lesson:
        known = ", ".join(f"{each.name} (in {each.lesson})" for each in exercises().values())
        raise InputError(f"{lesson} has no exercise called {name}. The exercises are: {known}.")
    return exercise

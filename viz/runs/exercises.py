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
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.presets import preset_named
from viz.runs.setups import program_of, with_values
from viz.runs.sources import built_in

if TYPE_CHECKING:
    from viz.runs.difference import Comparison

RIGHT = "Right. "  # begins the verdict on a right answer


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

    def handed_out(self) -> Code:
        code = self.setup().code
        assert code
        return code

    def check(self, setup: Setup, progress: Progress = unwatched) -> "Comparison":
        """Compare with the built-in code on the student's own run and then, if they agree, on the trial."""
        from viz.runs.difference import compare
        from viz.student.messages import unfilled
        from viz.student.syntax import gap_lines

        handed_out = self.handed_out()
        assert setup.code
        if gaps := gap_lines(setup.code.text):
            raise unfilled(setup.code.name, gaps[0])
        found = compare(setup, progress, handed_out.text)
        if found.position is not None:
            return found
        second = replace(self._trial(), code=setup.code)
        if second == setup:  # a failed trial stays on screen
            second = replace(self.setup(), code=setup.code)
        tried = compare(second, progress, handed_out.text)
        if tried.position is None:
            return found._replace(text=f"{RIGHT}{found.text} It does so on a second example too.")
        return tried._replace(text=f"It was right on the first example, but not on this one. {tried.text}")

    def answer_line(self, text: str) -> int:
        """The line of a student's text that stands where the first gap was, whatever else they have changed."""
        from difflib import SequenceMatcher

        from viz.student.syntax import gap_lines

        handed_out = self.handed_out()
        gap = gap_lines(handed_out.text)[0]
        matcher = SequenceMatcher(None, handed_out.text.splitlines(), text.splitlines(), autojunk=False)
        _, old, _, new, new_end = next(change for change in matcher.get_opcodes() if gap <= change[2])
        return max(min(new + gap - old, new_end), 1)

    def _trial(self) -> Setup:
        values = {**self.settings, **self.trial}
        data = built_in(values.pop("data"), lesson_named(self.lesson)) if "data" in values else None
        return with_values(Setup(self.lesson, data), values)

    def _with_gap(self, source: str) -> str:
        """The answer is found whatever its comments and blank lines."""
        lines = source.splitlines(keepends=True)
        places = [place for place, line in enumerate(lines) if _bare(line)]
        answer = [_bare(line) for line in self.answer.splitlines() if _bare(line)]
        for first in range(len(places)):
            taken = places[first : first + len(answer)]
            if [_bare(lines[place]) for place in taken] == answer:
                indent = lines[taken[0]].removesuffix(lines[taken[0]].lstrip())
                return "".join([*lines[: taken[0]], textwrap.indent(self.gap, indent), *lines[taken[-1] + 1 :]])
        raise LookupError(f"The answer to {self.name} is not in the code of {self.lesson}")


def _bare(line: str) -> str:
    return line.partition("#")[0].strip()


def exercises() -> dict[str, Exercise]:
    return {exercise.name: exercise for lesson in LESSONS for exercise in exercises_of(lesson)}


@cache
def exercises_of(lesson: str) -> list[Exercise]:
    path = RESOURCES / "exercises" / f"{lesson}.toml"
    entries = tomllib.loads(path.read_text(encoding="utf-8"))["exercise"] if path.is_file() else []
    return [Exercise(lesson=lesson, **entry) for entry in entries]


def exercise_named(lesson: str, name: str) -> Exercise:
    exercise = exercises().get(name)
    if exercise is None or exercise.lesson != lesson:
        known = ", ".join(f"{each.name} (in {each.lesson})" for each in exercises().values())
        raise InputError(f"{lesson} has no exercise called {name}. The exercises are: {known}.")
    return exercise

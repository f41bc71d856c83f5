"""Ready-made runs that each pose a question. They are kept in resources/presets, a file for each lesson."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from resources import RESOURCES
from viz.engine.errors import InputError
from viz.engine.setup import Setup
from viz.files.demos import Angles, cameras_for
from viz.lessons.registry import lesson_named
from viz.runs.sources import source_from


class Preset(NamedTuple):
    name: str
    title: str
    question: str
    watch: str
    answer: str
    setups: tuple[Setup, ...]  # the run, then any that are compared with it
    axis: str  # the history column that compared curves are plotted against
    lead: str  # the key of the plot that makes its point, if that is not the lesson's usual one
    cameras: Mapping[str, Angles | None]  # of the plots that it opens in 3-D
    invites: tuple[str, ...]  # the settings, or "data", that its question asks the user to change


@cache
def presets_of(lesson: str) -> dict[str, Preset]:
    lesson_named(lesson)
    text = (RESOURCES / "presets" / f"{lesson}.toml").read_text(encoding="utf-8")
    return {name: _preset(lesson, name, entry) for name, entry in tomllib.loads(text).items()}


def preset_named(lesson: str, name: str | None = None) -> Preset:
    """By name or title; with neither, the lesson's first."""
    presets = presets_of(lesson)
    for preset in presets.values():
        if name is None or name.casefold() in (preset.name, preset.title.casefold()):
            return preset
    raise InputError(f"{lesson} has no preset called {name}. It has: {', '.join(presets)}.")


def preset_of(setup: Setup) -> Preset | None:
    """The one that the run grew from."""
    return presets_of(setup.lesson).get(setup.preset or "")


def lead_of(setup: Setup) -> str:
    """The plot that the run's preset makes the largest, if it has a preset that chooses one."""
    preset = preset_of(setup)
    return preset.lead if preset else ""


def _preset(lesson: str, name: str, entry: Mapping[str, Any]) -> Preset:
    runs = [entry, *({**entry, **other} for other in entry.get("compare", ()))]
    setups = tuple(_setup(run.get("lesson", lesson), name, run) for run in runs)
    question, watch, answer = (" ".join(entry[key].split()) for key in ("question", "watch", "answer"))
    view = entry.get("axis", "iteration"), entry.get("lead", ""), cameras_for(entry.get("tilted", False))
    return Preset(name, entry["title"], question, watch, answer, setups, *view, tuple(entry.get("invites", ())))


def _setup(lesson: str, preset: str, entry: Mapping[str, Any]) -> Setup:
    kind, settings = lesson_named(lesson), entry.get("settings", {})
    data = source_from(entry["data"], kind) if "data" in entry else None
    borrowed = frozenset(name for name in settings if kind.parameter(name).tied_to == "preset data")
    return Setup(lesson, data, settings, entry.get("seed", 0), preset=preset, borrowed=borrowed)

"""A new demo's title, made of what sets it apart from its preset and from the demos already there."""

from collections.abc import Iterator, Sequence
from itertools import count

from viz.engine.dataset import Dataset
from viz.files.demos import LONGEST_TITLE, Demo
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.asking import only_shows, still_shown
from viz.runs.naming import run_names
from viz.runs.presets import preset_named, preset_of
from viz.runs.sources import title_of
from viz.runs.summaries import details_of

_MOST_TRAITS = 2  # unless it takes more to tell two demos apart
_ROOM_FOR_A_NUMBER = 8
_UNCHOSEN = "auto ", "seed 0"


def title_for(demo: Demo, others: Sequence[Demo] = ()) -> str:
    taken = {other.title for other in others}
    return next(title for title in _titles(demo, others) if title not in taken)


def _titles(demo: Demo, others: Sequence[Demo]) -> Iterator[str]:
    """Each says more than the last."""
    setup, own = demo.setups[0], _traits(demo)
    lesson, preset = LESSONS[setup.lesson].title, preset_of(setup)
    origin = (preset or preset_named(setup.lesson)).setups
    apart = _differences(own, _traits(Demo(origin)))
    if preset and len(demo.setups) == len(origin) and still_shown(origin, demo.setups):
        parts = [f"{lesson}: {preset.title}"]
    else:
        parts = [lesson, *apart[:_MOST_TRAITS]]
    yield _joined(parts)
    namesakes = [other for other in others if other.title == _joined(parts)]
    more = [words for other in namesakes for words in _differences(own, _traits(other))]
    if preset and apart and any(preset_of(other.setups[0]) is not preset for other in namesakes):
        more.insert(0, f"from “{preset.title}”")
    if demo.position.iteration:
        more.append(f"at iteration {demo.position.iteration:,}")
    for words in dict.fromkeys(more):
        if words not in parts:
            parts.append(words)
            yield _joined(parts)
    yield from (f"{_joined(parts)} ({number})" for number in count(2))


def _traits(demo: Demo) -> dict[str, str]:
    """The most telling first."""
    setup, details = demo.setups[0], details_of(demo)
    for parameter in filter(only_shows, lesson_named(setup.lesson).parameters):
        details.pop(parameter.name, None)
    for name in ("pinned runs", "code length"):
        details.pop(name, None)
    for edit in setup.edits:
        if any(details.get(name, "").count("→") for name in edit.changes):  # the setting says so itself
            details["edits"] = ""
    first = {}
    if len(demo.setups) > 1:
        first["runs"] = " against ".join(name[len("A: ") :] or name for name in sorted(run_names(demo.setups)))
        others = [details_of(Demo((other,))) for other in demo.setups[1:]]
        details = {name: words for name, words in details.items() if all(words == each.get(name) for each in others)}
    if setup.data is not None:
        first["data"] = setup.data.name if isinstance(setup.data, Dataset) else title_of(setup.data.name)
    return {**first, **details}


def _differences(own: dict[str, str], other: dict[str, str]) -> list[str]:
    """What merely follows from a change of data, such as its size, goes unsaid."""
    names = [name for name, words in own.items() if words and words != other.get(name)]
    if "data" in names:
        names = [name for name in names if not (name.startswith("data ") or own[name].startswith(_UNCHOSEN))]
    return [own[name] for name in names]


def _joined(parts: Sequence[str]) -> str:
    return ", ".join(parts).encode(errors="replace").decode()[: LONGEST_TITLE - _ROOM_FOR_A_NUMBER]

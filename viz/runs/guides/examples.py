"""A card's example, as a demo with a stop."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from viz.engine.dataset import Dataset, Needs
from viz.engine.ensemble import BEGINNING
from viz.engine.errors import InputError, check_in
from viz.engine.frame import LAST_PHASE, Position, phase_name
from viz.engine.setup import Setup, Source
from viz.files.demos import Demo, DemoView, cameras_for
from viz.files.guides import Card, Example, Guide, Place, Run
from viz.lessons.registry import lesson_named
from viz.runs.presets import preset_named, presets_of
from viz.runs.setups import for_lesson, timeline_of, with_data, with_values
from viz.runs.sources import needs_of, source_from

END = Position(10**12, LAST_PHASE)


def demo_of(guide: Guide, card: Card) -> Demo:
    if guide.examples and card.example and card.example not in {*guide.examples, *presets_of(guide.lesson)}:
        known = f"Its own are {', '.join(guide.examples)}, and the lesson's {', '.join(presets_of(guide.lesson))}"
        raise InputError(f"There is no example called {card.example}. {known}.")
    example = guide.examples.get(card.example) or Example(preset=card.example)
    lesson = example.lesson or guide.lesson
    preset = preset_named(lesson, example.preset or None)
    first, *others = preset.setups if example.preset or not example.data else (Setup(lesson),)
    first = _laid_over(first, example)
    if example.compare is not None:
        others = [_laid_over(first, run) for run in example.compare]
    elif example.data:
        others = [with_data(other, first.data) for other in others]
    # With no preset, the screen asks no question but the card's.
    setups = tuple(replace(setup, preset=None) for setup in (with_values(first, card.settings), *others))
    stops = () if card.until is None else (position_of(card.until, setups[0]),)
    cameras = preset.cameras if example.tilted is None else cameras_for(example.tilted)
    view = DemoView(example.axis or preset.axis, cameras=cameras)
    return Demo(setups, card.title, position=position_of(card.at, setups[0]), stops=stops, view=view)


def position_of(place: Place, setup: Setup) -> Position:
    match str(place).split():
        case ["start"]:
            return BEGINNING
        case ["end"]:
            return END
        case [count] if count.isdecimal():
            return Position(int(count), LAST_PHASE)
        case [count, phase] if count.isdecimal():
            return Position(int(count), _phase_number(int(count), phase, setup))
    raise InputError(f'{place} is no place in a run. Write "start", "end", 3, or an iteration and phase: "3 update".')


def _phase_number(iteration: int, phase: str, setup: Setup) -> int:
    """The first of that name. One that comes more than once can be given by its number."""
    if phase.isdecimal():
        return int(phase)
    states = timeline_of(setup).at(Position(iteration, LAST_PHASE), lambda share: check_in()).states
    phases = [phase_name(type(state)) for state in states]
    if phase not in phases:
        known = ", ".join(dict.fromkeys(phases))
        raise InputError(f"Iteration {iteration} has no phase called {phase}. The phases are: {known}.")
    return phases.index(phase) + 1


def _laid_over(setup: Setup, run: Run) -> Setup:
    if run.lesson and run.lesson != setup.lesson:
        setup = for_lesson(setup, run.lesson)
    if run.data is not None:
        setup = with_data(setup, _source(run.data, setup.lesson))
    return replace(with_values(setup, run.settings), seed=setup.seed if run.seed is None else run.seed)


def _source(entry: Mapping[str, Any], lesson: str) -> Source:
    kind = lesson_named(lesson)
    if "table" not in entry:
        return source_from(entry, kind)
    if unknown := entry.keys() - {"table", "name", "columns", "label"}:
        raise InputError(f"A table in an example has no {min(unknown)}. It has: table, name, columns, label.")
    columns, label = entry.get("columns", []), entry.get("label")
    if not isinstance(columns, list):
        raise InputError('A table\'s columns are a list, such as ["size", "price"].')
    name = str(entry.get("name", "Example"))
    return _table(str(entry["table"]), name, needs_of(kind), tuple(map(str, columns)), label and str(label))


@lru_cache(maxsize=16)
def _table(text: str, name: str, needs: Needs, columns: tuple[str, ...], label: str | None) -> Dataset:
    """Cards with one table get one Dataset, so that their runs are equal."""
    from viz.files.tables import choose, parse_table

    return choose(parse_table(text, name), needs, columns, label)

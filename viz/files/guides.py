"""The shape of a guide's file, which docs/guides.md describes. Reading one runs no code."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from viz.engine.errors import InputError
from viz.files.demos.schema import Camera
from viz.files.encoding import decoded
from viz.files.reasons import reason_for_file

FORMAT, VERSION = "steplab guide", 1
MOST_BYTES = 2_000_000
_WORDING = {
    "Object contains unknown field": "It cannot have a field called", "Object missing required": "It lacks the",
    "str": "text in quotes", "object": "a table", "array": "a list", "int": "a whole number", "float": "a number",
    "bool": "true or false", "null": "nothing",
}  # fmt: skip

Title = Annotated[str, Meta(min_length=1, max_length=80)]
Words = Annotated[str, Meta(max_length=1500)]  # {arithmetic} is worked out, and *a new term* is bold
Arithmetic = str
Place = int | str  # "start", "end", so many whole iterations, or an iteration and its phase: "2 gradient"


class _Part(Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    pass


class _Task(_Part, tag_field="kind", frozen=True, kw_only=True):
    ask: Words = ""
    hint: Words = ""  # after a wrong answer that has no hint of its own
    then: Words = ""  # once it is done


class StepTask(_Task, tag="step", frozen=True):
    """Step or play as far as the card's `until`."""


class Nudge(_Part, frozen=True):
    when: Arithmetic
    hint: Words


class ChangeTask(_Task, tag="change", frozen=True, kw_only=True):
    """Drag or set something, until `done` is true of the screen."""

    done: Arithmetic
    solution: dict[str, Any]
    hints: Annotated[list[Nudge], Meta(max_length=20)] = []


class Slip(_Part, frozen=True):
    answer: Arithmetic
    hint: Words


class NumberTask(_Task, tag="number", frozen=True, kw_only=True):
    answer: Arithmetic
    within: Annotated[float, Meta(ge=0)] | None = None
    slips: Annotated[list[Slip], Meta(max_length=20)] = []


class Option(_Part, frozen=True):
    text: Words
    right: Arithmetic | bool = False
    hint: Words = ""


class ChoiceTask(_Task, tag="choice", frozen=True, kw_only=True):
    options: Annotated[list[Option], Meta(min_length=2, max_length=5)]


class PredictTask(_Task, tag="predict", frozen=True):
    """The question that Predict would ask at the card's step."""


class WriteTask(_Task, tag="write", frozen=True):
    """A sentence of the student's own. It is kept and not marked, and `then` is one to compare it with."""


class ExerciseTask(_Task, tag="exercise", frozen=True, kw_only=True):
    name: str


Task = StepTask | ChangeTask | NumberTask | ChoiceTask | PredictTask | WriteTask | ExerciseTask


class Run(_Part, frozen=True):
    """Each part that is given is laid over the preset's."""

    lesson: str = ""
    data: dict[str, Any] | None = None
    settings: dict[str, Any] = {}
    seed: int | str | None = None


class Example(Run, frozen=True):
    preset: str = ""
    compare: Annotated[list[Run], Meta(max_length=3)] | None = None
    axis: Literal["iteration", "touched", "seconds"] | None = None
    tilted: bool | Camera | None = None


class Card(_Part, frozen=True):
    title: Title
    text: Words
    example: str = ""  # one of the guide's, or else a preset of its lesson
    settings: dict[str, Any] = {}  # laid over the example's first run
    at: Place = "start"
    until: Place | None = None  # the stop
    speed: Annotated[float, Meta(ge=0.25)] | None = None
    plots: list[str] = []
    panel: Literal["working", "points", "history", "none"] = "working"
    light: list[str] = []
    hide: list[str] = []  # marks that would give its answer away, or that a later card explains
    ring: Annotated[int, Meta(ge=1)] | None = None  # the number of the point that it speaks of
    claims: list[Arithmetic] = []
    task: Task | None = None


class Guide(_Part, frozen=True, kw_only=True):
    format: str
    version: int
    title: Title
    lesson: str
    next: str = ""  # the lesson to go on to
    assumes: list[str] = []  # terms that it uses without introducing them
    examples: dict[str, Example] = {}
    cards: Annotated[list[Card], Meta(min_length=1, max_length=100)]


def guide_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(f"Cannot open {path}: there is no such file.")
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path.name} is larger than {MOST_BYTES / 1e6:g} MB, the limit for a guide.")
        text = decoded(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot open {path}: {reason_for_file(error)}.") from error
    if text is None:
        raise InputError(f"{path.name} is not a text file.")
    return str(text)


def guide_from(text: str, name: str) -> Guide:
    """Its shape is checked here. Whether each card can be played is for viz.runs.guides."""
    try:
        entries = tomllib.loads(text)
        _check_version(entries, name)
        guide = msgspec.convert(entries, Guide)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"There is a slip in {name}: {str(error)[:300]}.") from error
    except msgspec.ValidationError as error:
        raise InputError(f"There is a slip in {name}. {_in_words(error, entries)[:400]}.") from error
    titles = [card.title for card in guide.cards]
    if repeated := [title for title in titles if titles.count(title) > 1]:
        raise InputError(f"Two cards in {name} are called “{repeated[0]}”. Answers are kept by title, so rename one.")
    return guide


def _in_words(error: msgspec.ValidationError, entries: dict[str, Any]) -> str:
    """msgspec speaks of JSON's types, and counts from 0."""
    what, _, where = str(error).replace("`", "").partition(" - at $.")
    for theirs, ours in _WORDING.items():
        what = re.sub(rf"\b{theirs}\b", ours, what)
    if where.endswith("task.kind") or what.endswith("field kind"):
        what += f". The kinds are {', '.join(task.__struct_config__.tag for task in get_args(Task))}"
    if not (card := re.match(r"cards\[(\d+)\]\.?(.*)", where)):
        return f"In {where}: {what}" if where else what
    entry = entries["cards"][int(card[1])]
    title = f", “{entry['title']}”" if isinstance(entry, dict) and "title" in entry else ""
    return f"Card {int(card[1]) + 1}{title}{f', in {card[2]}' if card[2] else ''}: {what}"


def _check_version(entries: dict[str, Any], name: str) -> None:
    version = entries.get("version")
    if entries.get("format") != FORMAT or not isinstance(version, int):
        raise InputError(f'{name} is not a guide. One begins with format = "{FORMAT}" and version = {VERSION}.')
    if version > VERSION:
        raise InputError(f"{name} was written for a newer steplab. Update steplab to open it.")

"""The shape of a .steplab file, with the limits on each field."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from viz.engine.dataset import MAX_ROWS
from viz.files.demos import LONGEST_NOTE, LONGEST_QUESTION, LONGEST_TITLE, MOST_DEMOS, MOST_STOPS, TableKind
from viz.files.demos.achievements import Answer, Bookmark, Score, Solution

FORMAT, VERSION = "steplab", 2
MOST_BYTES = 2_000_000_000
MOST_NUMBERS = 150_000_000  # in all of a file's tables

Name = Annotated[str, Meta(max_length=200)]
Title = Annotated[str, Meta(max_length=LONGEST_TITLE)]
Note = Annotated[str, Meta(max_length=LONGEST_NOTE)]
Question = Annotated[str, Meta(max_length=LONGEST_QUESTION)]
Text = Annotated[str, Meta(max_length=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=10**12)]
Settings = Annotated[dict[Name, Any], Meta(max_length=100)]
Camera = tuple[Annotated[float, Meta(ge=-360, le=360)], Annotated[float, Meta(ge=0, le=90)]]
Place = tuple[Annotated[int, Meta(ge=-1, le=10**12)], Count]


class Header(Struct):
    """What every version has."""

    format: str = ""
    version: int = 0


class _Part(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class SavedData(_Part):
    name: str
    columns: Annotated[list[str], Meta(min_length=1)]
    rows: Annotated[int, Meta(ge=1, le=MAX_ROWS)]
    values: list[list[float]] | str
    labels: list[Annotated[int, Meta(ge=0, lt=2**31)]] | str | None = None
    classes: tuple[str, ...] = ()
    label_column: str = ""
    dropped: Count = 0
    notes: tuple[str, ...] = ()
    credit: str = ""
    truth: Annotated[list[tuple[float, float]], Meta(min_length=1, max_length=100_000)] | None = None
    origin: Name = ""  # only in a file with `work`


class Recipe(_Part, tag_field="kind", tag="synthetic"):
    name: Name
    n: int
    noise: float
    data_seed: int | Name
    true_m: float | None = None
    true_c: float | None = None


class Stored(_Part, tag_field="kind", tag="table"):
    table: Count


class StoredBundled(_Part, tag_field="kind", tag="bundled", kw_only=True):
    table: Count | None = None
    name: Name
    columns: tuple[str, ...]
    label: str | None


class Edit(_Part):
    iteration: Annotated[int, Meta(ge=1, le=10**12)]
    settings: Settings = {}
    table: Count | None = None
    pick: Count | None = None


class Code(_Part):
    name: Annotated[str, Meta(pattern=r"\A[^/\\\x00-\x1f]{1,255}\Z")]  # never a path
    text: Text
    settings: Annotated[dict[Name, int | float], Meta(max_length=100)] = {}


class Check(_Part):
    iteration: Count
    values: Annotated[dict[Name, Annotated[list[float | None], Meta(max_length=100)]], Meta(max_length=100)]


class Run(_Part):
    lesson: Name
    seed: Count | Name
    data: Recipe | Stored | StoredBundled | None = None
    settings: Settings = {}
    defaults: Settings = {}
    edits: Annotated[list[Edit], Meta(max_length=100_000)] = []
    code: Code | None = None
    preset: Name | None = None
    borrowed: Annotated[list[Name], Meta(max_length=100)] = []
    checks: Annotated[list[Check], Meta(max_length=10)] = []
    letter: Literal["", "A", "B", "C", "D"] = ""


class View(_Part):
    axis: Literal["iteration", "touched", "seconds"] = "iteration"
    log: bool | None = None
    maximised: Name | None = None
    zooms: Annotated[dict[Name, tuple[float, float, float, float]], Meta(max_length=100)] = {}
    cameras: Annotated[dict[Name, Camera | None], Meta(max_length=100)] = {}


class Demo(_Part, kw_only=True):
    title: Title = ""
    note: Note = ""
    question: Question = ""
    answer: Question = ""
    question_outdated: bool = False
    keeps_speed: bool = False
    presented: Annotated[list[Name], Meta(max_length=100)] = []
    position: Place = (-1, 0)
    stops: Annotated[list[Place], Meta(max_length=MOST_STOPS)] = []
    stop_notes: Annotated[list[tuple[Place, Note]], Meta(max_length=MOST_STOPS)] = []
    speed: Annotated[float, Meta(ge=0.25)] | Literal["max"] = 2.0
    view: View | None = None
    runs: Annotated[list[Run], Meta(min_length=1, max_length=4)]


class OwnTable(_Part):
    name: str
    kind: TableKind
    content: bytes
    sheet: str | None = None
    columns: tuple[str, ...] = ()
    label: str | None = None
    overrulings: Settings = {}


class SavedAnswer(_Part):
    answer: Answer
    shown: Demo | None = None


class Work(_Part):
    lessons: Annotated[int, Meta(ge=1, le=MOST_DEMOS)]
    texts: Annotated[dict[Name, Text], Meta(max_length=10_000)] = {}
    tables: Annotated[list[OwnTable], Meta(max_length=10_000)] = []
    guides: Annotated[list[Bookmark], Meta(max_length=1000)] = []
    answers: Annotated[list[SavedAnswer], Meta(max_length=10_000)] = []
    solutions: Annotated[list[Solution], Meta(max_length=1000)] = []
    scores: Annotated[dict[Name, Score], Meta(max_length=1000)] = {}


class File(_Part, kw_only=True):
    format: str
    version: int
    title: Title = ""
    demos: Annotated[list[Demo], Meta(min_length=1, max_length=MOST_DEMOS)]
    tables: list[SavedData] = []
    work: Work | None = None


def version_needed(file: File) -> int:
    """The oldest that has every field in use, so that an older steplab opens all that it can."""
    if any(run.code and run.code.settings for demo in file.demos for run in demo.runs):
        return 2
    if any(demo.view and demo.view.cameras for demo in file.demos):
        return 2
    if any(demo.stop_notes or demo.question or demo.answer for demo in file.demos):
        return 2
    if any(demo.question_outdated or demo.keeps_speed or demo.presented for demo in file.demos):
        return 2
    lettered = any(run.letter for demo in file.demos for run in demo.runs)
    recipes = [run.data for demo in file.demos for run in demo.runs if isinstance(run.data, Recipe)]
    seeds = [run.seed for demo in file.demos for run in demo.runs] + [recipe.data_seed for recipe in recipes]
    if any(isinstance(seed, str) for seed in seeds):
        return 2
    if any(recipe.true_m is not None or recipe.true_c is not None for recipe in recipes):
        return 2
    return 2 if file.work is not None or lettered else 1

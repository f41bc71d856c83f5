"""What a run is: its data, settings, seed and edits, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from algorithms.synthetic import TRUE_INTERCEPT, TRUE_SLOPE
from viz.engine.dataset import Dataset
from viz.engine.seeds import Seed


@dataclass(frozen=True)
class Synthetic:
    """A made-up data set, by its recipe."""

    name: str
    n: int
    noise: float
    data_seed: Seed = 0
    true_m: float = TRUE_SLOPE  # these two are for points that are scattered about a line
    true_c: float = TRUE_INTERCEPT

    def chosen_line(self) -> dict[str, float]:
        """Whichever of true_m and true_c is not as usual."""
        usual = {"true_m": TRUE_SLOPE, "true_c": TRUE_INTERCEPT}
        return {name: getattr(self, name) for name in usual if getattr(self, name) != usual[name]}


@dataclass(frozen=True)
class Bundled:
    """Columns of a real data set that comes with steplab."""

    name: str
    columns: tuple[str, ...]
    label: str | None = None


Source = Synthetic | Bundled | Dataset


@dataclass(frozen=True)
class Edit:
    """Changes made at the start of an iteration.

    The keys are parameter names, "data" (a whole new Dataset) and "pick" (the row to take next).
    """

    iteration: int
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Code:
    """A student's own version of a lesson's generator."""

    name: str  # the file's name, for messages
    text: str
    settings: Mapping[str, float] = field(default_factory=dict, hash=False)  # in place of its function's defaults


@dataclass(frozen=True)
class Setup:
    lesson: str
    data: Source | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # whatever is left out takes its default
    seed: Seed = 0
    edits: tuple[Edit, ...] = ()
    code: Code | None = None
    preset: str | None = None  # the preset that this grew from
    borrowed: frozenset[str] = frozenset()  # settings that hold only for the preset's own data
    letter: str = field(default="", compare=False)  # its name among compared runs; with none, the first that is free

    def with_settings(self, changes: Mapping[str, Any]) -> "Setup":
        """A fresh run with these settings. None puts one back to its default."""
        settings = {name: value for name, value in {**self.settings, **changes}.items() if value is not None}
        return replace(self, settings=settings, edits=(), borrowed=self.borrowed - set(changes))

    def with_edit(self, iteration: int, changes: Mapping[str, Any]) -> "Setup":
        """The same run up to this iteration. Later edits belong to a future that no longer happens."""
        earlier = tuple(edit for edit in self.edits if edit.iteration < iteration)
        already = next((edit.changes for edit in self.edits if edit.iteration == iteration), {})
        return replace(self, edits=(*earlier, Edit(iteration, {**already, **changes})))

    def same_beginning(self, other: "Setup") -> bool:
        """Whether the two differ in their edits at most."""
        return replace(self, edits=()) == replace(other, edits=())

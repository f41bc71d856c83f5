"""The built-in data sets, and the way from any source to its numbers."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from algorithms import synthetic, synthetic_tables
from algorithms.arrays import frozen
from algorithms.draws import stream
from viz.engine.dataset import MAX_ROWS, Dataset, Needs
from viz.engine.errors import InputError
from viz.engine.numbers import counted, subscripted
from viz.engine.seeds import seed_number
from viz.engine.setup import Bundled, Source, Synthetic
from viz.files.bundled import BUNDLED, load_bundled
from viz.kit.lesson import Lesson
from viz.kit.parameters import SEED, Number


class Recipe(NamedTuple):
    title: str
    make: Callable[..., synthetic.Sample]
    n: int
    noise: float
    columns: tuple[str, ...] = ("x₁", "x₂")
    classes: tuple[str, str] = ("−1", "+1")  # if it has two
    line: bool = False  # it is scattered about a line, which can be chosen


_AREA, _AGE, _PRICE = "floor area (m²)", "age (years)", "price (£1000s)"
_EIGHT_INPUTS = tuple(subscripted("x", j) for j in range(1, 9))

SYNTHETIC = {
    "two-blobs": Recipe("Two blobs", synthetic.two_blobs, 100, 1.0),
    "three-blobs": Recipe("Three blobs", synthetic.three_blobs, 90, 1.0),
    "overlapping": Recipe("Overlapping blobs", synthetic.overlapping, 100, 1.0),
    "exam": Recipe("Made-up exam", synthetic.exam, 6, 1.2, ("hours of study", "practice papers"), ("fail", "pass")),
    "patients": Recipe("Made-up patients", synthetic.overlapping, 200, 1.0, ("test 1", "test 2"), ("well", "ill")),
    "plants": Recipe(
        "Made-up plants", synthetic.rings, 160, 0.3, ("extra warmth", "extra water"), ("thrives", "fails")
    ),
    "xor": Recipe("XOR", synthetic.xor, 100, 0.7),
    "rings": Recipe("Rings", synthetic.rings, 200, 0.3),
    "moons": Recipe("Two moons", synthetic.moons, 200, 0.25),
    "spiral": Recipe("Spiral", synthetic.spiral, 250, 0.1),
    "stretched": Recipe("Stretched", synthetic.stretched, 200, 0.3),
    "noisy-line": Recipe("Noisy line", synthetic.noisy_line, 4, 0.5, ("x", "y"), line=True),
    "outliers": Recipe("Line with outliers", synthetic.outliers, 30, 0.5, ("x", "y"), line=True),
    "offset-line": Recipe("Line far from x = 0", synthetic.offset_line, 20, 0.5, ("x", "y"), line=True),
    "wave": Recipe("Noisy wave", synthetic.wave, 20, 0.25, ("x", "y")),
    "whole-plane": Recipe("Whole numbers", synthetic_tables.whole_plane, 5, 1.0, ("x₁", "x₂", "y")),
    "houses": Recipe("Made-up houses", synthetic_tables.houses, 30, 1.0, (_AREA, _AGE, _PRICE)),
    "door-numbers": Recipe(
        "Made-up door numbers", synthetic_tables.door_numbers, 30, 1.0, (_AREA, _AGE, "door number", _PRICE)
    ),
    "two-units": Recipe(
        "Made-up areas, twice", synthetic_tables.two_units, 30, 1.0, (_AREA, "floor area (ft²)", _AGE, _PRICE)
    ),
    "flats": Recipe(
        "Made-up flats", synthetic_tables.flats, 40, 1.0, ("area (ft²)", "minutes to town", "bedrooms", "rent (£)")
    ),
    "legs": Recipe("Made-up legs", synthetic_tables.legs, 30, 1.0, ("left leg (cm)", "right leg (cm)", "height (cm)")),
    "many-inputs": Recipe("Eight inputs", synthetic_tables.many_inputs, 24, 1.0, (*_EIGHT_INPUTS, "y")),
    "seedling": Recipe("Made-up seedling", synthetic.seedling, 6, 2.0, ("week", "height in cm")),
    "bell": Recipe("Bell curve", synthetic.bell, 12, 1.0, ("x",)),
    "journeys": Recipe("Made-up journeys", synthetic.journeys, 200, 3.0, ("minutes",)),
    "tilted": Recipe("Tilted cloud", synthetic.tilted, 60, 0.7),
    "exam-marks": Recipe("Made-up exam marks", synthetic.exam_marks, 200, 1.0, ("maths", "physics", "French")),
    "noisy-column": Recipe("One noisy column", synthetic.noisy_column, 300, 0.5, ("x₁", "x₂", "x₃", "x₄", "x₅")),
    "two-factors": Recipe("Two hidden factors", synthetic.two_factors, 300, 0.5, ("x₁", "x₂", "x₃", "x₄", "x₅", "x₆")),
}

# The fields of a Synthetic, as settings.
_ANY_RECIPE = (
    Number("Points n", "How many points to make.", name="n", low=1, high=MAX_ROWS, whole=True, span=(2, 1e6), log=True),
    Number("Noise σ", "The standard deviation of the scatter.", name="noise", low=0, high=1e6, span=(0, 3)),
    replace(SEED, name="data_seed", label="Data seed", help="Drives the making of the data."),
)
_TRUE_LINE = (
    Number("True m", "The slope of the line that makes the points.", name="true_m", low=-1e6, high=1e6, span=(-5, 5)),
    Number("True c", "The intercept of that line.", name="true_c", low=-1e6, high=1e6, span=(-10, 10)),
)
RECIPE_PARAMETERS = (*_ANY_RECIPE, *_TRUE_LINE)

_in_use: WeakValueDictionary[tuple[Synthetic | Bundled, Needs], Dataset] = WeakValueDictionary()


def title_of(name: str) -> str:
    return SYNTHETIC[name].title if name in SYNTHETIC else BUNDLED[name].title


def recipe_parameters(name: str) -> tuple[Number, ...]:
    """Those that this synthetic data set has a use for."""
    return RECIPE_PARAMETERS if name in SYNTHETIC and SYNTHETIC[name].line else _ANY_RECIPE


def is_synthetic(data: Dataset) -> bool:
    """Whether a recipe made it, even if it has since been changed by hand."""
    title, width = data.name.partition(" (")[0], len(data.columns)
    return any((title, data.columns) == (recipe.title, recipe.columns[:width]) for recipe in SYNTHETIC.values())


def built_in(name: str, lesson: type[Lesson]) -> Synthetic | Bundled:
    """A built-in data set, as this lesson first shows it."""
    if name in SYNTHETIC:
        return Synthetic(name, SYNTHETIC[name].n, SYNTHETIC[name].noise)
    needs, real = needs_of(lesson), BUNDLED[name]
    columns = (getattr(real, lesson.purpose) or real.line)[: len(needs.roles)]
    if needs.all_by_default and not needs.label:  # a classifier shows best on the pair that parts its classes
        columns = real.measurements
    return Bundled(name, columns, real.label if needs.label or needs.colours else None)


def source_from(entry: Mapping[str, Any], lesson: type[Lesson]) -> Synthetic | Bundled:
    """A built-in data set, as a preset or a guide writes it: its name, and whatever differs from the usual."""
    if str(name := entry.get("name")) not in {*SYNTHETIC, *BUNDLED}:
        raise InputError(f"There is no data set called {name}. There are: {', '.join([*SYNTHETIC, *BUNDLED])}.")
    source = built_in(str(name), lesson)
    if unknown := entry.keys() - vars(source).keys():
        raise InputError(f"{name} has no {min(unknown)}. It has: {', '.join(vars(source))}.")
    fields: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}
    return replace(source, **fields)


def needs_of(lesson: type[Lesson]) -> Needs:
    if lesson.needs is None:
        raise InputError(f"{lesson.name} takes no data; its numbers are settings.")
    return lesson.needs


def dataset_of(source: Source, needs: Needs) -> Dataset:
    if isinstance(source, Dataset):
        spare = len(source.columns) - len(needs.roles)
        if (spare < 0 and not needs.fewer) or (spare > 0 and not needs.more):
            wanted = counted(len(needs.roles), "column")
            if needs.more:
                wanted = f"at least {wanted}"
            raise InputError(f"This lesson takes {wanted}, not {len(source.columns)}.")
        return source
    data = _in_use.get((source, needs))
    if data is None:
        data = _in_use[source, needs] = _make(source, needs) if isinstance(source, Synthetic) else _load(source, needs)
    return data


def _load(source: Bundled, needs: Needs) -> Dataset:
    from viz.files.tables import choose

    label = source.label if needs.label else source.label or ""  # it has colours only if it names them
    data = choose(load_bundled(source.name), needs, source.columns, label)
    return replace(data, name=title_of(source.name))


def _make(source: Synthetic, needs: Needs) -> Dataset:
    if source.name not in SYNTHETIC:
        raise InputError(f"There is no synthetic data set called {source.name}.")
    recipe = SYNTHETIC[source.name]
    n, noise, _, *line = (each.check(getattr(source, each.name)) for each in recipe_parameters(source.name))
    if source.chosen_line() and not recipe.line:
        lines = ", ".join(name for name, other in SYNTHETIC.items() if other.line)
        raise InputError(f"{source.name} has no true_m or true_c, since no line makes it. These have: {lines}.")
    points, groups, truth = recipe.make(n, noise, stream(seed_number(SEED.check(source.data_seed))), *line)
    if points.shape[1] < len(needs.roles) and not needs.fewer:
        raise InputError(f"{source.name} has one column, and this lesson needs {len(needs.roles)}.")
    width = points.shape[1] if needs.more else len(needs.roles)
    values = frozen(np.asfortranarray(points[:, :width]))
    data = Dataset(recipe.title, recipe.columns[:width], values, truth=truth, noise=noise)
    if groups is None or not needs.label:
        return data
    names = recipe.classes if groups.max() == 1 else tuple("ABCDEFGH"[: groups.max() + 1])
    return replace(data, labels=frozen(groups), classes=names, label_column="class")

"""From a label column to colours, or to the perceptron's +1 and −1."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from viz.engine.dataset import Dataset
from viz.engine.errors import ChoiceNeeded, InputError

MOST_COLOURS = 10  # the canvas has this many inks for classes
ALL_CLASSES = "all classes"  # as `positive`, it sets no class against the rest


def has_colours(data: Dataset) -> bool:
    return 0 < len(data.classes) <= MOST_COLOURS


def named_class(data: Dataset, positive: str | None) -> str | None:
    return None if positive == ALL_CLASSES and positive not in data.classes else positive


class TwoClasses(NamedTuple):
    y: Floats  # +1 or −1
    sides: Integers  # 1 or 0
    names: tuple[str, str]  # of the −1 class, then the +1 class


def two_classes(data: Dataset, positive: str | None, learner: str = "The perceptron") -> TwoClasses:
    classes, positive = data.classes, named_class(data, positive)
    if data.labels is None:
        raise InputError(f"{learner} needs a class column, and {data.name} has none.")
    listed = ", ".join(classes[:12]) + (", …" if len(classes) > 12 else "")
    if data.labels.min() == data.labels.max():
        raise InputError(f"{data.label_column} has only one class, {classes[data.labels[0]]}. {learner} needs two.")
    if positive is None and len(classes) > 2:
        raise ChoiceNeeded(
            f"{data.label_column} has {len(classes):,} classes: {listed}. "
            f"Name the one to set against the rest, such as positive={classes[0]}.",
            {"positive": classes[0]},
        )
    chosen = 1 if positive is None else _place(positive, classes)
    if chosen is None:
        raise InputError(f"positive is {positive}, but the classes in {data.label_column} are: {listed}.")
    sides = (data.labels == chosen).view(np.uint8)
    rest = classes[1 - chosen] if len(classes) == 2 else f"not {classes[chosen]}"
    return TwoClasses(frozen(2.0 * sides - 1), frozen(sides), (rest, classes[chosen]))


def _place(name: str, classes: tuple[str, ...]) -> int | None:
    def plain(text: str) -> str | float:
        with suppress(ValueError):
            return float(text.replace("−", "-"))
        return text.strip().casefold()

    return next((place for place, known in enumerate(classes) if plain(known) == plain(name)), None)

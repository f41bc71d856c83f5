"""What is to be classified: the classes, the units, and the rows to train on and to hold out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from viz.engine.dataset import Dataset
from viz.engine.errors import ChoiceNeeded, InputError
from viz.kit.classifier.settings import ClassifierSettings
from viz.kit.data.classes import ALL_CLASSES, MOST_COLOURS, named_class, two_classes
from viz.kit.data.holdout import held_out
from viz.kit.data.scaling import Units, standardised_without, units_of
from viz.kit.data.shown_columns import shown_pair

_FURTHEST, _LEAST_SPREAD = 3.0, 0.3  # a column's root mean square, and its standard deviation, to be left raw
_LOPSIDED, _HARDLY_FEWER = 0.6, 0.75  # one class's share of the points; and a model's mistakes over a guess's

Scorer = Callable[[Floats], Floats]  # rows in working units → their scores, before the sigmoid or the softmax


class Rows(NamedTuple):
    """Some of the data's rows."""

    X: Floats  # in working units
    classes: Integers  # each one's place in the problem's `names`
    y: Floats  # the probabilities to aim at: a flat array of 0 and 1 for two classes, or else a column for each class
    places: Integers  # which rows of the data they are


class Problem:
    """Two classes have one sigmoid output, which is the probability of `names[1]`. More have a softmax."""

    def __init__(self, data: Dataset, settings: ClassifierSettings, seed: int, prefers_standard: bool = False) -> None:
        """With `prefers_standard`, it standardises even well-scaled columns, unless the user has said not to."""
        self.classes, self.names = _classes(data, settings.positive)  # for every row of the data
        self.binary = len(self.names) == 2
        self.positive = self.names[1] if self.binary else ALL_CLASSES  # for the plan's settings
        self.outputs = 1 if self.binary else len(self.names)
        raw = units_of(data, standardise=False)
        self.badly_scaled = _is_badly_scaled(raw)
        self._prefers_standard = prefers_standard
        self.pair = shown_pair(data, settings.across, settings.up)
        self.is_held = held_out(len(data), settings.holdout, seed)
        self.units = standardised_without(data, self.is_held) if self.standardises(settings.standardise) else raw
        self.training = self._rows(np.flatnonzero(~self.is_held))
        self.held = self._rows(np.flatnonzero(self.is_held)) if settings.holdout else None
        counts = np.bincount(self.training.classes)
        if np.count_nonzero(counts) < 2:
            left = self.names[counts.argmax()]
            raise InputError(f"Only one class, {left}, is left to train on. Hold out fewer points, or add some.")
        shares = counts[counts > 0] / counts.sum()
        self.usual_loss = float(-shares @ np.log(shares))  # of a model that knows only how common each class is
        self.commonest, self.commonest_share = self.names[counts.argmax()], float(shares.max())
        self.means = self.training.X.mean(axis=0)
        # For the plots: each row's class, counted on past the last class if the row is held out.
        self.kinds = frozen(self.is_held.view(np.uint8) * np.uint8(len(self.names)) + self.classes)

    def standardises(self, setting: bool | None) -> bool:
        if setting is None:
            return self.badly_scaled or self._prefers_standard
        return setting

    def flatters(self, accuracy: float) -> bool:
        """Whether one class is so common that always guessing it would make hardly more mistakes."""
        return self.commonest_share > _LOPSIDED and 1 - accuracy > _HARDLY_FEWER * (1 - self.commonest_share)

    def _rows(self, places: Integers) -> Rows:
        X, classes = self.units.values, self.classes
        if len(places) < len(X):
            X, classes = np.asfortranarray(X[places]), classes[places]
        y = classes if self.binary else classes[:, None] == np.arange(self.outputs)
        return Rows(frozen(X), classes, frozen(y.astype(float, order="F")), places)

    def training_row(self, row: int) -> int | None:
        """Where a row of the data comes among the training rows, unless it is held out."""
        return None if self.is_held[row] else int(self.training.places.searchsorted(row))

    def whole_rows(self, places: Floats) -> Floats:
        """For places on the plot of the shown pair, with every other column held at its mean."""
        rows = np.empty((len(places), len(self.means)), order="F")
        rows[:] = self.means
        rows[:, self.pair[1]], rows[:, self.pair[0]] = places[:, 1], places[:, 0]
        return rows

    def in_data_units(self, weights: Floats, biases: Floats) -> tuple[Floats, Floats]:
        """Of a layer that takes the columns: `weights` has a row for each column, and a column for each unit."""
        own = weights / self.units.scale[:, None]
        return own, biases - self.units.origin @ own

    def in_working_units(self, weights: Floats, biases: Floats) -> tuple[Floats, Floats]:
        return weights * self.units.scale[:, None], biases + self.units.origin @ weights


def _classes(data: Dataset, positive: str | None) -> tuple[Integers, tuple[str, ...]]:
    classes, labels, positive = data.classes, data.labels, named_class(data, positive)
    if labels is None or positive is not None or len(classes) <= 2 or labels.min() == labels.max():
        two = two_classes(data, positive, learner="A classifier")
        return two.sides, two.names
    if len(classes) > MOST_COLOURS:
        raise ChoiceNeeded(
            f"{data.label_column} has {len(classes):,} classes, and the most that can be told apart here is "
            f"{MOST_COLOURS}. Choose another class column, or set one class against the rest, such as "
            f"positive={classes[0]}.",
            {"positive": classes[0]},
        )
    return frozen(labels.astype(np.uint8)), classes


def _is_badly_scaled(raw: Units) -> bool:
    sizes = np.hypot(raw.values.mean(axis=0), raw.spread)
    return bool((sizes > _FURTHEST).any() or ((raw.spread > 0) & (raw.spread < _LEAST_SPREAD)).any())

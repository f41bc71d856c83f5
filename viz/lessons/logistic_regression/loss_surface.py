"""The loss that is to be descended on, which does not depend on how."""

from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.logistic_regression import Bias, joined, parted
from viz.engine.dataset import Dataset
from viz.engine.remembered import LastResult
from viz.kit.classifier.measures import assess
from viz.kit.classifier.problem import Problem, Scorer
from viz.kit.descent.objective import Objective, Optimum
from viz.lessons.logistic_regression.features import Features
from viz.lessons.logistic_regression.optimum import bottom_of, margins
from viz.lessons.logistic_regression.settings import Settings

_TOLERANCE = 1e-10  # of the loss, which leaves the weights right to about four digits
_DISTANCE = 3.0  # about how far the weights of standardised columns go


class LossSurface:
    def __init__(self, data: Dataset, settings: Settings, seed: int) -> None:
        self.problem = problem = Problem(data, settings, seed, prefers_standard=settings.degree > 1)
        self.features, self.ridge = Features(problem, settings.degree), settings.ridge
        X, held = self.features.training, problem.held
        # With features in place of columns, so that measuring need not multiply them out again.
        self.training = problem.training._replace(X=X)
        self.held = held._replace(X=self.features.of(held.X)) if held else None
        self.shape = (X.shape[1],) if problem.binary else (problem.outputs, X.shape[1])  # of w
        self.bottom = bottom_of(X, problem.training.classes, len(problem.names), self.ridge)
        # The sigmoid's slope is at most ¼, and the softmax's ½.
        self.steepest = _largest_mean_square(X) / (4 if problem.binary else 2) + self.ridge

    def scorer(self, w: Floats, b: Bias) -> Scorer:
        return partial(_scores, self.features, w, b)

    def penalty(self, w: Floats) -> float:
        return self.ridge * float(np.vdot(w, w)) / 2 if self.ridge else 0.0

    def loss(self, flat: Floats) -> float:
        """With the penalty."""
        w, b = parted(flat, self.shape)
        return assess(feature_scorer(w, b), self.training).loss + self.penalty(w)

    def is_separated_by(self, w: Floats, b: Bias) -> bool:
        return bool(margins(self.features.training @ w.T + b, self.problem.training.classes).min() > 0)

    def objective(self, w: Floats, b: Bias) -> Objective:
        optimum = None
        if self.bottom and self.bottom.separation != "whole":
            least = self.bottom.loss
            optimum = Optimum(least, lambda flat: max(self.loss(flat) - least, 0.0), _TOLERANCE)
        return Objective(
            model="boundary",
            symbol="L plus the penalty" if self.ridge else "L",
            loss=self.loss,
            first=joined(w, b),
            usual_loss=self.problem.usual_loss,
            distance=_DISTANCE,
            rows=len(self.problem.training.X),
            mean=True,
            optimum=optimum,
        )


_last_surface = LastResult[LossSurface]()


def surface_for(data: Dataset, settings: Settings, seed: int) -> LossSurface:
    """The last one is kept, so that dragging the boundary, η or the threshold does not read all the data again."""

    def has_its_units(surface: LossSurface) -> bool:
        return surface.problem.standardises(settings.standardise) == surface.problem.units.standardised

    key = seed, settings.degree, settings.ridge, settings.holdout, settings.positive, settings.across, settings.up
    return _last_surface.of(data, key, lambda: LossSurface(data, settings, seed), suits=has_its_units)


def feature_scorer(w: Floats, b: Bias) -> Scorer:
    return lambda features: (w @ features.T).T + b


def _scores(features: Features, w: Floats, b: Bias, rows: Floats) -> Floats:
    return feature_scorer(w, b)(features.of(rows))


def _largest_mean_square(X: Floats) -> float:
    """Of the scores that weights and a bias of length 1 can give."""
    A = np.column_stack([X, np.ones(len(X))])
    gram = A.T @ A if len(A) >= A.shape[1] else A @ A.T
    return float(np.linalg.eigvalsh(gram / len(A))[-1])

"""The list of lessons. Each is a folder named after it, imported only when it is needed."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.kit.lesson import Lesson

if TYPE_CHECKING:
    from viz.kit.plots.series import Scene
    from viz.kit.steps import Steps
    from viz.kit.worksheets import Worksheet


class Entry(NamedTuple):
    group: str
    title: str


LESSONS = {
    "inner-product": Entry("Foundations", "Inner product"),
    "moments": Entry("Foundations", "Sample moments"),
    "gaussian": Entry("Foundations", "Gaussian and error"),
    "perceptron": Entry("Supervised", "Perceptron"),
    "gradient-descent": Entry("Supervised", "Gradient descent"),
    "sgd": Entry("Supervised", "Stochastic descent"),
    "basis-regression": Entry("Supervised", "Basis functions"),
    "kmeans": Entry("Unsupervised", "k-means"),
    "pca": Entry("Unsupervised", "Principal components"),
    "factor-analysis": Entry("Unsupervised", "Factor analysis"),
    "bayes-rule": Entry("Probability", "Bayes' rule"),
    "bayes-filter": Entry("Probability", "Robot Bayes filter"),
}
FIRST_LESSON = "gradient-descent"


def lesson_named(name: str) -> type[Lesson]:
    return _part(name, "model").LESSON


@cache
def steps_of(name: str) -> "Steps[Any]":
    return _part(name, "steps").STEPS


def scene_of(name: str) -> "Callable[[Frame[Any]], Scene]":
    """A scene is a function of one frame. Lessons with the same scene can be compared."""
    return _part(name, "scene").draw


def has_worksheet(name: str) -> bool:
    return find_spec(_path(name, "worksheet")) is not None


def worksheet_of(name: str, seed: int) -> "Worksheet":
    if not has_worksheet(name):
        raise InputError(f"{name} has no worksheet. These do: {', '.join(filter(has_worksheet, LESSONS))}.")
    return _part(name, "worksheet").worksheet(seed)


def _part(name: str, module: str) -> ModuleType:
    return import_module(_path(name, module))


def _path(name: str, module: str) -> str:
    if name not in LESSONS:
        raise InputError(f"There is no lesson called {name}. The lessons are: {', '.join(LESSONS)}.")
    return f"viz.lessons.{name.replace('-', '_')}.{module}"

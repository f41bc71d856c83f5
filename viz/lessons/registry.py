"""The list of lessons. Each is a folder named after it, imported only when it is needed."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from viz.engine.errors import InputError
from viz.kit.lesson import Lesson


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
    lesson: type[Lesson] = part(name, "definition").LESSON
    return lesson


def part(name: str, module: str) -> ModuleType:
    """One module of a lesson's folder: definition, working or scene."""
    if name not in LESSONS:
        raise InputError(f"There is no lesson called {name}. The lessons are: {', '.join(LESSONS)}.")
    return import_module(f"viz.lessons.{name.replace('-', '_')}.{module}")

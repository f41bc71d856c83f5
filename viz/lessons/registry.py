"""The list of lessons. Each is a folder named after it, imported only when it is needed."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.seeds import Seed, seed_number
from viz.kit.lesson import Lesson

if TYPE_CHECKING:
    from viz.kit.plots.series import Scene
    from viz.kit.steps import Steps
    from viz.kit.worksheets import Worksheet


class Entry(NamedTuple):
    group: str
    title: str
    about: str  # what it is for, in two sentences that need no symbols
    pictured_at: int = 8  # the step of its first preset that the contents page shows
    pictured: str = ""  # and the key of the plot, if it is not the leading one

    @property
    def title_in_sentence(self) -> str:
        """In lower case, but for a word that comes from a person's name."""
        return self.title if self.title.startswith(("Gaussian", "Bayes")) else self.title.lower()


LESSONS = {
    "inner-product": Entry(
        "Foundations", "Inner product",
        "Turns two lists of numbers into one number that says how far they point the same way. "
        "Most models make their predictions with it.",
    ),
    "moments": Entry(
        "Foundations", "Sample moments",
        "Estimates an average and a spread from samples, as a poll does. "
        "See how many samples it takes before you can trust them.",
        pictured_at=150,
    ),
    "gaussian": Entry(
        "Foundations", "Gaussian and error",
        "Fits a bell curve to measurements, such as people's heights. "
        "It shows why models are so often scored by their squared error.",
    ),
    "perceptron": Entry(
        "Supervised", "Perceptron",
        "Learns a line that tells two kinds of thing apart, such as spam from real mail. "
        "It moves the line each time it makes a mistake.",
        pictured_at=400,
    ),
    "gradient-descent": Entry(
        "Supervised", "Gradient descent",
        "Fits a line to data by taking small steps that lower the error. "
        "The same idea trains most of today's models.",
        pictured_at=90,
    ),
    "sgd": Entry(
        "Supervised", "Stochastic descent",
        "Fits the same line, but looks at just one point for each step. "
        "The steps are rough but cheap, which suits very large data.",
        pictured_at=600,
    ),
    "landscapes": Entry(
        "Supervised", "Landscapes",
        "Goes downhill on ground with many dips, as the training of a large model does. "
        "See why it can stop short of the lowest place, and what helps.",
        pictured_at=60,
    ),
    "multiple-regression": Entry(
        "Supervised", "Multiple regression",
        "Predicts one number from several others, such as a house's price from its size and its age. "
        "Each input gets a weight, which says how much it counts.",
        pictured_at=82,
    ),
    "basis-regression": Entry(
        "Supervised", "Basis functions",
        "Fits a curve by adding up simple shapes. "
        "With too many, it matches the points it has seen and fails on new ones.",
        pictured_at=16,
    ),
    "cross-validation": Entry(
        "Supervised", "Cross-validation",
        "Chooses how much a curve should bend, by testing it on points that it has not seen. "
        "Every point takes a turn at being the test.",
        pictured_at=55,
    ),
    "logistic-regression": Entry(
        "Supervised", "Logistic regression",
        "Gives the chance that something is in a class, such as that a student will pass. "
        "It learns most from the mistakes that it was surest about.",
        pictured_at=150,
    ),
    "network": Entry(
        "Supervised", "Neural network",
        "Joins many simple units so that together they can draw a boundary of any shape. "
        "It learns by passing the blame for each mistake back through them.",
        pictured_at=3000,
    ),
    "kmeans": Entry(
        "Unsupervised", "k-means",
        "Sorts points into groups, such as kinds of customer, with no labels to help. "
        "Each group gathers round a centre of its own.",
        pictured_at=12,
    ),
    "mixture": Entry(
        "Unsupervised", "Gaussian mixture",
        "Finds groups that overlap or are stretched, by fitting a bell-shaped hill to each. "
        "Every point gets a chance of being in each group.",
        pictured_at=12,
    ),
    "pca": Entry(
        "Unsupervised", "Principal components",
        "Finds the directions in which data varies most. "
        "A table of many columns can then be drawn, or stored, with only a few.",
        pictured_at=12,
    ),
    "factor-analysis": Entry(
        "Unsupervised", "Factor analysis",
        "Explains many measurements by a few hidden causes, as ability lies behind exam marks. "
        "Each measurement also has noise of its own.",
        pictured="covariances",
    ),
    "bayes-rule": Entry(
        "Probability", "Bayes' rule",
        "Says how far to change your mind when you see new evidence. "
        "If a test comes back positive, it gives the chance that you are ill.",
    ),
    "bayes-filter": Entry(
        "Probability", "Robot Bayes filter",
        "Lets a lost robot work out where it is, with a sensor and wheels that it cannot trust. "
        "It uses Bayes' rule after every move.",
        pictured_at=14,
    ),
}  # fmt: skip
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


def worksheet_of(name: str, seed: Seed) -> "Worksheet":
    if not has_worksheet(name):
        raise InputError(f"{name} has no worksheet. These do: {', '.join(filter(has_worksheet, LESSONS))}.")
    return _part(name, "worksheet").worksheet(seed_number(seed))


def _part(name: str, module: str) -> ModuleType:
    return import_module(_path(name, module))


def _path(name: str, module: str) -> str:
    if name not in LESSONS:
        raise InputError(f"There is no lesson called {name}. The lessons are: {', '.join(LESSONS)}.")
    return f"viz.lessons.{name.replace('-', '_')}.{module}"

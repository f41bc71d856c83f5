"""What can be set in logistic regression."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from algorithms.optimisers import MOMENTUM
from viz.kit.classifier.settings import AutoStandardise, Positive, Ridge
from viz.kit.data.holdout import Holdout
from viz.kit.data.shown_columns import Across, Up
from viz.kit.descent.settings import OPTIMISER, Beta, Decay, Eta, MeanBatchSize
from viz.kit.parameters import Choice, Limit, Number, Numbers, Parameter, Points, RowOrder, starting

MOST_DEGREE = 10


class Weights(Parameter):
    """A list of numbers, or such a list for each class."""

    def check(self, value: Any) -> list[float] | list[list[float]]:
        nested = isinstance(value, list | tuple) and any(isinstance(row, list | tuple) for row in value)
        return (Points if nested else Numbers)(self.label, self.help, name=self.name).check(value)


class Biases(Parameter):
    """A number, or one for each class."""

    def check(self, value: Any) -> float | list[float]:
        if not isinstance(value, list | tuple):
            return Number(self.label, self.help, name=self.name).check(value)
        numbers = Numbers(self.label, self.help, name=self.name).check(value)
        return numbers[0] if len(numbers) == 1 else numbers


@dataclass(frozen=True)
class Settings:
    eta: Eta = None
    plots: Annotated[
        Literal["learning", "weights", "threshold", "accuracy", "loss"],
        Choice(
            "Plots",
            "learning has the sigmoid and the loss; weights adds their length; threshold has the confusion matrix "
            "and the ROC curve; accuracy has the loss, the accuracy and the confusion matrix; loss has only that.",
            effect="view",
        ),
    ] = "learning"
    degree: Annotated[
        int,
        Number(
            "Degree",
            "Above 1, products of the columns, such as x₁² and x₁x₂, get weights too, so the boundary can curve.",
            clears=("w", "b", "eta"),
            low=1,
            high=MOST_DEGREE,
            span=(1, MOST_DEGREE),
        ),
    ] = 1
    ridge: Ridge = 0.0
    threshold: Annotated[
        float,
        Number(
            "Threshold",
            "Class 1 is predicted where p is at least this. It plays no part in learning.",
            effect="carry on",
            low=0.001,
            high=0.999,
            span=(0.01, 0.99),
        ),
    ] = 0.5
    holdout: Holdout = 0.0
    positive: Positive = None
    standardise: AutoStandardise = None
    optimiser: Annotated[str, replace(OPTIMISER, clears=("eta",))] = "plain"
    beta: Beta = MOMENTUM
    batch_size: MeanBatchSize = None
    order: RowOrder = "shuffle"
    decay: Decay = 0.0
    w: Annotated[
        list[Any] | None,
        starting(Weights("Weights w", "The weights to start from, in the data's units. Softmax has a list per class.")),
    ] = None
    b: Annotated[
        float | list[float] | None,
        starting(Biases("Bias b", "The bias to start from, in the data's units. Softmax has one per class.")),
    ] = None
    across: Across = None
    up: Up = None
    limit: Limit = None

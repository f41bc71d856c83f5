"""The learning rate's declaration, and a rate that is safe for any data and optimiser."""

from algorithms.optimisers import MOMENTUM, OPTIMISERS
from viz.engine.numbers import rounded
from viz.kit.parameters import Choice, Number

# Well under the rate that diverges, so that the path is smooth and takes enough steps to watch.
_SHARE_OF_DIVERGING_RATE = 0.15
ADAPTIVE = ("rmsprop", "adam")

ETA = Number(
    "eta", "Learning rate η", "The size of a step. On auto, it follows the data.", None, "carry on", "preset data",
    positive=True, span=(1e-4, 1), log=True,
)  # fmt: skip
OPTIMISER = Choice(
    "optimiser", "Optimiser", "How the gradient is turned into a step.", "plain", options=tuple(OPTIMISERS)
)


def safe_rate(optimiser: str, curvature: float, distance: float, noisy: bool = False) -> float:
    """`curvature` bounds the greatest eigenvalue of XᵀX for a batch; `distance` is how far there is to go."""
    if optimiser in ADAPTIVE:  # their steps are about η long, whatever the gradient
        return rounded((distance or 1.0) / 50)
    damping = 1 - MOMENTUM if noisy and optimiser != "plain" else 1
    return rounded(damping * _SHARE_OF_DIVERGING_RATE / curvature)

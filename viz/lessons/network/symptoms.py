"""What may be wrong with a network that has not learnt: the evidence for each fault, and what might cure it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from viz.engine.endings import Cause, Halt
from viz.engine.history import rows_from
from viz.engine.numbers import counted, rounded, short
from viz.kit.descent.descent import Descent
from viz.lessons.network.settings import Settings
from viz.lessons.network.shape import Shape

USUAL_LIMIT = 5000  # iterations
_CHUNK = 20_000  # rows
_VANISHED = 30  # times smaller in the first layer than in the last
_ROOMY = 16  # units
_OTHER_ATTEMPTS = 2
_STEADY_BATCH = 25


class Suspect(NamedTuple):
    cause: Cause | None
    words: str  # a measurement, or what its trial showed. A cure that works does not prove why the run failed
    cures: Sequence[Mapping[str, Any]]
    plain: bool = False  # its words are seen to be true. Otherwise they stand only if a cure works
    enlarges: bool = False  # its cures can lower the loss just by learning the noise


class Symptoms:
    def __init__(
        self, shape: Shape, settings: Settings, descent: Descent, halt: Halt[Any],
        blame_sizes: Callable[[Integers], Floats],
    ) -> None:  # fmt: skip
        self.shape, self.settings, self.descent, self.halt = shape, settings, descent, halt
        self._blame_sizes = blame_sizes
        done, self._losses = halt.history["iteration"], halt.history["error"]
        self._late = self._losses[rows_from(halt.history, 0.75)]
        self._earlier = self._losses[done <= done[0] + 0.5 * (done[-1] - done[0])]
        # A start by hand would otherwise outlast a cure that needs other first weights.
        self._afresh = {name: None for name in ("weights", "biases") if getattr(settings, name) is not None}

    def suspects(self) -> Iterator[Suspect]:
        """In the order in which their cures are tried."""
        if self.has_gone_uphill():
            yield self._overshoot()
        for look in (self._twins, self._dead_units, self._vanishing):
            yield from look()
        yield from self._rates()
        yield from self._other_networks()

    def has_gone_uphill(self) -> bool:
        ceiling = 1.5 * max(self._losses[0], self.shape.problem.usual_loss)
        return self.halt.status == "diverged" or bool(self._late.max() > ceiling)

    def _slower(self) -> list[dict[str, Any]]:
        eta, usual = self.descent.eta, self.descent.usual_rate
        rates = (usual, usual / 10) if eta > 2 * usual else (eta / 5,)
        return [{"eta": rounded(rate)} for rate in rates]

    def _overshoot(self) -> Suspect:
        grown = f"The loss began at {short(self._losses[0])}, and has been as high as {short(self._losses.max())}. "
        if self.halt.trigger == "overflow":
            grown = ""
        words = f"{grown}With η = {short(self.descent.eta)}, the steps are so long that they overshoot."
        cures = [*self._standardising(), *self._slower(), *([{"ridge": 0.0}] if self.settings.ridge else [])]
        return Suspect("overshoot", words, cures, plain=True)

    def _twins(self) -> Iterator[Suspect]:
        W, b = self.shape.layers.split(self.halt.start.w)
        for layer, width in enumerate(self.shape.hidden, 1):
            own = np.vstack([W[layer - 1], b[layer - 1], W[layer].T])
            if width > 1 and np.allclose(own, own[:, :1], rtol=1e-9, atol=0):
                words = (
                    f"The {width} units of layer {layer} have the same weights, so they take the same blame and make "
                    "the same step. They never part, and do the work of one."
                )
                parted = {**self._afresh, "spread": 1.0}
                cures = [parted, {**parted, "standardise": True}] if self._needs_standardising() else [parted]
                yield Suspect("saddle", words, cures, plain=True)
                return

    def _dead_units(self) -> Iterator[Suspect]:
        if self.settings.activation != "relu" or not self.shape.hidden:
            return
        dead = dead_units(self.shape, self.halt.start.w)
        if count := sum(map(int, map(np.sum, dead))):
            are, give, them = ("is", "it gives", "it") if count == 1 else ("are", "they give", "them")
            words = (
                f"{count} of the {counted(sum(self.shape.hidden), 'ReLU unit')} {are} dead: {give} 0 for "
                f"every training point, so no blame reaches {them}."
            )
            too_bold = self._slower() if self.descent.eta > 2 * self.descent.usual_rate else []
            cures = [*self._standardising(), *too_bold, {**self._afresh, "activation": "tanh"}]
            yield Suspect("local minimum", words, cures, plain=any(layer.all() for layer in dead))

    def _vanishing(self) -> Iterator[Suspect]:
        if len(self.shape.hidden) < 2:
            return
        rows = len(self.shape.problem.training.X)
        first, *_, last = self._blame_sizes(np.linspace(0, rows - 1, min(rows, _CHUNK)).astype(np.intp))
        if 0 < first * _VANISHED < last:
            words = (
                f"The gradients vanish on their way back: the blame in layer 1 is about {rounded(last / first):,.0f} "
                "times smaller than at the output."
            )
            other: dict[str, Any] = {"activation": "relu" if self.settings.activation == "tanh" else "tanh"}
            if self.settings.eta:
                other["eta"] = None
            yield Suspect("slow", words, [other, {**self._afresh, "hidden": self.shape.hidden[:1]}])

    def _rates(self) -> Iterator[Suspect]:
        descent, settings = self.descent, self.settings
        if not (self._afresh or 0.5 <= settings.spread <= 2):
            words = f"The first weights were {short(settings.spread)} times the usual size."
            yield Suspect("slow", words, [{"spread": 1.0}])
        if settings.ridge:
            weaker = [{"ridge": rounded(settings.ridge / 100)}, {"ridge": 0.0}]
            yield Suspect(None, "A weaker ridge did better in a trial.", weaker)
        if (rate := descent.rate_at(self.halt.iterations + 1)) < descent.eta / 2:
            yield Suspect("slow", f"Decay has cut η from {short(descent.eta)} to {short(rate, 2)}.", [{"decay": 0.0}])
        if self._needs_standardising():
            yield Suspect("slow", "The columns are far from 0, or on a scale far from 1.", [{"standardise": True}])
        if self._late.max() > 1.2 * self._late.min() or descent.eta > 2 * descent.usual_rate:
            yield Suspect("overshoot", "Shorter steps did better in a trial.", self._slower())
        if descent.eta < descent.usual_rate / 2:
            yield Suspect("slow", "Longer steps did better in a trial.", [{"eta": descent.usual_rate}])
        if settings.optimiser != "plain":
            yield Suspect(None, "Another optimiser did better in a trial.", [{"optimiser": "plain", "eta": None}])
        # A short run may not yet have left the level stretch on which many begin.
        if self._is_falling() or self.halt.iterations < USUAL_LIMIT:
            longer = {"limit": max(4 * self.halt.iterations, USUAL_LIMIT)}
            yield Suspect("slow", "The loss falls further with more iterations.", [longer])

    def _needs_standardising(self) -> bool:
        return self.shape.problem.badly_scaled and not self.shape.problem.units.standardised

    def _standardising(self) -> list[dict[str, Any]]:
        return [{**self._afresh, "standardise": True}] if self._needs_standardising() else []

    def _is_falling(self) -> bool:
        return bool(self._late.min() < 0.9 * self._earlier.min())

    def _other_networks(self) -> Iterator[Suspect]:
        hidden, attempt = self.shape.hidden, self.settings.attempt
        if not hidden:
            words = "With no hidden layer, its boundaries are straight."
            yield Suspect(None, words, [{**self._afresh, "hidden": [8]}], enlarges=True)
            return
        others = [{**self._afresh, "attempt": attempt + more} for more in range(1, _OTHER_ATTEMPTS + 1)]
        yield Suspect(None, "The same network did better from another start.", others)
        wider = [max(width, min(max(3 * width, 6), _ROOMY)) for width in hidden]
        larger = [wider] if wider != hidden else []
        if len(hidden) == 1:
            larger.append([_ROOMY, _ROOMY])
        words = "A larger network did better in a trial."
        yield Suspect(None, words, [{**self._afresh, "hidden": widths} for widths in larger], enlarges=True)
        if sum(hidden) < 2 * _ROOMY:
            steadier = {"optimiser": "adam", "eta": None, "batch_size": max(self.descent.batch_size, _STEADY_BATCH)}
            words = "Several changes together did better in a trial."
            yield Suspect(None, words, [{**self._afresh, "hidden": [_ROOMY, _ROOMY], **steadier}], enlarges=True)


def dead_units(shape: Shape, w: Floats) -> list[Any]:
    """For each hidden layer, which units give 0 for every training point."""
    X, dead = shape.problem.training.X, [np.ones(width, bool) for width in shape.hidden]
    for first in range(0, len(X), _CHUNK):
        for flags, a in zip(dead, shape.hidden_outputs(w, X[first : first + _CHUNK])[1:], strict=True):
            flags &= ~a.any(axis=0)
    return dead

"""A classifier's probabilities as shades of its classes' colours, and the boundary between them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QImage, QPainter

from algorithms.arrays import Floats
from algorithms.logistic import softmax
from viz.canvas.paint.drawing import draw_segments
from viz.canvas.paint.view import View
from viz.canvas.plot import Mark

_SPACING, _SPACING_OFF_SCREEN = 7, 3  # pixels between samples
_MOST_SAMPLES = 96  # along a side, on screen
_DEEPEST = 0.3  # the opacity of certainty
_HALF_DEEP = 0.15  # the height at which a density has half of that
_FAR = 1e30  # a score beyond this is as good as infinite
_FADED = 0.02
_MOST_WIDE_SEGMENTS = 1200


class _Samples(NamedTuple):
    xs: Floats  # pixels
    ys: Floats
    scores: Floats  # by class, row and column


@dataclass(frozen=True)
class _Blend:
    parts: list[tuple[float, Callable[[Floats], Floats]]]  # each with its weight

    def __call__(self, at: Floats) -> Floats:
        return np.sum([weight * scores(at) for weight, scores in self.parts], axis=0)


class _Scored(Mark):
    """It is sampled over whatever is in view, so it fills the plot at any zoom."""

    scores: Callable[[Floats], Floats]  # for rows of (x, y): the second class's score, or a column for each class
    inks: tuple[str, ...]
    identity: Hashable  # equal for as long as the scores are
    level: float = 0.0  # the score at the boundary between two classes

    def eased_from(self, earlier: Mark, share: float) -> Self:
        if not isinstance(earlier, _Scored) or earlier.inks != self.inks or earlier.identity == self.identity:
            return self
        # An ease can begin in the middle of another, so what has all but faded is dropped.
        old = earlier.scores.parts if isinstance(earlier.scores, _Blend) else [(1.0, earlier.scores)]
        fading = [((1 - share) * weight, scores) for weight, scores in old if (1 - share) * weight > _FADED]
        blend = _Blend([*fading, (1 - sum(weight for weight, _ in fading), self.scores)])
        return replace(self, scores=blend, identity=(self.identity, share))

    def _samples(self, view: View) -> _Samples:
        kept = view.cache("scores")
        if kept.get("of") != (view.identity, self.identity):
            kept.update(of=(view.identity, self.identity), samples=self._sampled(view))
        return kept["samples"]

    def _sampled(self, view: View) -> _Samples:
        (left, right, bottom, top), area = view.ranges, view.area
        spacing = _SPACING_OFF_SCREEN * view.style.scale
        if view.live:
            spacing = max(_SPACING, max(area.width(), area.height()) / _MOST_SAMPLES)
        xs = np.linspace(left, right, round(area.width() / spacing) + 2)
        ys = np.linspace(top, bottom, round(area.height() / spacing) + 2)
        z = self.scores(np.array([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]).T)
        by_class = np.array([np.zeros(len(z)), z]) if z.ndim == 1 else z.T
        return _Samples(
            view.across(xs), view.up(ys), np.nan_to_num(by_class.clip(-_FAR, _FAR)).reshape(-1, len(ys), len(xs))
        )


class Shading(_Scored):
    """Each place has the ink of its likeliest class: clear where two are level, and deepest where one is certain."""

    def boundary(self, **options: Any) -> "Boundary":
        return Boundary(self.scores, self.inks, self.identity, self.level, key=f"{self.key} boundary", **options)

    def paint(self, painter: QPainter, view: View) -> None:
        view.layer(painter, ("shading", self.key), (self.identity, self.alpha), lambda layer: self._draw(layer, view))

    def _depths(self, scores: Floats) -> Floats:
        """Of each ink at each place. They add up to 1 at most."""
        return _leads(scores).clip(min=0)

    def _draw(self, painter: QPainter, view: View) -> None:
        xs, ys, scores = self._samples(view)
        depths = self._depths(scores.reshape(len(scores), -1))
        inks = np.array([(*view.style.colour(ink).getRgb()[:3], 255) for ink in self.inks])
        pixels = (depths.T @ (inks * _DEEPEST * self.alpha)).astype(np.uint8, order="C")
        image = QImage(pixels.data, len(xs), len(ys), QImage.Format.Format_RGBA8888_Premultiplied)
        across, down = (xs[1] - xs[0]) / 2, (ys[1] - ys[0]) / 2  # a sample is the middle of its pixel
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        whole = QRectF(view.area).adjusted(-across, -down, across, down)
        painter.drawImage(whole, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
        painter.restore()


class Density(Shading):
    """Hills in their own inks, deepest where their sum is highest. A score is the log of a height, about 1 at most."""

    def _depths(self, scores: Floats) -> Floats:
        heights = np.exp(scores.clip(-30, 30).astype(np.float32))
        return heights / (heights.sum(axis=0) + _HALF_DEEP)


class Boundary(_Scored):
    """Where the predicted class changes."""

    width: float = 2.2

    def strokes(self, view: View) -> Floats:
        xs, ys, scores = self._samples(view)
        if len(scores) == 2:
            return zero_crossings(xs, ys, scores[1] - self.level)
        # The last class's borders are all some other's too.
        leads = (scores[k] - _best_other(scores, k) for k in range(len(scores) - 1))
        return np.vstack([zero_crossings(xs, ys, lead) for lead in leads])

    def paint(self, painter: QPainter, view: View) -> None:
        def draw(painter: QPainter) -> None:
            segments = self.strokes(view)
            pen = view.style.pen(self.ink, self.width, self.alpha)
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)
            if view.live and len(segments) > _MOST_WIDE_SEGMENTS:
                pen.setWidth(0)
            painter.setPen(pen)
            draw_segments(painter, segments)

        view.layer(painter, ("boundary", self.key), (self.identity, self.level, self.ink, self.width, self.alpha), draw)


def _leads(scores: Floats) -> Floats:
    """How far each class's probability is above the best of the others'."""
    if len(scores) == 2:  # the same, in a fifth of the time
        lead = np.tanh(scores[1].astype(np.float32) / 2)
        return np.array([-lead, lead])
    p = softmax(scores.T).T
    return np.array([own - _best_other(p, k) for k, own in enumerate(p)])


def _best_other(by_class: Floats, k: int) -> Floats:
    return np.delete(by_class, k, axis=0).max(axis=0)


def zero_crossings(xs: Floats, ys: Floats, heights: Floats) -> Floats:
    """The contour at 0 of a grid with a row for each y, by marching squares: rows of (x1, y1, x2, y2)."""
    above = heights > 0
    corners_above = above[:-1, :-1].astype(np.uint8) + above[:-1, 1:] + above[1:, 1:] + above[1:, :-1]
    row, column = np.nonzero(corners_above % 4)
    rows, columns = row[:, None] + (0, 0, 1, 1, 0), column[:, None] + (0, 1, 1, 0, 0)  # round each square
    h, corners = heights[rows, columns], np.stack([xs[columns], ys[rows]], axis=-1)
    # Two or four sides of a square are crossed, so the crossings pair off in order.
    crossed = (h[:, :-1] > 0) != (h[:, 1:] > 0)
    near, far = h[:, :-1][crossed], h[:, 1:][crossed]
    start, end = corners[:, :-1][crossed], corners[:, 1:][crossed]
    return (start + (near / (near - far))[:, None] * (end - start)).reshape(-1, 4)

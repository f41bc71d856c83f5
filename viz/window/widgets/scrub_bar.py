"""The slider over a run's steps. It gives each tenfold of a long run the same length."""

import math
from collections.abc import Sequence

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, QSize, Qt
from PyQt6.QtGui import QFontMetricsF, QPainter, QPolygonF

from viz.canvas.style import MUTED, TEXT
from viz.engine.ensemble import Extent
from viz.window import theme
from viz.window.widgets.slider import Slider

_LONGEST = 2**31 - 1  # steps that a slider can count
_LONGEST_EVEN = 30  # iterations
_FIRST_ITERATION = 0.35  # its length, as a share of a tenfold's
_HEIGHT, _MIDDLE = 42, 17


class ScrubBar(Slider):
    """Its value is a step, and its scale is in iterations."""

    def __init__(self) -> None:
        super().__init__("Position in the run", 0, thickness=6)
        self.flags: Sequence[float] = ()
        self._span = 1  # the iterations that the whole bar stands for
        self._iterations, self._steps = np.array([[0, 1], [0, 1]])
        self.setToolTip("Drag to any step. The numbers are iterations, and orange marks are your changes.")

    def show_extent(self, extent: Extent) -> None:
        """Until the end is known, the scale stays as it is or, once outgrown, makes room for all that may come."""
        self.set_marks(extent.edits)
        if self.isSliderDown():
            return
        self._iterations, self._steps = np.transpose(extent.landmarks)
        known = extent.landmarks[-1][0]
        if extent.complete:
            self._span = known
        elif known > self._span:
            self._span = 10 ** math.ceil(math.log10(max(extent.limit, known)))
        self.setMaximum(min(extent.steps, _LONGEST))
        self.setPageStep(max(1, self.maximum() // 10))
        self.setValue(min(extent.step, _LONGEST))
        self.update()

    def would_barely_move(self, extent: Extent) -> bool:
        """Whether it would look the same to within a pixel, as it does for many frames far into a run."""
        iterations, steps = np.transpose(extent.landmarks)
        if extent.complete or iterations[-1] > self._span or extent.edits != self._marks:
            return False
        counts = np.interp((extent.step, extent.steps), steps, iterations).tolist()
        return all(
            abs(self.x_of(self._share_of_iterations(count)) - self.x_of(self.share_of(shown))) < 1
            for count, shown in zip(counts, (self.value(), self.maximum()), strict=True)
        )

    def set_flags(self, steps: Sequence[float]) -> None:
        """Small pointers above the bar."""
        if steps != self.flags:
            self.flags = steps
            self.update()

    def share_of(self, value: float) -> float:
        return self._share_of_iterations(float(np.interp(value, self._steps, self._iterations)))

    def value_at(self, share: float) -> float:
        iterations = share * self._span
        if self._span > _LONGEST_EVEN:
            tenfolds = min(share, 1) * _length(self._span) - _FIRST_ITERATION
            iterations = 10**tenfolds if tenfolds > 0 else 1 + tenfolds / _FIRST_ITERATION
        return float(np.interp(iterations, self._iterations, self._steps))

    def _share_of_iterations(self, iterations: float) -> float:
        if self._span <= _LONGEST_EVEN:
            return iterations / self._span
        return _length(iterations) / _length(self._span)

    def ticks(self) -> dict[int, float]:
        """Each tick's count of iterations, and its place."""
        counts: Sequence[int] = [10**power for power in range(len(str(self._span)))]
        if self._span <= 10:
            counts = range(1, self._span + 1)
        elif self._span <= _LONGEST_EVEN:
            counts = [1, *range(5, self._span + 1, 5)]
        return {count: self.x_of(self._share_of_iterations(count)) for count in counts}

    def middle(self) -> float:
        return (self.height() - _HEIGHT) // 2 + _MIDDLE

    def sizeHint(self) -> QSize:
        return QSize(90, _HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, _HEIGHT)

    def paint_marks(self, painter: QPainter) -> None:
        style, y = theme.current(), self.middle()
        painter.setBrush(style.colour(TEXT))
        for x in self.places_apart(self.flags, 9):
            painter.drawPolygon(QPolygonF([QPointF(x, y - 9), QPointF(x - 4, y - 16), QPointF(x + 4, y - 16)]))
        painter.setFont(style.font(11))
        painter.setPen(style.colour(MUTED))
        metrics, taken = QFontMetricsF(painter.font()), -math.inf
        for count, x in self.ticks().items():
            painter.fillRect(QRectF(round(x), y + 6, 1, 4), style.colour(MUTED))
            text = f"{count:,}"
            width = metrics.horizontalAdvance(text) + 2
            box = QRectF(min(x + 0.5 - width / 2, self.width() - width), y + 10, width, 15)
            if box.left() > taken + 4:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
                taken = box.right()
        super().paint_marks(painter)


def _length(iterations: float) -> float:
    """In tenfolds."""
    return _FIRST_ITERATION + math.log10(iterations) if iterations > 1 else _FIRST_ITERATION * iterations

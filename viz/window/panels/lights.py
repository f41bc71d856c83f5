"""What a place on one plot singles out on the others: while it is pointed at, or from one click to the next."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PyQt6.QtCore import QObject, pyqtSignal

from viz.canvas.plot import Mark, Plot
from viz.canvas.widget.canvas import PlotCanvas


class _Spot(NamedTuple):
    plot: str
    x: float
    y: float


class Lights(QObject):
    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self._pointed: _Spot | None = None
        self._clicked: _Spot | None = None

    def watch(self, canvas: PlotCanvas) -> None:
        key = canvas.plot.key
        canvas.place_hovered.connect(lambda place: self._point(_Spot(key, *place) if place else None))
        canvas.place_clicked.connect(lambda x, y: self._click(_Spot(key, x, y)))

    def marks(self, plots: Sequence[Plot]) -> Mapping[str, Sequence[Mark]]:
        """For each plot's key. A compared run lights its own copies."""
        spot = self._pointed or self._clicked
        source = next((plot for plot in plots if spot and plot.key == spot.plot), None)
        if not (spot and source and source.lights):
            self._pointed = self._clicked = None
            return {}
        run = source.key.removeprefix(source.shared_key)
        return {key + run: marks for key, marks in source.lights(spot.x, spot.y).items()}

    def _point(self, spot: _Spot | None) -> None:
        self._pointed = spot
        self.changed.emit()

    def _click(self, spot: _Spot) -> None:
        """A second click on the same cell lets it go."""
        cell = _Spot(spot.plot, round(spot.x), round(spot.y))
        self._clicked = None if cell == self._clicked else cell
        self.changed.emit()

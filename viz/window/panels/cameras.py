"""Which plots are in 3-D, and from where they are seen. It outlasts their canvases, and compared runs share it."""

from collections.abc import Mapping

from PyQt6.QtCore import QObject, pyqtSignal

from viz.canvas.marks.ground import can_tilt
from viz.canvas.plot import Camera
from viz.canvas.widget.canvas import PlotCanvas
from viz.canvas.widget.space_canvas import SpaceCanvas
from viz.engine.setup import Setup
from viz.files.demos import Angles
from viz.runs.presets import Preset, presets_of


class Cameras(QObject):
    changed = pyqtSignal()  # whether any plot is in 3-D, or could be

    def __init__(self, canvases: Mapping[str, PlotCanvas]) -> None:
        super().__init__()
        self.angles: dict[str, Angles | None] = {}  # as in a DemoView
        self._canvases = canvases
        self._lesson = ""
        self._preset: Preset | None = None

    def _all(self) -> list[SpaceCanvas]:
        return [canvas for canvas in self._canvases.values() if isinstance(canvas, SpaceCanvas)]

    def tiltable(self) -> list[SpaceCanvas]:
        return [canvas for canvas in self._all() if can_tilt(canvas.plot)]

    def turnable(self) -> list[SpaceCanvas]:
        return [canvas for canvas in self._all() if canvas.in_space]

    def watch(self, canvas: SpaceCanvas) -> None:
        canvas.aimed.connect(self._on_aimed)

    def set(self, angles: Mapping[str, Angles | None], eased: bool = False) -> None:
        self.angles = dict(angles)
        self.apply(eased)

    def follow(self, setup: Setup) -> None:
        """Another lesson starts flat. A preset's tilt lasts until the next preset; the user's own stays."""
        if setup.lesson != self._lesson:
            self._lesson, self._preset = setup.lesson, None
            self.set({})
        preset = presets_of(setup.lesson).get(setup.preset or "")
        if preset and preset is not self._preset:
            asked, self._preset = self._preset.cameras if self._preset else {}, preset
            own = {key: angles for key, angles in self.angles.items() if key not in asked}
            self.set({**own, **preset.cameras})

    def apply(self, eased: bool = False) -> None:
        for canvas in self._all():
            key = canvas.plot.shared_key
            angles = self.angles.get(key)
            canvas.aim(key in self.angles, Camera(*angles) if angles else None, eased and canvas.easing)
        self.changed.emit()

    def switch(self) -> None:
        for canvas in self.tiltable()[:1]:
            canvas.switch(canvas.easing)

    def turn_by(self, round_by: float, up_by: float) -> None:
        for canvas in sorted(self.turnable(), key=SpaceCanvas.isHidden)[:1]:
            canvas.turn_by(round_by, up_by, canvas.easing)

    def _on_aimed(self) -> None:
        aimed = self.sender()
        assert isinstance(aimed, SpaceCanvas)
        key = aimed.plot.shared_key
        switched = can_tilt(aimed.plot) and aimed.tilted != (key in self.angles)
        self.angles.pop(key, None)
        if aimed.in_space:
            self.angles[key] = aimed.camera
        for canvas in self._all():
            if canvas.plot.shared_key == key:
                canvas.aim(aimed.tilted, aimed.camera, switched and canvas.easing)
        if switched:
            self.changed.emit()

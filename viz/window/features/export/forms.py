"""The choices that come before a film or a worksheet."""

from collections.abc import Callable

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QComboBox, QDialog, QFormLayout, QSpinBox, QWidget

from viz.export.film import MOST_FRAMES, Cut
from viz.export.formats import FILM_SIZE, Size
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import column, row

_LARGEST = 2**31 - 1
_MOST_SHEETS = 500
_PACES = {"To suit the length": None, "1 frame a second": 1} | {f"{n} frames a second": n for n in (2, 5, 10)}
_SIZES = Size(854, 480), Size(1024, 768), FILM_SIZE, Size(1920, 1080), Size(3840, 2160)


class _Form(QDialog):
    def __init__(self, parent: QWidget, title: str, note: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fields, self.problem = QFormLayout(), label(kind="warning")
        self.fields.setHorizontalSpacing(16)
        self.proceed = button("Export…", self.accept)
        self.proceed.setDefault(True)
        buttons = row(self.problem, None, button("Cancel", self.reject), self.proceed)
        self.setLayout(column(self.fields, label(note, "muted", wrap=True), buttons, spacing=14, margins=(18,) * 4))
        self.setMinimumWidth(440)


def _spin(name: str, low: int, high: int, value: int, lowest: str = "") -> QSpinBox:
    """`lowest` is shown in place of the least value."""
    spin = QSpinBox()
    spin.setAccessibleName(name)
    spin.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    spin.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    spin.setRange(low, high)
    spin.setValue(min(value, high))
    spin.setSpecialValueText(lowest)
    return spin


def _choice(name: str, texts: list[str], current: int) -> QComboBox:
    combo = Combo(name, lambda _: None)
    combo.offer([(text, place) for place, text in enumerate(texts)], current)
    return combo


class FilmForm(_Form):
    def __init__(self, parent: QWidget, here: int, chosen: Callable[[Cut, Size], object]) -> None:
        note = "Each frame of the film shows one step. If the run has too many, some are skipped: few at first, and more later."
        super().__init__(parent, "Export film", note)
        self.first = _spin("From iteration", 0, _LARGEST, 0, "the start")
        self.last = _spin("To iteration", 0, _LARGEST, 0, "the end")
        self.frames = _spin("Longest, in frames", 2, 10_000, MOST_FRAMES)
        self.pace = _choice("Pace", list(_PACES), 0)
        self.dimensions = _choice("Size", ["{} × {}".format(*size) for size in _SIZES], _SIZES.index(FILM_SIZE))
        for spin in (self.first, self.last):
            line = row(spin)
            line.setStretch(0, 1)
            if here:
                link = button(f"Here ({here:,})", lambda spin=spin: spin.setValue(here), "link")  # type: ignore[misc]
                link.setAutoDefault(False)
                line.addWidget(link)
            self.fields.addRow(spin.accessibleName(), line)
            spin.valueChanged.connect(self._check)
        for widget in (self.frames, self.pace, self.dimensions):
            self.fields.addRow(widget.accessibleName(), widget)
        self.first.setFocus()
        self.first.selectAll()
        self.accepted.connect(lambda: chosen(self._cut(), _SIZES[self.dimensions.currentIndex()]))

    def _cut(self) -> Cut:
        return Cut(self.first.value(), self.last.value() or None, self.frames.value(), _PACES[self.pace.currentText()])

    def _check(self) -> None:
        backwards = 0 < self.last.value() <= self.first.value()
        self.problem.setText("It must end after it starts." if backwards else "")
        self.proceed.setEnabled(not backwards)


class WorksheetForm(_Form):
    def __init__(self, parent: QWidget, chosen: Callable[[range], object]) -> None:
        note = "Each sheet number has its own small data set. All of the question pages come before the answers."
        super().__init__(parent, "Export worksheet", note)
        self.first = _spin("First sheet number", 0, _LARGEST - _MOST_SHEETS, 1)
        self.count = _spin("Number of sheets", 1, _MOST_SHEETS, 1)
        for spin in (self.first, self.count):
            self.fields.addRow(spin.accessibleName(), spin)
        self.count.setFocus()
        self.count.selectAll()
        self.accepted.connect(lambda: chosen(range(self.first.value(), self.first.value() + self.count.value())))

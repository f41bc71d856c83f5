"""The choices that come before a film, a worksheet or a report."""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QGridLayout, QLineEdit, QSpinBox, QWidget

from viz.export.film import MOST_FRAMES, Cut
from viz.export.formats import FILM_SIZE, Size
from viz.runs.standing import Standing
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import Snug, column, panel, row

_LARGEST = 2**31 - 1
_MOST_SHEETS = 500
_LONGEST_NAME, _TALLEST_LIST = 100, 300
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
        note = "A frame shows one step. If the run has too many, some are skipped: few at first, and more later."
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


class ReportForm(_Form):
    def __init__(
        self, parent: QWidget, student: str, begun: Sequence[Standing], chosen: Callable[[str, list[Standing]], object]
    ) -> None:
        note = "One PDF, with your answers, the plots and their settings, and your code with its check."
        super().__init__(parent, "Export my lab report", note)
        self._begun, self.student = begun, QLineEdit(student)
        self.student.setAccessibleName("Your name")
        self.student.setMaxLength(_LONGEST_NAME)
        self.student.textChanged.connect(self._check)
        self.parts = [QCheckBox(standing.title.replace("&", "&&")) for standing in begun]
        grid = QGridLayout()
        for place, (box, standing) in enumerate(zip(self.parts, begun, strict=True)):
            box.setChecked(True)
            box.toggled.connect(self._check)
            grid.addWidget(box, place, 0)
            grid.addWidget(label(" · ".join(standing.parts()), "muted"), place, 1)
        listed = Snug(panel(grid))
        listed.setMinimumWidth(grid.sizeHint().width() + 10)
        listed.setFixedHeight(min(grid.sizeHint().height(), _TALLEST_LIST))
        self.fields.addRow("Your name", self.student)
        self.fields.addRow("What to hand in", listed)
        self.student.setFocus()
        self.accepted.connect(lambda: chosen(self.student.text().strip(), self._ticked()))
        self._check()

    def _ticked(self) -> list[Standing]:
        return [standing for standing, box in zip(self._begun, self.parts, strict=True) if box.isChecked()]

    def _check(self) -> None:
        self.problem.setText("" if self._ticked() else "Tick at least one.")
        self.proceed.setEnabled(bool(self.student.text().strip() and self._ticked()))

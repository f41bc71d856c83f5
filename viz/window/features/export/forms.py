"""The choices that come before a film, a worksheet or a report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from PyQt6.QtCore import QObject, QSignalBlocker, Qt, pyqtSignal
from PyQt6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from viz.engine.errors import InputError
from viz.export.class_list import MOST_SHEETS, class_list, numbered_from
from viz.export.drawing import Look
from viz.export.film import MOST_FRAMES, Cut
from viz.export.formats import LARGEST, SMALLEST, Size
from viz.runs.standing import Standing
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import Snug, column, panel, row

_LAST_ITERATION = 2**31 - 1
_LONGEST_NAME, _TALLEST_LIST, _SIDE_WIDTH = 100, 300, 64
_PACES = {"To suit the length": None, "1 frame a second": 1} | {f"{n} frames a second": n for n in (2, 5, 10)}
_SIZES = {
    Size(854, 480): "Small", Size(1024, 768): "4:3 slide", Size(1280, 720): "Wide slide", Size(1920, 1080): "Full HD",
    Size(960, 1080): "Half a slide", Size(1080, 1080): "Square", Size(3840, 2160): "4K",
}  # fmt: skip


class Form(QDialog):
    def __init__(self, parent: QWidget, title: str, note: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fields, self.problem = QFormLayout(), label(kind="warning")
        self.fields.setHorizontalSpacing(16)
        self.proceed = button("Export…", self.accept)
        self.proceed.setDefault(True)
        buttons = self.buttons = row(self.problem, None, button("Cancel", self.reject), self.proceed)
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


class Framing(QObject):
    """A form's rows for what a picture or a film shows, and its size."""

    changed = pyqtSignal()

    def __init__(self, form: Form, plots: Mapping[str, str], look: Look) -> None:
        """`plots` has the title of each key."""
        super().__init__(form)
        self._look, self._keys = look, ["", *plots]
        self.subject = _choice("Show", ["The whole page", *plots.values()], self._keys.index(look.plot))
        self.dimensions = _choice("Size", list(_SIZES.values()), 0)
        self.dimensions.setMinimumContentsLength(max(map(len, _SIZES.values())))
        self.dimensions.setPlaceholderText("Your own")
        self.sides = [_spin(*each) for each in zip(("Width", "Height"), SMALLEST, LARGEST, look.size, strict=True)]
        line = row(self.dimensions, self.sides[0], label("×"), self.sides[1], label("pixels", "muted"))
        line.setStretch(0, 1)
        form.fields.addRow("Show", self.subject)
        form.fields.addRow("Size", line)
        self._on_sides()
        self.subject.currentIndexChanged.connect(self.changed)
        self.dimensions.currentIndexChanged.connect(self._on_named)
        for side in self.sides:
            side.setMinimumWidth(_SIDE_WIDTH)
            side.valueChanged.connect(self._on_sides)

    def look(self) -> Look:
        size = Size(*(side.value() for side in self.sides))
        return replace(self._look, size=size, plot=self._keys[self.subject.currentIndex()])

    def _on_named(self, place: int) -> None:
        for side, pixels in zip(self.sides, list(_SIZES)[place], strict=True):
            with QSignalBlocker(side):
                side.setValue(pixels)
        self.changed.emit()

    def _on_sides(self) -> None:
        size = self.look().size
        with QSignalBlocker(self.dimensions):
            self.dimensions.setCurrentIndex(list(_SIZES).index(size) if size in _SIZES else -1)
        self.changed.emit()


class FilmForm(Form):
    def __init__(
        self, parent: QWidget, here: int, plots: Mapping[str, str], look: Look, chosen: Callable[[Cut, Look], object]
    ) -> None:
        note = "A frame shows one step. If the run has too many, some are skipped: few at first, and more later."
        super().__init__(parent, "Export film", note)
        self.framing = Framing(self, plots, look)
        self.first = _spin("From iteration", 0, _LAST_ITERATION, 0, "the start")
        self.last = _spin("To iteration", 0, _LAST_ITERATION, 0, "the end")
        self.frames = _spin("Longest, in frames", 2, 10_000, MOST_FRAMES)
        self.pace = _choice("Pace", list(_PACES), 0)
        for spin in (self.first, self.last):
            line = row(spin)
            line.setStretch(0, 1)
            if here:
                link = button(f"Here ({here:,})", lambda spin=spin: spin.setValue(here), "link")  # type: ignore[misc]
                link.setAutoDefault(False)
                line.addWidget(link)
            self.fields.addRow(spin.accessibleName(), line)
            spin.valueChanged.connect(self._check)
        for widget in (self.frames, self.pace):
            self.fields.addRow(widget.accessibleName(), widget)
        self.first.setFocus()
        self.first.selectAll()
        self.accepted.connect(lambda: chosen(self._cut(), self.framing.look()))

    def _cut(self) -> Cut:
        return Cut(self.first.value(), self.last.value() or None, self.frames.value(), _PACES[self.pace.currentText()])

    def _check(self) -> None:
        backwards = 0 < self.last.value() <= self.first.value()
        self.problem.setText("It must end after it starts." if backwards else "")
        self.proceed.setEnabled(not backwards)


class WorksheetForm(Form):
    def __init__(self, parent: QWidget, chosen: Callable[[list[str]], object]) -> None:
        note = (
            "Each number has its own small data set. One sheet has its answers on page 2. "
            "Several have theirs in a second file, which begins with a marking key."
        )
        super().__init__(parent, "Export worksheet", note)
        self.first, self.students = QLineEdit("1"), QPlainTextEdit()
        self.count = _spin("Number of sheets", 1, MOST_SHEETS, 1)
        self.first.setAccessibleName("First sheet number")
        self.students.setAccessibleName("Or student numbers")
        self.students.setPlaceholderText("Paste a class list, for a sheet each. Names are left out")
        self.students.setTabChangesFocus(True)
        self.students.setFixedHeight(76)
        for widget in (self.first, self.count, self.students):
            self.fields.addRow(widget.accessibleName(), widget)
        self.problem = label(kind="warning", wrap=True)
        self.fields.addRow(self.problem)
        self.first.textChanged.connect(self._check)
        self.count.valueChanged.connect(self._check)
        self.students.textChanged.connect(self._check)
        self.count.setFocus()
        self.count.selectAll()
        self.accepted.connect(lambda: chosen(self._seeds()))

    def _listed(self) -> str:
        return self.students.toPlainText().strip()

    def _seeds(self) -> list[str]:
        return class_list(self._listed()) if self._listed() else numbered_from(self.first.text(), self.count.value())

    def _check(self) -> None:
        for widget in (self.first, self.count):
            widget.setEnabled(not self._listed())
        try:
            numbers, problem = self._seeds(), ""
        except InputError as error:
            numbers, problem = [], str(error)
        self.problem.setText(problem)
        self.proceed.setText(f"Export {len(numbers)} sheets…" if len(numbers) > 1 else "Export…")
        self.proceed.setEnabled(not self.problem.text())


class ReportForm(Form):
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

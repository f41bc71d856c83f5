"""What the import and typing dialogs share: a plot of the points, why they cannot run, and the buttons."""

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QBoxLayout, QDialog, QWidget

from viz.files.tables import Table
from viz.window.features.data_import.fitting import Fit
from viz.window.features.data_import.plot_preview import PlotPreview
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, row

_LONGEST_MESSAGE = 420


class DataDialog(QDialog):
    chosen = pyqtSignal(object, object)  # the Table, and the Dataset chosen from it

    def __init__(self, window: QWidget, title: str, accept: str) -> None:
        super().__init__(window)
        self._ready: tuple[Table, Fit] | None = None
        self.setWindowTitle(title)
        self.preview = PlotPreview()
        self.summary, self.problem = label(kind="strong", wrap=True), label(kind="warning", wrap=True)
        self.use, self.cancel = button(accept, self.accept), button("Cancel", self.reject)
        self.cancel.setAutoDefault(False)
        self.use.setDefault(True)
        styled(self.use, "primary")  # so that it is measured in the bold type that it is drawn in

    def lay_out(self, top: QBoxLayout, middle: QBoxLayout, width: int, height: int) -> None:
        words = column(self.summary, self.problem, spacing=2)
        # Room for a message is always there, so that nothing moves when one comes.
        self.problem.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        foot = row(words, self.cancel, self.use)
        foot.setStretchFactor(words, 1)
        layout = column(top, middle, foot, spacing=10, margins=(16, 14, 16, 10))
        layout.setStretchFactor(middle, 1)
        self.setLayout(layout)
        room = self.parentWidget()
        assert room is not None
        self.resize(min(width, room.width() - 40), min(height, room.height() - 40))

    def show_fit(self, table: Table, found: Fit) -> None:
        self._ready = None if found.problem or found.data is None else (table, found)
        self.preview.show_data(found.data)
        self.use.setEnabled(self._ready is not None)
        self.show_problem(found.problem)

    def show_problem(self, text: str) -> None:
        self.problem.setText(text if len(text) < _LONGEST_MESSAGE else text[:_LONGEST_MESSAGE] + "…")

    def withhold(self) -> None:
        """What is on show no longer matches what was asked for."""
        self._ready = None
        self.use.setEnabled(False)

    def accept(self) -> None:
        if self._ready:
            table, found = self._ready
            super().accept()
            self.chosen.emit(table, found.data)

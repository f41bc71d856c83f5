"""What the student's code prints."""

from collections import deque

from PyQt6.QtCore import QTimer, pyqtSignal
from PyQt6.QtWidgets import QFrame, QPlainTextEdit

from viz.canvas.fonts import code_font
from viz.student.messages import Job
from viz.student.recording import Console

_MOST_LINES, _LONGEST_LINE = 2000, 400


class Output(QPlainTextEdit):
    """Hidden until there is something to show. The text comes from other threads, and is shown in batches."""

    news = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.console, self._text = _Collector(self), ""
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._catch_up)
        self.news.connect(self._on_news)
        self.setAccessibleName("What your code printed")
        self.setReadOnly(True)
        self.setFont(code_font())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 14)
        self.setStyleSheet("QPlainTextEdit { background: palette(window); border-radius: 7px; }")
        self.hide()

    def forget(self) -> None:
        self.console.waiting.append(None)
        self._catch_up()

    def _on_news(self) -> None:
        self._timer.start(80)

    def _catch_up(self) -> None:
        """The view stays at the top, since the first steps are the ones that get checked by hand."""
        self.console.told, waiting = False, self.console.waiting
        parts = [self._text]
        while waiting:
            if (text := waiting.popleft()) is None:
                parts.clear()
            else:
                parts.append(text)
        self._text = "".join(parts)
        lines = [line[:_LONGEST_LINE] + "…" if len(line) > _LONGEST_LINE else line for line in self._text.splitlines()]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 20 : -20] = ["…"]
        if (shown := "\n".join(lines)) != self.toPlainText() and (bar := self.verticalScrollBar()):
            top = bar.value()
            self.setPlainText(shown)
            bar.setValue(top)
        self.setVisible(bool(lines))


class _Collector(Console):
    def __init__(self, output: Output) -> None:
        self.waiting: deque[str | None] = deque()  # None clears the output
        self.told = False
        self.job: Job | None = None  # the latest to begin
        self._output = output

    def began(self, job: Job) -> None:
        self.job = job
        if not job.recipe.edits:
            self._add(None)

    def printed(self, text: str) -> None:
        self._add(text)

    def _add(self, text: str | None) -> None:
        self.waiting.append(text)
        if not self.told:
            self.told = True
            self._output.news.emit()

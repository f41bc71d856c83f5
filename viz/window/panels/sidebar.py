"""The list of lessons."""

from PyQt6.QtCore import QSize, Qt, pyqtSignal
from PyQt6.QtGui import QFocusEvent, QMouseEvent
from PyQt6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from viz.lessons.registry import LESSONS
from viz.window import theme
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, row


class _Lessons(QListWidget):
    """The lit lesson is the open one, except while the keys are choosing another."""

    open: QListWidgetItem | None = None

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and not event.buttons():
            super().mouseMoveEvent(event)

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        super().focusOutEvent(event)
        self.setCurrentItem(self.open)


class Sidebar(QFrame):
    chosen = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self.lessons = styled(_Lessons(), "lessons")
        self.lessons.setAccessibleName("Lessons")
        self.lessons.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.lessons.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items: dict[str, QListWidgetItem] = {}
        groups = dict.fromkeys(entry.group for entry in LESSONS.values())
        for group in groups:
            heading = self._add(group.upper(), 34)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme.current().font(11, bold=True))
            heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
            self.items |= {name: self._add(entry.title, 29) for name, entry in LESSONS.items() if entry.group == group}
        brand = row(label("steplab", "brand"), margins=(10, 0, 0, 0))
        styled(self, "sidebar").setLayout(column(brand, self.lessons, spacing=2, margins=(6, 14, 6, 12)))
        self.setFixedWidth(max(178, self.lessons.fontMetrics().horizontalAdvance("Principal components") + 50))
        self.lessons.itemPressed.connect(self._on_item)
        self.lessons.itemActivated.connect(self._on_item)

    def show_lesson(self, name: str) -> None:
        self.lessons.open = self.items[name]
        self.lessons.setCurrentItem(self.lessons.open)

    def _add(self, text: str, height: int) -> QListWidgetItem:
        item = QListWidgetItem(text, self.lessons)
        item.setSizeHint(QSize(0, height))
        return item

    def _on_item(self, item: QListWidgetItem) -> None:
        for name, known in self.items.items():
            if known is item:
                self.chosen.emit(name)

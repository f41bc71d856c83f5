"""The lecturer's own screen: the notes, what comes next, the clock, the demos and the settings."""

from html import escape

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtGui import QCloseEvent, QResizeEvent
from PyQt6.QtWidgets import QBoxLayout, QLabel, QListWidget, QListWidgetItem, QPushButton, QSizePolicy, QWidget

from viz.kit.working.questions import MultipleChoice
from viz.lessons.registry import LESSONS
from viz.runs.asking import Posed, posed_to_class
from viz.window.context import Context
from viz.window.features.presentation import key_of
from viz.window.features.presentation.clicker import Clicker
from viz.window.features.presentation.clock import Clock, Stopwatch
from viz.window.features.presentation.narration import heading_of
from viz.window.features.presentation.notes import Notes, notes_of
from viz.window.features.presentation.preview import Preview
from viz.window.keys import key_name
from viz.window.layout import Lodgings
from viz.window.panels.prediction import Prediction
from viz.window.widgets.buttons import button
from viz.window.widgets.focus import tab_on
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, panel, row, scrolling

_LATER = Qt.ConnectionType.QueuedConnection
_CARD = 14, 10, 14, 12
_HEIGHT_FOR_USUAL_TYPE = 768


class PresenterView(QWidget):
    """The window's own settings, transport and messages move here, so that there is only one of each."""

    def __init__(self, context: Context, clicker: Clicker, stopwatch: Stopwatch) -> None:
        super().__init__(context.window, Qt.WindowType.Window)
        self._context, self._playlist, self._clicker = context, context.playlist, clicker
        self._notes: Notes | None = None
        self.notes_hidden = self._blank = False
        self._covered = True  # until the lecturer says that this screen is theirs
        self.setWindowTitle("Presenter view – steplab")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.lodgings = Lodgings(strip=column(spacing=6), more=column(), tray=column(), transport=column())
        self.clock, self.preview = Clock(stopwatch), Preview(context.window, context.player)
        self._cards = panel(self._make_cards())
        desk = column(self._make_top(), self._cards, self.lodgings.strip, spacing=10, margins=(16, 10, 16, 10))
        desk.setStretchFactor(self._cards, 1)
        whole = column(desk, self.lodgings.transport, spacing=0)
        whole.setStretchFactor(desk, 1)
        self.setLayout(whole)
        self.setMinimumSize(640, 480)
        self._playlist.changed.connect(self.show_lecture)
        clicker.changed.connect(self.show_step)
        context.prediction.changed.connect(self._show_question)

    def _make_top(self) -> QWidget:
        self.title, self.place = label(kind="title"), label(kind="about")
        for line in (self.title, self.place):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.buttons = {
            name: self._button(text, name)
            for name, text in (("blank", "Blank"), ("swap", "Swap screens"), ("keys", "Keys"))
        }
        self.buttons["blank"].setCheckable(True)
        self.buttons["leave"] = button("Leave", self._context.modes.stop_presenting, tip=f"Leave ({key_name('Esc')})")
        top = row(column(self.title, self.place, spacing=1), self.clock, row(*self.buttons.values(), spacing=6))
        top.setSpacing(24)
        top.setStretch(0, 1)
        return panel(top)

    def _button(self, text: str, name: str) -> QPushButton:
        action = self._context.menus.actions[f"presenting: {name}"]
        return button(text, action.trigger, tip=f"{action.text()} ({key_of(name)})")

    def _make_cards(self) -> QBoxLayout:
        self.next = label(kind="next", wrap=True)
        self.back, self.on = self._button("‹ Back", "back"), styled(self._button("Next ›", "on"), "primary")
        words = column(label("Next press", "heading"), self.next, spacing=2)
        coming = row(words, self.back, self.on, spacing=6, margins=_CARD)
        coming.setStretch(0, 1)
        self.question, self.answer = label(kind="question", wrap=True), label(kind="answer", wrap=True)
        asked = panel(column(label("Question", "heading"), self.question, self.answer, None, spacing=4))
        self._asked = panel(column(scrolling(asked), margins=_CARD), "card")
        left = column(self.preview, panel(coming, "callout"), self._asked, spacing=10)
        left.addStretch(0)
        left.setStretchFactor(self._asked, 1)

        self.stop_heading, self.demo_heading = label(kind="heading"), label("This demo", "heading")
        self.stop_note, self.demo_note = label(kind="stop note", wrap=True), label(kind="demo note", wrap=True)
        self.no_note = label(kind="about", wrap=True)
        self._cover = self._make_cover()
        notes = self._cover, self.stop_heading, self.stop_note, self.demo_heading, self.demo_note, self.no_note
        self._scroll = scrolling(panel(column(*notes, None, spacing=6)), "Your notes")
        middle = column(panel(column(self._scroll, margins=(18, 14, 10, 12)), "notes"), self.lodgings.tray, spacing=10)
        middle.setStretch(0, 1)

        self._no_demos = label("No lecture is open.", "about", wrap=True)
        self._no_demos.setMargin(8)
        self.demos = styled(QListWidget(), "lessons")
        self.demos.setAccessibleName("Demos")
        self.demos.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys are the clicker's
        self.demos.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.demos.itemClicked.connect(self._jump)
        if bar := self.demos.verticalScrollBar():  # More takes some of its height
            bar.rangeChanged.connect(lambda: self.demos.scrollTo(self.demos.currentIndex()), _LATER)
        self._list = panel(column(self._no_demos, self.demos, margins=(6, 6, 4, 6)), "card")
        self.demos.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.demos.setMinimumHeight(56)
        right = column(self._list, self.lodgings.more, spacing=10)
        right.setStretch(0, 1)
        self._right = panel(right)
        cards = row(left, middle, self._right, spacing=10)
        cards.setStretch(0, 1)
        cards.setStretch(1, 1)
        return cards

    def _make_cover(self) -> QWidget:
        self.uncover = styled(self._button(f"Yes, show my notes ({key_of('note')})", "note"), "primary")
        swap = self._button(f"No, swap the screens ({key_of('swap')})", "swap")
        why = "Your notes and answers are covered until you say so. A yes is remembered for this pair of screens."
        words = label("Is this screen for your eyes only?", "title", wrap=True), label(why, "about", wrap=True)
        return panel(column(*words, row(self.uncover, None), row(swap, None), spacing=10))

    # The window

    def event(self, event: QEvent | None) -> bool:
        if event is None or event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with self._context.player.drawing:
            return super().event(event)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """What is read from a step away grows with the screen."""
        scale = max(self.height() / _HEIGHT_FOR_USUAL_TYPE, 1.0)
        sizes = {self.stop_note: 22, self.demo_note: 18, self.next: 18, self.question: 15, self.answer: 15}
        for words, size in sizes.items():
            words.setStyleSheet(f"font-size: {round(size * scale)}px")
        self._asked.setMinimumHeight(self.height() // 5)  # the preview gives way to it
        self._right.setFixedWidth(max(round(0.22 * self.width()), 290))

    def focusNextPrevChild(self, next: bool) -> bool:
        return tab_on(self, next)

    def closeEvent(self, event: QCloseEvent | None) -> None:
        self._context.modes.stop_presenting()

    # What it shows

    def hide_notes(self, hidden: bool) -> None:
        self.notes_hidden, self._notes = hidden, None
        self.show_lecture()

    def cover_notes(self, covered: bool) -> None:
        """They are wiped at once, before the window can show on another screen."""
        self._covered, self._notes = covered, None
        self._cover.setVisible(covered)
        self._show_notes(Notes())
        _show(self.answer, "")

    @property
    def _shows_notes(self) -> bool:
        return not (self._covered or self.notes_hidden)

    def show_blank(self, blank: bool) -> None:
        self._blank = blank
        self.buttons["blank"].setChecked(blank)
        self.preview.caption = "The class's screen is blank" if blank else ""
        self.preview.update()
        self.show_step()

    def show_lecture(self) -> None:
        playlist, setups = self._playlist, self._context.session.setups
        if self.isHidden() or not setups:
            return
        titles = [demo.title or LESSONS[demo.setups[0].lesson].title for demo in playlist.demos]
        entries = [f"{number}.  {title}" for number, title in enumerate(titles, 1)]
        if entries != [item.text() for item in map(self.demos.item, range(self.demos.count())) if item]:
            self.demos.clear()
            for entry in entries:
                item = QListWidgetItem(entry, self.demos)
                item.setSizeHint(QSize(0, 28))
                item.setToolTip(f"<p>{escape(entry)}</p>")
        self._no_demos.setVisible(not entries)
        self.demos.setCurrentRow(playlist.current)
        self._show_question()
        self.show_step()

    def _show_question(self) -> None:
        """Predict's while it asks, and otherwise the demo's. The lecturer has the answer before the class."""
        if self.isHidden() or not (setups := self._context.session.setups):
            return
        posed = _predicted(self._context.prediction) or posed_to_class(setups, self._playlist.on_screen)
        self._asked.setVisible(posed is not None)
        if posed:
            _show(self.question, posed.question)
            _show(self.answer, posed.answer if self._shows_notes else "")

    def show_step(self) -> None:
        playlist, player, demo = self._playlist, self._context.player, self._playlist.on_screen
        if self.isHidden() or not (shown := player.snapshot):
            return
        heading, notes = heading_of(shown, playlist, player.playing), notes_of(shown, demo)
        title = self.title.fontMetrics().elidedText(heading.title, Qt.TextElideMode.ElideRight, self.title.width())
        self.title.setText(title)
        place = [f"Demo {playlist.current + 1} of {len(playlist.demos)}"] if demo else []
        if demo and notes.stop:
            place.append(f"Stop {notes.stop} of {len(demo.stops)}")
        self.place.setText("  ·  ".join([*place, heading.place]))
        self.next.setText("Bring the picture back" if self._blank else self._clicker.next_press())
        if notes != self._notes:
            self._notes = notes
            self._show_notes(notes if self._shows_notes else Notes())

    def _show_notes(self, notes: Notes) -> None:
        _show(self.stop_heading, f"Stop {notes.stop}" if notes.at_stop else "")
        _show(self.stop_note, notes.at_stop)
        _show(self.demo_note, notes.on_demo)
        self.demo_heading.setVisible(bool(notes.on_demo))
        self.demo_heading.setContentsMargins(0, 14 if notes.at_stop else 0, 0, 0)
        why = f"Your notes are hidden. {key_of('note')} shows them." if self.notes_hidden else "There is no note here."
        _show(self.no_note, "" if notes.at_stop or notes.on_demo or self._covered else why)
        self._scroll.ensureVisible(0, 0)

    def _jump(self, item: QListWidgetItem) -> None:
        place = self.demos.row(item)
        self._clicker.forget()
        self._playlist.show(place, self._playlist.demos[place].opening)


def _predicted(prediction: Prediction) -> Posed | None:
    reveal = prediction.revealed
    question = reveal.question if reveal else prediction.question
    if isinstance(question, MultipleChoice):
        return Posed(question.prompt, f"{question.options[question.answer]}\n{question.why}")
    return Posed(question.prompt, question.why) if question else None


def _show(words: QLabel, text: str) -> None:
    words.setText(text)
    words.setVisible(bool(text))

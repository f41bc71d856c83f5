"""The words and keys of a presentation."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QEvent, QObject, Qt, QTimer
from PyQt6.QtWidgets import QApplication, QWidget

from viz.canvas.style import MUTED
from viz.files.demos import FORMULA
from viz.kit.working.lines import Formula
from viz.window.context import Context
from viz.window.features.presentation import KEYS
from viz.window.features.presentation.asking import Asking
from viz.window.features.presentation.boards import FormulaBoard, HeadingBoard, TextBoard
from viz.window.features.presentation.clicker import Clicker
from viz.window.features.presentation.lectern import Lectern
from viz.window.features.presentation.narration import formula_of, heading_of, sentences_of
from viz.window.features.presentation.question_board import QuestionBoard
from viz.window.panels.controls import Field

_NATURAL = 850, 570  # on a screen of this size, type would be as large as in the window
_HEADING, _SENTENCE, _FORMULA, _NOTE = 26, 80, 186, 84  # heights, at that size
_HURRIED_MILLISECONDS = 100


class Presenter(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context, self._playlist, self._modes = context, context.playlist, context.modes
        self.asking = Asking(context.player, self._playlist, context.prediction)
        self.clicker = Clicker(context.player, self._playlist, self.asking)
        self.heading, self.formula = HeadingBoard("Heading"), FormulaBoard()
        self.sentence, self.note = TextBoard("Sentence"), TextBoard("Note")
        self.blank = QWidget(context.window)
        self.blank.setStyleSheet("background: black")
        self.blank.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.blank.setCursor(Qt.CursorShape.BlankCursor)
        context.layout.add_boards(above=self.heading, among=self.formula, below=(self.sentence, self.note))
        self.question = QuestionBoard(self.sentence, context.stage)
        self.question.chosen.connect(context.prediction.asker.chosen)
        self.asking.changed.connect(self._ask)
        self._own = self.heading, self.sentence, self.formula, self.note, self.blank
        for widget in self._own:
            widget.hide()
        self.lectern = Lectern(context, self.clicker, self.note, self.blank)
        self.clicker.presets = self.lectern.presets
        self._presented: tuple[str, ...] = ()
        self._wants_formula: bool | None = None  # None leaves it to the demo
        self._later = QTimer(self)
        self._later.setSingleShot(True)
        self._later.timeout.connect(self._narrate)
        self._add_keys()
        self.clicker.finished.connect(self._on_finished)
        for signal in (
            context.player.moved,
            context.player.playing_changed,
            context.session.viewing_changed,
            self._playlist.shown,
            context.appearance.theme_changed,
        ):
            signal.connect(self._on_moved)
        context.session.changed.connect(self._on_other_runs)
        self._playlist.changed.connect(self._on_lecture_edited)
        context.modes.presenting_changed.connect(self._on_presenting_changed)
        for panel in ("more", "explanation"):
            context.menus.actions[panel].toggled.connect(self._lay_out)
        context.window.installEventFilter(self)

    def _add_keys(self) -> None:
        context = self._context
        acts: dict[str, Callable[[], object]] = {
            "on": self.clicker.on,
            "back": self.clicker.back,
            "blank": self._blank,
            "plot": context.stage.maximise_next,
            "formula": self._toggle_formula,
            "sentence": partial(_toggle, self.sentence),
            "predict": context.menus.actions["predict"].toggle,
            "transport": context.layout.toggle_transport,
            **self.lectern.acts,
        }
        self._actions = [
            context.menus.add(None, f"presenting: {name}", text, partial(self._press, acts[name]), *keys)
            for name, text, keys in KEYS
        ]
        for action in self._actions:
            action.setAutoRepeat(False)  # a thumb left on the button must not race through the lecture

    def _press(self, act: Callable[[], object]) -> None:
        """On a blank screen, a key only brings the picture back, unless it is for the lecturer's own screen."""
        if isinstance(field := QApplication.focusWidget(), Field):
            field.clearFocus()  # which enters what was typed there
        if self.blank.isHidden() or (self.lectern.private and act in self.lectern.acts.values()):
            act()
        else:
            self.blank.hide()

    # Entering and leaving

    def toggle(self) -> None:
        if self._modes.presenting:
            self._modes.stop_presenting()
        else:
            self.lectern.begin()

    def _on_presenting_changed(self, presenting: bool) -> None:
        for action in self._actions:
            action.setEnabled(presenting)
        if presenting:
            self.heading.show()
            self.sentence.show()
            self._context.stage.setFocus()
            self._lay_out()
            self._narrate()
        else:
            self.clicker.forget()
            self.asking.hide_answer()
            self._context.stage.present(())
            for widget in self._own:
                widget.hide()

    # The screen

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() == QEvent.Type.Resize:
            self._lay_out()
        return False

    def _lay_out(self) -> None:
        if not self._modes.presenting:
            return
        context = self._context
        scale = max(min(context.window.width() / _NATURAL[0], context.window.height() / _NATURAL[1]), 1.0)
        for board, height in ((self.heading, _HEADING), (self.sentence, _SENTENCE), (self.note, _NOTE)):
            board.scale = scale
            board.setFixedHeight(round(height * scale))
        self.blank.setGeometry(context.window.rect())
        self.lectern.fit(scale)
        self.formula.scale = scale
        self.formula.setVisible(self._has_formula())
        context.layout.fit_projector(scale, _FORMULA * max(context.window.height() / _NATURAL[1], 1.0))
        self.formula.lay_out()

    def _has_formula(self) -> bool:
        """A student's code has none, and beside More the plots need all of the room."""
        own_code = any(setup.code for setup in self._context.session.setups[:1])
        crowded = self._context.menus.actions["more"].isChecked() and not self.lectern.private
        return self._modes.presenting and self._formula_is_wanted() and not (own_code or crowded)

    def _formula_is_wanted(self) -> bool:
        return self._demo_has_formula() if self._wants_formula is None else self._wants_formula

    def _demo_has_formula(self) -> bool:
        return not self._presented or FORMULA in self._presented

    def _on_other_runs(self) -> None:
        if self.formula.isHidden() == self._has_formula():
            self.formula.setVisible(self._has_formula())
            self._context.stage.lay_out()

    def _toggle_formula(self) -> None:
        wanted = not self._formula_is_wanted()
        self._wants_formula = None if wanted == self._demo_has_formula() else wanted
        self._lay_out()

    def _blank(self) -> None:
        self._context.player.pause()
        self.clicker.forget()
        self.blank.show()
        self.blank.raise_()

    def _on_moved(self) -> None:
        if self._modes.presenting and not self._context.player.hurrying:
            self._narrate()
        elif self._modes.presenting and not self._later.isActive():
            self._later.start(_HURRIED_MILLISECONDS)

    def _on_lecture_edited(self) -> None:
        if self._context.player.ready:  # or else the next demo is on its way
            self._on_moved()

    def _narrate(self) -> None:
        player = self._context.player
        if not (shown := player.snapshot):
            return
        if shown.setups == self._context.session.setups:  # or else the next demo's plots are still to come
            self._choose_plots()
        self._ask()
        self.heading.show_heading(heading_of(shown, self._playlist, player.playing))
        if player.hurrying:
            self.sentence.show_paragraphs([("Playing…", MUTED)])
        else:
            self.sentence.show_paragraphs(*sentences_of(shown))
        self.lectern.refresh()
        self.formula.digits = self._context.appearance.digits
        lines = self.formula.lines
        if not (player.hurrying and lines and all(isinstance(line, Formula) for line in lines)):
            self.formula.show_lines(formula_of(shown, player.hurrying, self._context.session.explained))

    def _choose_plots(self) -> None:
        playlist, shown = self._playlist, self._context.session.setups[0]
        demo = playlist.on_screen
        if not demo and playlist.demos and not shown.preset:  # other data is best seen on the same plots
            prepared = playlist.demos[playlist.current]
            demo = prepared if prepared.setups[0].lesson == shown.lesson else None
        self._presented = demo.presented if demo else ()
        self._on_other_runs()
        self._context.stage.present(self._presented)

    def _ask(self) -> None:
        self.question.show_card(self.asking.card() if self._modes.presenting else None)

    def _on_finished(self) -> None:
        self.heading.show_heading(self.heading.heading._replace(place="The end. Esc leaves."))


def _toggle(widget: QWidget) -> None:
    widget.setVisible(widget.isHidden())

"""Brings stored runs to the screen, and something in their place if they cannot come."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal

from viz.engine.ensemble import BEGINNING
from viz.engine.errors import InputError
from viz.files.demos import Demo, Lecture
from viz.files.work.opening import Opening
from viz.lessons.registry import LESSONS
from viz.runs.presets import preset_named
from viz.runs.work import Work
from viz.window.messages import Messages
from viz.window.panels.stage import Stage
from viz.window.playback.session import Session
from viz.window.widgets.offer import Actions, Offer

_STUCK_MILLISECONDS = 2000
_DRAWN_MILLISECONDS = 100
_DEEP_ITERATIONS = 2000  # beyond this, replaying a run can take long enough to notice


@dataclass
class _Attempt:
    demo: Demo
    then: Callable[[], object]
    at_start_first: bool = False  # so that the window is not empty while the run is replayed

    @property
    def lesson(self) -> str:
        return self.demo.setups[0].lesson


class Restorer(QObject):
    gave_up = pyqtSignal(str)  # something else is taking the place of this lesson's stored runs

    def __init__(self, work: Work, session: Session, stage: Stage, messages: Messages) -> None:
        super().__init__(session)
        self._work, self._session, self._player = work, session, session.player
        self._stage, self._messages = stage, messages
        self._attempt: _Attempt | None = None
        self._stand_in: object = None  # the tag of the load that brought only the start
        self._offer: tuple[str, Offer] | None = None
        self._opening: Opening | None = None  # until the window's first runs have been drawn
        self._stuck, self._drawn = QTimer(self), QTimer(self)
        for timer, act in ((self._stuck, self._on_stuck), (self._drawn, self._end_opening)):
            timer.setSingleShot(True)
            timer.timeout.connect(act)
        session.changed.connect(self._on_changed)
        self._player.moved.connect(self._on_moved)
        self._player.cancelled.connect(self._on_cancelled)
        self._player.failed.connect(self._on_failed, Qt.ConnectionType.QueuedConnection)

    def is_bringing(self, lesson: str) -> bool:
        return self._attempt is not None and self._attempt.lesson == lesson and self._is_wanted(self._attempt)

    @property
    def shows_stand_in(self) -> bool:
        """Whether the screen has a run's start in place of the step where it was left."""
        shown = self._player.snapshot
        return shown is not None and shown.tag is self._stand_in and shown.position == BEGINNING

    def spoke_of(self, lesson: str) -> bool:
        return self._offer is not None and self._offer[0] == lesson

    def show(self, demo: Demo, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called once it is on screen, or whatever has taken its place."""
        attempt, lecture = _Attempt(demo, then), Lecture((demo,))
        if self._work.untrusted(lecture.codes()):
            text = "This run had code that you have not agreed to run on this computer, so it has the built-in code."
            plain = lecture.without_code().demos[0]
            self._replace(attempt, plain, text, {"Show the code…": partial(self._ask, demo)})
        elif not self._session.setups and not self._begin_opening(attempt.lesson):
            text = "steplab was stopped while it was opening your work in this lesson, so this is its first preset."
            self._replace(attempt, _first_preset(attempt.lesson), text, {"Try again": partial(self.show, demo)})
        else:
            self._begin(attempt)

    def offer(self, lesson: str, text: str, actions: Actions) -> None:
        """It goes when the lesson is left."""
        self._withdraw()
        self._offer = lesson, self._messages.offer(text, actions, "Close")

    def close(self) -> None:
        if not (self._opening and self._opening.stuck and self._player.loading):
            self._end_opening()
        self._stuck.stop()
        self._attempt = None

    def _begin(self, attempt: _Attempt) -> None:
        self._attempt = attempt
        iteration = attempt.demo.position.iteration
        attempt.at_start_first = not self._session.setups and iteration > _DEEP_ITERATIONS
        self._session.open_saved(attempt.demo.setups, BEGINNING if attempt.at_start_first else attempt.demo.position)
        where = f" at iteration {iteration:,}" if iteration > 0 else ""
        self._messages.name_the_wait(f"Opening {LESSONS[attempt.lesson].title}{where}…")

    def _replace(self, attempt: _Attempt, substitute: Demo, text: str, actions: Actions) -> None:
        self.gave_up.emit(attempt.lesson)
        self.offer(attempt.lesson, text, actions)
        self._begin(_Attempt(substitute, attempt.then))

    def _ask(self, demo: Demo) -> None:
        from viz.window.widgets.trust_dialog import TrustDialog

        codes = self._work.untrusted(Lecture((demo,)).codes())

        def run() -> None:
            for code in codes:
                self._work.trust.grant(code.text)
            self.show(demo)

        TrustDialog(self._stage, codes, run, lambda: None).open()

    def _is_wanted(self, attempt: _Attempt) -> bool:
        return self._session.wanted is attempt.demo.setups

    def _take_attempt(self) -> _Attempt | None:
        """Unless the user has opened something else since."""
        attempt, self._attempt = self._attempt, None
        return attempt if attempt and self._is_wanted(attempt) else None

    def _on_changed(self) -> None:
        if self._offer and self._offer[0] != self._session.setups[0].lesson:
            self._withdraw()

    def _on_moved(self) -> None:
        if self._player.loading:
            return
        if (attempt := self._attempt) and attempt.at_start_first and self._is_wanted(attempt):
            self._stand_in = self._player.snapshot and self._player.snapshot.tag
            self._stage.restore_view(attempt.demo.view)
            self._player.when_ready(partial(self._begin, attempt))
            return
        if self._opening and not self._drawn.isActive():
            self._drawn.start(_DRAWN_MILLISECONDS)
        if self._attempt and self._attempt.demo.setups == self._session.setups and (attempt := self._take_attempt()):
            self._stage.restore_view(attempt.demo.view)
            attempt.then()

    def _on_cancelled(self) -> None:
        if not (attempt := self._take_attempt()):
            return
        text = f"You cancelled opening {LESSONS[attempt.lesson].title} as you left it."
        if self._session.setups and not self.shows_stand_in:
            self._messages.tell(text, "Open it at the start", partial(self._simplify, attempt, text))
        else:
            self._simplify(attempt, text)

    def _on_failed(self, error: Exception) -> None:
        if not self._player.loading and (attempt := self._take_attempt()):
            cause = f" {error}" if isinstance(error, InputError) else ""
            self._simplify(attempt, f"This lesson could not be opened as you left it.{cause}")

    def _simplify(self, attempt: _Attempt, cause: str) -> None:
        """Keep as much as is likely to open."""
        demo, preset = attempt.demo, _first_preset(attempt.lesson)
        start = replace(Lecture((demo,)).without_code().demos[0], position=BEGINNING)
        if start.setups != demo.setups:
            substitute, text = start, "Here is its start, with the built-in code."
        elif start != demo:
            substitute, text = start, "Here is its start."
        elif demo != preset:
            substitute, text = preset, "Here is its first preset."
        else:
            return
        self._replace(attempt, substitute, f"{cause} {text}", {"Try again": partial(self.show, demo)})

    def _withdraw(self) -> None:
        if self._offer:
            self._offer[1].hide()
            self._offer[1].deleteLater()
        self._offer = None

    def _begin_opening(self, lesson: str) -> bool:
        self._end_opening()
        self._opening = Opening(self._work.store.folder / "lessons" / lesson)
        self._stuck.start(_STUCK_MILLISECONDS)
        return self._opening.begin()

    def _on_stuck(self) -> None:
        if self._opening and not self._session.setups:
            self._opening.count_as_stuck()

    def _end_opening(self) -> None:
        if self._opening:
            self._opening.end()
        self._opening = None


def _first_preset(lesson: str) -> Demo:
    return Demo(preset_named(lesson).setups)

"""One card on screen: it passes the student's answers to their progress, and says what came of them."""

from dataclasses import replace

from PyQt6.QtCore import QObject, pyqtSignal

from viz.files.demos import Demo
from viz.files.demos.achievements import Answer, Outcome
from viz.runs.guides.worked import WorkedCard
from viz.window.context import Context
from viz.window.features.guide.attempts import Attempt, Changing, Stepping, Writing, attempt_at
from viz.window.features.guide.card_view import CardView
from viz.window.features.guide.staging import Staging
from viz.window.playback.snapshot import Snapshot


class Sitting(QObject):
    changed = pyqtSignal()

    def __init__(self, context: Context, view: CardView, staging: Staging, worked: WorkedCard, guide: str) -> None:
        super().__init__(view)
        self.worked, self.done = worked, False
        self._context, self._view, self._staging, self._guide = context, view, staging, guide
        self._blank, self._missed = Answer(guide, worked.card.title, "read", worked.words(worked.card.text)), False
        self.attempt = attempt_at(context, worked, worked.card.task) if worked.card.task else None

    def begin(self, afresh: bool) -> None:
        """Unless it is to be done afresh, an earlier answer is shown with it."""
        view, attempt, earlier = self._view, self.attempt, self._stored()
        view.set_roomy(self.worked.card.panel == "none")
        view.show_words(self._blank.card, self._blank.text)
        if attempt is None:
            self.done = True
            self._context.work.progress.note_answer(self._blank)
        else:
            attempt.answered.connect(self._on_answered)
            attempt.remarked.connect(view.say)
            attempt.begin()
            view.set_task(attempt.ask, attempt)
            if earlier and (isinstance(attempt, Writing) or (earlier.done and not afresh)):
                attempt.recall(earlier.given)
                self._show_outcome(earlier.outcome, earlier.reply)
                if isinstance(attempt, Writing) and (others := self._context.work.progress.other_wordings(earlier)):
                    view.say(f"In another window, you wrote: “{others[0]}”")
                if self._context.session.setups == self.worked.demo.setups:
                    self._show_as_answered(attempt)
            if not self.done:
                attempt.take_keys()
        player = self._context.player
        for signal in (player.moved, player.playing_changed, self._context.session.gesture_ended):
            signal.connect(self._on_screen_changed)
        player.playing_changed.connect(self._on_playing_changed)
        self._offer()

    def finish(self) -> None:
        if self.attempt:
            if self.attempt.isAncestorOf(self._context.window.focusWidget()):
                self._context.stage.setFocus()
            self.attempt.blockSignals(True)
            self.attempt.finish()
        self.attempt = None
        self._context.stage.path_ahead.hide("guide", False)
        self.deleteLater()

    def show_answer(self) -> None:
        if self.attempt:
            self.attempt.show_answer()

    def _show_as_answered(self, attempt: Attempt) -> None:
        """An earlier reply speaks of the picture that the answer led to."""
        left = self._context.work.progress.shown_with(self._guide, self._blank.card)
        if attempt.reveals:
            self._staging.reveal(self.worked)
        elif isinstance(attempt, (Changing, Stepping)) or (isinstance(attempt, Writing) and self._is_own(left)):
            self._staging.put_back(self.worked, left)

    def _is_own(self, shown: Demo | Snapshot | None) -> bool:
        return shown is not None and shown.setups != self.worked.demo.setups

    def _on_screen_changed(self) -> None:
        """A hint waits for the hand to let go, but a goal is met even on the way."""
        player, session = self._context.player, self._context.session
        if self.attempt is None or player.snapshot is None or player.hurrying:
            return
        if not (self.done or session.in_gesture or player.loading):
            self.attempt.watch(player.snapshot.frames)
        self._offer()

    def _on_playing_changed(self) -> None:
        if self.attempt and not self.done and self._context.player.hurrying:
            self.attempt.hurry()

    def _on_answered(self, outcome: Outcome, given: str, reply: str) -> None:
        assert self.attempt
        was_done = self.done
        self._show_outcome(outcome, reply)
        self._record(replace(self._blank, outcome=outcome, asked=self.attempt.ask, given=given, reply=reply))
        if self.done and not was_done and self.attempt.reveals:
            self._staging.reveal(self.worked)
        self._offer()

    def _show_outcome(self, outcome: Outcome, reply: str) -> None:
        self.done, self._missed = self.done or outcome != "wrong", self._missed or outcome == "wrong"
        if outcome == "right":
            asked_to_act = self.attempt is not None and not self.attempt.reveals
            self._view.say(f"*{'Done' if asked_to_act else 'Right'}.* {reply}", "right")
        elif outcome == "wrong" and self.attempt and not self.attempt.counts_tries:  # it may be well on its way
            self._view.say(f"*Not yet.* {reply}")
        elif outcome == "wrong":
            self._view.say(f"*{'Not yet' if isinstance(self.attempt, Changing) else 'Not quite'}.* {reply}", "wrong")
        else:
            self._view.say(reply)

    def _record(self, answer: Answer) -> None:
        """The first answer to settle a card stands. A written one can always be changed."""
        earlier, shown, worked = self._stored(), self._context.player.snapshot, self.worked
        if earlier and earlier.done and answer.outcome != "written":
            return
        is_try = answer.outcome in ("right", "wrong") and self.attempt is not None and self.attempt.counts_tries
        tries = (earlier.tries if earlier else 0) + is_try
        demo = Demo(worked.solved, position=worked.stop, view=worked.demo.view)
        if answer.outcome == "wrong":  # the stop would give the answer away
            demo = replace(demo, position=worked.demo.position)
        changed = isinstance(self.attempt, Changing) and answer.outcome != "shown"
        own = changed or (isinstance(self.attempt, Writing) and self._is_own(shown))
        if shown and own and not any(setup.code for setup in shown.setups):  # a report runs no code
            demo = replace(demo, setups=shown.setups, position=shown.position)
        self._context.work.progress.note_answer(replace(answer, tries=tries, plots=tuple(worked.card.plots)), demo)

    def _stored(self) -> Answer | None:
        return self._context.work.progress.answers(self._guide).get(self._blank.card)

    def _offer(self) -> None:
        astray = self.attempt.astray if self.attempt else self._context.session.setups != self.worked.demo.setups
        altered = astray and not self._context.modes.editing
        can_show = self.attempt is not None and self.attempt.can_show and not self.done
        answered = self.done and self.attempt is not None and not isinstance(self.attempt, Writing)
        is_question = self.attempt is not None and (self.attempt.reveals or isinstance(self.attempt, Writing))
        self._context.stage.path_ahead.hide("guide", (is_question and not self.done) or bool(self.worked.card.hide))
        self._view.offer(show_me=can_show and (self._missed or altered), again=altered or answered)
        self.changed.emit()

"""What a class is being asked, or told: a demo's question and its answer, and Predict's."""

import re
from typing import NamedTuple

from PyQt6.QtCore import QObject, pyqtSignal

from viz.kit.working.questions import MultipleChoice
from viz.runs.asking import Posed, posed_to_class
from viz.runs.naming import run_names
from viz.window.panels.prediction import Prediction
from viz.window.playback.player import Player
from viz.window.playback.snapshot import Snapshot
from viz.window.playlist import Playlist


class Card(NamedTuple):
    question: str
    answer: str = ""  # once it is revealed
    options: tuple[str, ...] = ()
    right: int | None = None  # the place of the right option, once it is revealed
    chosen: int | None = None


class Asking(QObject):
    changed = pyqtSignal()

    def __init__(self, player: Player, playlist: Playlist, prediction: Prediction) -> None:
        super().__init__(playlist)
        self.prediction = prediction
        self._player, self._playlist = player, playlist
        self._answered_at: Snapshot | None = None  # where the demo's answer was revealed
        prediction.changed.connect(self.changed)
        playlist.changed.connect(self.changed)
        playlist.shown.connect(self.hide_answer)
        player.moved.connect(self._on_moved)

    @property
    def posed(self) -> Posed | None:
        shown = self._player.snapshot
        if shown is None or self._playlist.failed:
            return None
        return posed_to_class(shown.setups, self._playlist.on_screen)

    @property
    def answer_shows(self) -> bool:
        now, then = self._player.snapshot, self._answered_at
        return bool(now and then and now.tag is then.tag and now.position == then.position and self.has_answer)

    @property
    def has_answer(self) -> bool:
        return bool((posed := self.posed) and posed.answer)

    def show_answer(self) -> None:
        self._player.pause()
        self._answered_at = self._player.snapshot
        self.changed.emit()

    def hide_answer(self) -> None:
        self._answered_at = None
        self.changed.emit()

    def _on_moved(self) -> None:
        """An answer that has been left does not come back by itself."""
        if self._answered_at and not self.answer_shows:
            self._answered_at = None

    def card(self) -> Card | None:
        shown = self._player.snapshot
        if shown is None or self._player.playing:
            return None
        if self.answer_shows and (posed := self.posed):
            return Card(*posed)
        if predicted := self._predicted(shown):
            return predicted
        if self._at_opening(shown) and (posed := self.posed):
            return Card(posed.question)
        return None

    def _at_opening(self, shown: Snapshot) -> bool:
        demo = self._playlist.on_screen
        return not any(frame.step for frame in shown.frames) or bool(demo and shown.position == demo.opening)

    def _predicted(self, shown: Snapshot) -> Card | None:
        reveal = self.prediction.revealed
        question = reveal.question if reveal else self.prediction.question
        if question is None:
            return None
        whose = f"For {run_names(shown.setups)[0]}. " if len(shown.setups) > 1 else ""
        if not isinstance(question, MultipleChoice):
            # A class has no mouse.
            prompt = re.sub(r"^Click where (.+?) will (.+?)\.$", r"Where will \1 \2?", question.prompt)
            return Card(whose + prompt, reveal.text if reveal else "")
        card = Card(whose + question.prompt, options=tuple(question.options))
        return card._replace(answer=question.why, right=question.answer, chosen=reveal.chosen) if reveal else card

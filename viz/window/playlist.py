"""The lecture that is open: its demos, the one on screen, and what has not been saved."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QObject, pyqtSignal

from viz.engine.frame import Position
from viz.engine.numbers import counted
from viz.engine.setup import Bundled, Setup, Synthetic
from viz.files.demos import MOST_DEMOS, MOST_STOPS, Demo, Lecture
from viz.runs.asking import still_shown
from viz.runs.demo_titles import title_for
from viz.runs.losses import dropped
from viz.runs.sources import title_of
from viz.window.messages import Messages
from viz.window.modes import Modes
from viz.window.panels.stage import Stage
from viz.window.playback.session import Session


class Playlist(QObject):
    """Trying things on screen never alters a demo. That takes `update`, a new stop, or Save."""

    changed = pyqtSignal()
    opened = pyqtSignal()  # another lecture has taken this one's place
    shown = pyqtSignal()  # a demo has come on screen

    def __init__(self, session: Session, stage: Stage, messages: Messages, modes: Modes) -> None:
        super().__init__(session)
        self.lecture = self.saved = Lecture()
        self.path: Path | None = None
        self.current = -1
        self.removed: list[tuple[int, Demo]] = []  # from this lecture, each with the place that it had
        self.failed = False  # the current demo could not be shown
        self._session, self._player, self._stage = session, session.player, stage
        self._messages, self._modes = messages, modes
        self._coming: Demo | None = None  # the demo that is on its way to the screen
        self._at_saved_step = False  # the current demo was opened there, and has not been presented since
        self._written: tuple[str, tuple[Setup, ...]] = "", ()  # the question last typed, and the runs then on screen
        self._session.changed.connect(self._on_changed)
        self._player.moved.connect(self._on_moved)
        self._player.failed.connect(self._on_failed)
        modes.presenting_changed.connect(self._on_presenting_changed)

    @property
    def demos(self) -> tuple[Demo, ...]:
        return self.lecture.demos

    @property
    def dirty(self) -> bool:
        return bool(self.demos) and self.lecture != self.saved

    @property
    def name(self) -> str:
        return self.lecture.title or (self.path.stem if self.path else "")

    @property
    def on_screen(self) -> Demo | None:
        """The current demo, if the screen shows it or something that grew from it."""
        if not (self.demos and self._session.setups):
            return None
        demo, shown = self.demos[self.current], self._session.setups[0]
        return demo if any(_akin(setup, shown) for setup in demo.setups) else None

    @property
    def altered(self) -> bool:
        """Whether the screen shows the current demo with changes."""
        demo = self.on_screen
        return demo is not None and demo.setups != self._session.setups and self._coming is None

    # The screen

    def captured(self, onto: Demo | None = None) -> Demo:
        shown, view = self._player.snapshot, self._stage.view()
        assert shown
        if onto:
            demo = self._with_runs(onto, shown.setups)
        else:
            demo = Demo(shown.setups, title_for(Demo(shown.setups, position=shown.position), self.demos))
        return replace(demo, position=shown.position, speed=self._player.speed, view=view)

    def _with_runs(self, demo: Demo, setups: tuple[Setup, ...]) -> Demo:
        """A title that was made up is made up again. A question that was written for other runs is set aside."""
        if demo.setups == setups:
            return replace(demo, setups=setups)  # their letters may differ
        new, others = replace(demo, setups=setups, records=()), [other for other in self.demos if other is not demo]
        if demo.title in (title_for(demo), title_for(demo, others)):
            new = replace(new, title=title_for(new, others))
        question, written_for = self._written
        fits = still_shown(demo.setups, setups) or (question == demo.question and still_shown(written_for, setups))
        return new if fits or not demo.question else replace(new, question_outdated=True)

    def show(self, place: int, position: Position | None = None) -> None:
        if not 0 <= place < len(self.demos):
            return
        if self.altered and place != self.current and not self._modes.presenting:
            old = self.demos[self.current]
            new = self._with_runs(old, self._session.setups)
            text = f"Your changes to “{old.title}” are not part of the lecture."
            self._messages.tell(text, "Keep them", lambda: self._set([new if d is old else d for d in self.demos]))
        demo, self.current, self.failed = self.demos[place], place, False
        self._coming, self._at_saved_step = demo, not (position or self._modes.presenting)
        self._player.set_speed(demo.speed)
        self._session.open_saved(demo.setups, position or (demo.opening if self._modes.presenting else demo.position))
        self.changed.emit()

    def _on_presenting_changed(self, presenting: bool) -> None:
        """A demo that waits as it was opened begins as it would if the clicker had brought it."""
        waiting, self._at_saved_step = presenting and self._at_saved_step, False
        demo, shown = self.on_screen, self._player.snapshot
        if not (waiting and demo) or self.altered or demo.opening == demo.position:
            return
        if self._coming or (shown and shown.position == demo.position):
            self.show(self.current)

    def _on_moved(self) -> None:
        shown = self._player.snapshot
        if not (self._coming and shown and shown.setups == self._coming.setups) or self._player.loading:
            return
        demo, self._coming = self._coming, None
        self._stage.restore_view(demo.view)
        self.shown.emit()

    def _on_failed(self) -> None:
        self.failed, self._coming = self.failed or self._coming is not None, None

    # The list

    def take(self, lecture: Lecture, path: Path | None, saved: bool = True, place: int = 0) -> None:
        """In place of the open lecture, which the caller has put somewhere safe. The screen stays as it is."""
        self.lecture, self.current, self._coming = lecture, min(max(place, 0), len(lecture.demos) - 1), None
        self.removed.clear()
        self.opened.emit()
        self.mark_saved(lecture if saved else Lecture(digest=lecture.digest), path)

    def mark_saved(self, lecture: Lecture, path: Path | None) -> None:
        self.saved, self.path = lecture, path
        self.changed.emit()

    def add(self) -> None:
        if len(self.demos) >= MOST_DEMOS:
            self._messages.warn(f"A lecture holds at most {MOST_DEMOS:,} demos.")
        elif self._session.setups:
            self.current += 1
            self._set([*self.demos[: self.current], self.captured(), *self.demos[self.current :]])

    def update(self) -> None:
        if (demo := self.on_screen) and self._coming is None:
            self._put(self.captured(demo))
            if lost := dropped(demo.setups, self._session.setups):
                self.offer_both(f"“{demo.title}” no longer has {lost}.", demo)

    def clear_stops(self) -> None:
        if not (demo := self.on_screen):
            return
        self.alter(stops=(), stop_notes={})
        self._offer_stops_back(f"Removed {counted(len(demo.stops), 'stop')} from “{demo.title}”.", demo)

    def _offer_stops_back(self, text: str, old: Demo) -> None:
        """With their notes. What has been typed or marked meanwhile stays, and the demo may have been moved."""
        setups, was_at = self.demos[self.current].setups, self.current

        def put_back() -> None:
            if places := [place for place, demo in enumerate(self.demos) if demo.setups == setups]:
                demos, place = list(self.demos), min(places, key=lambda place: abs(place - was_at))
                stops = tuple(sorted({*old.stops, *demos[place].stops}))[:MOST_STOPS]
                notes = _notes_at(stops, {**old.stop_notes, **demos[place].stop_notes})
                demos[place] = replace(demos[place], stops=stops, stop_notes=notes)
                self._set(demos)

        self._messages.tell(text, "Undo", put_back)

    def alter(self, **fields: Any) -> None:
        if not self.demos:
            return
        old = self.demos[self.current]
        new = replace(old, **fields)
        if (new.question, new.answer) != (old.question, old.answer):
            new, self._written = replace(new, question_outdated=False), (new.question, self._session.setups)
        self._put(new)

    def toggle_own_speed(self) -> None:
        """The speed that it keeps is the one on screen."""
        if demo := self.on_screen:
            self.alter(keeps_speed=not demo.keeps_speed, speed=self._player.speed)

    def rename(self, title: str) -> None:
        self.lecture = replace(self.lecture, title=title)
        self.changed.emit()

    def move(self, places: int) -> None:
        demos = list(self.demos)
        if 0 <= self.current + places < len(demos):
            demos.insert(self.current + places, demos.pop(self.current))
            self.current += places
            self._set(demos)

    def remove(self) -> None:
        if not self.demos:
            return
        place, demo = self.current, self.demos[self.current]
        self.removed.append((place, demo))
        self._set([*self.demos[:place], *self.demos[place + 1 :]])
        if self.demos:
            self._coming = self.demos[self.current]  # so that the screen does not count as a change
            self.show(self.current)
        self._messages.tell(f"Removed “{demo.title}”.", "Undo", self.put_back)

    def put_back(self) -> None:
        """The demo that was last removed."""
        if self.removed and len(self.demos) < MOST_DEMOS:
            place, demo = self.removed.pop()
            self._messages.dismiss()
            self._set([*self.demos[:place], demo, *self.demos[place:]])
            self.show(min(place, len(self.demos) - 1))

    def toggle_stop(self) -> None:
        """A stop belongs to the run and the speed on screen, so the demo takes those too."""
        self._player.pause()
        if not self.on_screen:
            self.add()
        if not (demo := self.on_screen):
            return
        here = self.captured(demo)
        stops = tuple(sorted({*demo.stops} ^ {here.position}))
        if len(stops) > MOST_STOPS:
            self._messages.warn(f"A demo holds at most {MOST_STOPS:,} stops.")
        else:
            self._put(replace(here, position=demo.position, stops=stops, stop_notes=_notes_at(stops, demo.stop_notes)))
            if here.setups != demo.setups:
                self.offer_both(f"“{demo.title}” now has your changes, as well as the stop.", demo)
            elif here.position in demo.stop_notes:
                self._offer_stops_back("Removed the stop, and its note.", demo)

    def offer_both(self, text: str, old: Demo) -> None:
        """The current demo has taken the place of `old`, which the user may not have meant."""

        def keep_both() -> None:
            if self.demos and len(self.demos) < MOST_DEMOS:
                self.current += 1
                self._set([*self.demos[: self.current - 1], old, *self.demos[self.current - 1 :]])

        self._messages.tell(text, "Keep the old demo too", keep_both)

    def _put(self, demo: Demo) -> None:
        self._set([demo if place == self.current else other for place, other in enumerate(self.demos)])

    def _set(self, demos: Sequence[Demo]) -> None:
        self.lecture = replace(self.lecture, demos=tuple(demos))
        self.current = min(max(self.current, 0), len(demos) - 1)
        self.changed.emit()

    def _on_changed(self) -> None:
        setups = self._session.setups
        same = [place for place, demo in enumerate(self.demos) if demo.setups == setups]
        # In class, an aside that happens to be another demo must not lose the lecture its place.
        if same and self.current not in same and self._coming is None and not self._modes.presenting:
            self.current = same[0]
        self.changed.emit()


def _notes_at(stops: Sequence[Position], notes: Mapping[Position, str]) -> dict[Position, str]:
    return {stop: notes[stop] for stop in stops if stop in notes}


def _akin(one: Setup, other: Setup) -> bool:
    """Whether one could have grown from the other. Moving its points only adds to a data set's name."""
    shorter, longer = sorted([_data_name(one), _data_name(other)])
    return (one.lesson, one.preset) == (other.lesson, other.preset) and bool(one.preset or longer.startswith(shorter))


def _data_name(setup: Setup) -> str:
    if isinstance(setup.data, Synthetic | Bundled):
        return title_of(setup.data.name)
    return setup.data.name if setup.data else ""

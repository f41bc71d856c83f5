"""Opens a guide, turns its cards, and keeps the student's place."""

from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject
from PyQt6.QtWidgets import QFileDialog

from viz.engine.errors import InputError
from viz.files.demos.achievements import Bookmark
from viz.files.guides import Guide, guide_from, guide_text
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.guides.library import guide_of
from viz.runs.guides.rehearsal import prepared
from viz.runs.guides.worked import WorkedCard
from viz.window.context import Context
from viz.window.features.guide.card_view import CardView
from viz.window.features.guide.sitting import Sitting
from viz.window.features.guide.staging import Staging
from viz.window.playback.tasks import Task


class Tutor(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context, self._progress, self._staging = context, context.work.progress, Staging(context)
        self.view = view = CardView(context.session)
        self.sitting: Sitting | None = None
        self.guide: Guide | None = None
        self.place = 0
        self._name = self._text = ""
        self._coming: Task | None = None
        view.leave.clicked.connect(lambda: self.leave())
        view.back.clicked.connect(partial(self.turn, -1))
        view.next.clicked.connect(partial(self.turn, 1))
        view.dots.chosen.connect(self._show)
        view.again.clicked.connect(lambda: self._show(self.place, afresh=True))
        view.show_me.clicked.connect(self._show_answer)
        for signal in (context.hooks.lesson_chosen, context.playlist.shown, context.modes.presenting_changed):
            signal.connect(self._close)
        context.session.changed.connect(self._on_changed)
        context.messages.came_to_nothing.connect(self._close_if_cancelled)

    @property
    def ready(self) -> bool:
        """Whether the card that was last asked for is on screen."""
        return self._coming is None

    # Ways in and out

    def take_up(self, name: str) -> None:
        """Where it was left."""
        self._open(name, on_screen=False)

    def resume(self, name: str) -> None:
        """The screen has been put back as it was."""
        self._open(name, on_screen=True)

    def choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._context.window, "Open a lab", "", "Labs (*.toml);;All files (*)")
        if name:
            self.open_file(Path(name))

    def open_file(self, path: Path) -> None:
        try:
            text = guide_text(path)
            guide = guide_from(text, path.name)
            lesson_named(guide.lesson)
        except InputError as error:
            self._context.messages.report(error)
            return
        self._begin(f"lab {guide.title}", guide, text, on_screen=False)

    def leave(self) -> None:
        """The example stays on screen, to play with."""
        context = self._context
        self._close()
        lesson = context.session.setups[0].lesson
        if context.keeper.visiting and context.work.facts(lesson).own:
            text = "Your own work in this lesson is as you left it."
            context.messages.tell(text, "Go back to it", partial(context.keeper.open_lesson, lesson))

    def _open(self, name: str, on_screen: bool) -> None:
        try:
            text = "" if name in LESSONS else self._progress.bookmarks()[name].text
            self._begin(name, guide_of(name) if name in LESSONS else guide_from(text, name), text, on_screen)
        except InputError as error:
            self._context.messages.report(error)

    def _begin(self, name: str, guide: Guide, text: str, on_screen: bool) -> None:
        self._context.modes.stop_presenting()
        if self.guide:
            self._note_place(on_show=False)
        self._name, self.guide, self._text = name, guide, text
        titles, bookmark = [card.title for card in guide.cards], self._progress.bookmarks().get(name)
        self._show(titles.index(bookmark.card) if bookmark and bookmark.card in titles else 0, on_screen=on_screen)

    def _close(self) -> None:
        if self.guide is None:
            return
        self._note_place(on_show=False)
        self._end_sitting()
        self.guide = None
        self._staging.clear()
        self._context.layout.remove_card(self.view)
        self._context.modes.stop_guiding()
        self._context.stage.setFocus()

    def _close_if_cancelled(self) -> None:
        """The last card has been put away, and the next will not come."""
        if self._coming and self._coming.cancelled:
            self._close()

    def _on_changed(self) -> None:
        if self.sitting and self._context.session.setups[0].lesson != self.sitting.worked.demo.setups[0].lesson:
            self._close()

    # Cards

    def turn(self, cards: int) -> None:
        if self.guide is None:
            return
        if self.place + cards < len(self.guide.cards):
            self._show(max(self.place + cards, 0))
            return
        following, self.place = self.guide.next, 0
        self._close()
        if following in LESSONS:
            self._open(following, on_screen=False)
        else:
            report = self._context.menus.actions["report"].trigger
            self._context.messages.tell("That was the last card.", "Export my lab report", report)

    def _show(self, place: int, afresh: bool = False, on_screen: bool = False) -> None:
        assert self.guide
        self._end_sitting()
        self.place = place
        self._note_place(on_show=True)
        self._context.player.pause()
        work = partial(prepared, self.guide, self.guide.cards[place])
        self._coming = self._context.messages.run_task(
            "Setting up the card…", work, partial(self._stage, afresh, on_screen)
        )
        self._coming.failed.connect(self._show_fault)

    def _stage(self, afresh: bool, on_screen: bool, worked: WorkedCard) -> None:
        session, coming = self._context.session, self._coming
        if not (on_screen and session.setups[0].lesson == worked.demo.setups[0].lesson):
            self._staging.open_example(worked)

        def sit() -> None:
            if self._coming is not coming:
                return
            self._coming = None
            self._context.layout.add_card(self.view)
            self._staging.dress(worked)
            self.sitting = Sitting(self._context, self.view, self._staging, worked, self._name)
            self.sitting.changed.connect(self._show_place)
            self.sitting.begin(afresh)

        self._context.player.when_ready(sit, kept=True)

    def _show_answer(self) -> None:
        if self.sitting:
            self.sitting.show_answer()

    def _show_fault(self) -> None:
        """The rest of the lab can still be done."""
        assert self.guide
        self._coming = None
        self._staging.clear()
        self._context.layout.add_card(self.view)
        self._context.modes.guide()
        text = "This card has a slip in it, so it cannot be shown. Tell whoever wrote it, and go on to the next."
        self.view.show_words(self.guide.cards[self.place].title, text)
        self._show_place()

    def _end_sitting(self) -> None:
        if self._coming:
            self._coming.cancel()
        if self.sitting:
            self.sitting.finish()
        self._coming = self.sitting = None

    def _show_place(self) -> None:
        if self.guide is None:
            return
        titles, answers = [card.title for card in self.guide.cards], self._progress.answers(self._name)
        self.view.count.setText(f"{self.place + 1} of {len(titles)}")
        self.view.dots.show_cards(titles, [title in answers and answers[title].done for title in titles], self.place)
        self.view.back.setEnabled(self.place > 0)
        way_on = "Next"
        if self.place + 1 == len(titles):
            way_on = "Next lesson" if self.guide.next in LESSONS else "Finish"
        self.view.lead_on(way_on, urged=self.sitting is None or self.sitting.done)

    def _note_place(self, on_show: bool) -> None:
        assert self.guide
        titles = tuple(card.title for card in self.guide.cards)
        bookmark = Bookmark(
            self._name, self.guide.title, self.guide.lesson, titles, titles[self.place], on_show, self._text
        )
        self._progress.note_bookmark(bookmark)

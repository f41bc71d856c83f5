"""A guide's cards, beside the plots. Only the ways in are made at start-up; the rest waits for its first use."""

from functools import cache, partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QMenu

from viz.files.demos.achievements import Solution
from viz.window.context import Context
from viz.window.features.guide.invitation import Invitation
from viz.window.keys import with_own_keys
from viz.window.widgets.menu_bar import fill

if TYPE_CHECKING:
    from viz.window.features.guide.tutor import Tutor


def install(context: Context) -> None:
    menus, hooks = context.menus, context.hooks

    @cache
    def tutor() -> "Tutor":
        from viz.window.features.guide.tutor import Tutor

        return Tutor(context)

    def toggle() -> None:
        if context.modes.guiding:
            tutor().leave()
        elif context.session.setups:
            tutor().take_up(context.work.progress.guide_in_hand(context.session.setups[0].lesson))
        show_state()

    def show_state() -> None:
        button.setChecked(context.modes.guiding)
        for action in turns:
            action.setEnabled(context.modes.guiding)

    def list_labs() -> None:
        opened = [bookmark for bookmark in context.work.progress.bookmarks().values() if bookmark.text]
        fill(labs, [(lab.title, partial(tutor().take_up, lab.guide)) for lab in opened], "None opened yet")

    def resume() -> None:
        lesson = context.session.setups[0].lesson
        latest = next(iter(context.work.progress.bookmarks().values()), None)
        left_open = latest is not None and latest.open and (latest.lesson == lesson or context.keeper.visiting)
        if latest and left_open and not context.modes.presenting:
            tutor().resume(latest.guide)
        else:
            invitation.offer(lesson)

    def note_check(name: str, code: str, right: bool, verdict: str) -> None:
        from viz.runs.guides.solved import settle_cards

        context.work.progress.note_solution(Solution(name, code, right, verdict))
        if right:  # later, since a card on screen settles itself
            QTimer.singleShot(0, partial(settle_cards, context.work.progress, name))

    guide = menus.add("Learn", "guide", "Open or leave the &guide", toggle, "Ctrl+G")
    turns = [
        menus.add("Learn", "next card", "&Next card", lambda: tutor().turn(1), "Alt+Right"),
        menus.add("Learn", "previous card", "&Previous card", lambda: tutor().turn(-1), "Alt+Left"),
    ]
    menus.add("Learn", "open lab", "Open a &lab…", lambda: tutor().choose_file())
    labs = QMenu("&Your labs", context.window)
    labs.aboutToShow.connect(list_labs)
    menus["Learn"].addMenu(labs)
    menus["Learn"].addSeparator()
    tip = with_own_keys("Short cards that teach this lesson from the beginning (Ctrl+G)")
    button = context.layout.add_button("Guide", tip)
    button.setCheckable(True)
    button.clicked.connect(guide.trigger)
    invitation = Invitation(context, guide.trigger)
    context.modes.guiding_changed.connect(show_state)
    context.keeper.resumed.connect(resume)
    hooks.lesson_chosen.connect(invitation.offer)
    hooks.exercise_checked.connect(note_check)
    hooks.file_openers[".toml"] = lambda path: tutor().open_file(path)
    show_state()

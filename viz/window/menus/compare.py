"""The Compare menu."""

from functools import partial

from PyQt6.QtWidgets import QMenu

from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.naming import run_names
from viz.runs.over_time import AXES
from viz.window.context import Context
from viz.window.playback.session import MOST_RUNS

_WHAT_NEXT = "Now change a setting, and play the runs together."


def install(context: Context) -> None:
    session, menus = context.session, context.menus
    menu = menus["Compare"]

    def pin_run() -> None:
        session.pin()
        context.player.when_ready(tell_letter)

    def tell_letter() -> None:
        letter = run_names(session.setups)[-1][0]
        context.messages.tell(f"Pinned as run {letter}. {_WHAT_NEXT}")

    def withdraw_advice() -> None:
        if context.messages.toast.text.text().endswith(_WHAT_NEXT):
            context.messages.dismiss()

    pin = menus.add(menu, "pin", "&Pin this run", pin_run, "Ctrl+P")
    rival = menus.add(menu, "rival", "", session.compare_with_rival)
    change, remove = QMenu("&Change another run", menu), QMenu("&Unpin", menu)
    menu.addMenu(change)
    menu.addMenu(remove)
    unpin = menus.add(menu, "unpin all", "Unpin &all", session.unpin, "Ctrl+Shift+P")
    menu.addSeparator()
    axes = [(text.capitalize(), name) for name, text in AXES.items()]
    menus.add_choice("Compare", "Plot against", axes, "iteration", lambda axis: session.view(axis=axis))
    context.layout.add_button("Compare", "Pin this run, change something, and see both").setMenu(menu)

    def show_runs() -> None:
        setups, other = session.setups, lesson_named(session.setups[0].lesson).rival
        pin.setEnabled(len(setups) < MOST_RUNS)
        rival.setEnabled(len(setups) < MOST_RUNS)
        rival.setVisible(other is not None)
        rival.setText(f"Against {LESSONS[other].title_in_sentence}" if other else "")
        for each in (change, remove):
            each.clear()
        for run, name in enumerate(run_names(setups)):
            if run != session.explained:
                change.addAction(name.replace("&", "&&"), partial(session.explain_run, run))
                remove.addAction(name.replace("&", "&&"), partial(session.unpin, run))
        for widget in (change, remove, unpin):
            widget.setEnabled(len(setups) > 1)

    def show_axis() -> None:
        menus.actions[f"Plot against: {AXES[session.viewing.axis].capitalize()}"].setChecked(True)

    session.changed.connect(show_runs)
    session.restated.connect(show_runs)
    session.changed.connect(withdraw_advice)
    session.viewing_changed.connect(show_axis)

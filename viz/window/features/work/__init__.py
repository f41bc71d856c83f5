"""The user's work, in the menus: earlier versions of it and a fresh start; and what could not be read."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QMenu

from viz.engine.numbers import counted
from viz.files.atomic import remove_abandoned
from viz.files.work.declined import DeclinedFacts
from viz.files.work.slot import Version
from viz.lessons.registry import LESSONS
from viz.runs.summaries import told_apart
from viz.runs.work import LectureFacts
from viz.window.context import Context
from viz.window.playback.tasks import Task
from viz.window.widgets.menu_bar import fill

_TIDY_MILLISECONDS = 5000  # once the start is well over
_MOST_LISTED = 30


def install(
    context: Context,
    open_copy: Callable[[Path], object],
    open_lecture: Callable[[Version[LectureFacts]], object],
    open_declined: Callable[[Version[DeclinedFacts]], object],
) -> None:
    work, preferences, menus = context.work, context.preferences, context.menus
    earlier = QMenu("Earl&ier work", context.window)

    def reset() -> None:
        if context.session.setups:
            context.session.reset()
            context.stage.maximise(None)

    def list_earlier() -> None:
        context.scribe.write_now()
        entries: list[tuple[float, str, Callable[[], object]]] = []
        on_show = [setup.lesson for setup in context.session.setups[:1]]
        for lesson in LESSONS:
            versions = work.earlier(lesson, lesson in on_show)
            summaries = told_apart([(version.facts.summary, version.facts.details) for version in versions])
            for version, summary in zip(versions, summaries, strict=True):
                act = partial(context.keeper.bring_back, lesson, version)
                entries.append((version.written, f"{LESSONS[lesson].title}: {summary}", act))
        for unrun in work.declined.all():
            text = f"{unrun.facts.name}, with the code that was left unrun"
            entries.append((unrun.written, text, partial(open_declined, unrun)))
        for kept in work.earlier_lectures():
            name = kept.stored.title or Path(kept.facts.path).stem or "A lecture"
            text = f"{name}: {counted(len(kept.stored.demos), 'demo')}, not saved"
            entries.append((kept.written, text, partial(open_lecture, kept)))
        entries += [(path.stat().st_mtime, "Unsaved work", partial(open_copy, path)) for path in work.recovery_copies()]
        entries.sort(key=lambda entry: -entry[0])
        lines = _numbered([f"{text}  ({_date(when)})" for when, text, _ in entries])
        fill(earlier, [(line, act) for line, (_, _, act) in zip(lines, entries, strict=True)], most=_MOST_LISTED)

    def offer_copy() -> None:
        """Once, after an upgrade."""
        for path in work.recovery_copies()[:1]:
            if path.name != preferences.value("lecture/kept", "", str):
                preferences.setValue("lecture/kept", path.name)
                when = _date(path.stat().st_mtime)
                text = f"Your unsaved work from {when} was kept. It is also under File, Earlier work."
                context.messages.offer(text, {"Restore": partial(open_copy, path)})

    def report_damage() -> None:
        for damaged, place in ((preferences.damaged, preferences.copy), (work.store.damaged, work.store.aside)):
            if names := list(dict.fromkeys(damaged.pop(0) for _ in range(len(damaged)))):
                text = f"steplab could not read {' or '.join(names[:3])}. What it found is set aside in {place}."
                context.messages.offer(text, {}, "Close")

    def tidy() -> None:
        tidy_work = work.tidier()
        folders = [preferences.value(key, "", str) for key in ("lecture/folder", "export/folder")]

        def remove(progress: object) -> None:
            tidy_work()
            for folder in filter(None, folders):
                remove_abandoned(Path(folder))

        Task(remove, context.window).start()

    menus["File"].addMenu(earlier)
    menus.add("File", "reset lesson", "Reset this &lesson", reset)
    menus["File"].addSeparator()
    earlier.aboutToShow.connect(list_earlier)
    context.scribe.due.connect(report_damage)
    context.keeper.resumed.connect(offer_copy)
    later = QTimer(context.window)
    later.setSingleShot(True)
    later.timeout.connect(tidy)
    later.start(_TIDY_MILLISECONDS)
    context.hooks.closed.connect(later.stop)


def _numbered(lines: Sequence[str]) -> list[str]:
    """They come newest first. Those that still read the same are counted from the oldest."""
    totals, numbered = Counter(lines), []
    left = totals.copy()
    for line in lines:
        numbered.append(f"{line}, version {left[line]} of {totals[line]}" if totals[line] > 1 else line)
        left[line] -= 1
    return numbered


def _date(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds)
    return f"{when.day} {when:%B at %H:%M}"

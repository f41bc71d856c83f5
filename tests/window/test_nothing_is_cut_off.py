"""Every lesson, preset, phase and dialog, at three sizes."""

import re
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest
from PyQt6.QtCore import QEvent, QPoint
from PyQt6.QtWidgets import QApplication, QDialog, QLabel

from tests.window.features.guide.student import Student
from tests.window.legibility import Inspector
from tests.window.tables import MARKS, finish, paste, use
from viz.canvas.marks.shapes import Marker
from viz.canvas.paint.typeset import picture
from viz.engine.setup import Code
from viz.kit.working.lines import Formula, Remark
from viz.lessons.registry import LESSONS
from viz.runs.presets import presets_of
from viz.runs.setups import timeline_of
from viz.window.features.lecture.private_notes import PrivateNotes
from viz.window.panels.code_lines import LINE_HEIGHT
from viz.window.widgets.trust_dialog import TrustDialog

SIZES = (1024, 768), (1366, 768), (1920, 1080)


class Walk:
    def __init__(self, ui, inspector):
        self.ui, self.window, self.inspector, self.faults = ui, ui.window, inspector, {}

    def sizes(self, sizes=SIZES):
        """Each in turn, beginning with the present one."""
        for size in sorted(sizes, key=lambda size: size[0] != self.window.width()):
            self.window.resize(*size)
            lay_out()
            yield size

    def look(self, where, *checks, sizes=SIZES):
        for size in self.sizes(sizes):
            found = [fault for check in checks for fault in check(self.window)]
            self.note(f"{where} at {size[0]}", self.inspector.faults(self.window) + found)

    def look_at_dialog(self, where, open_it):
        for size in self.sizes():
            open_it()
            finish(self.ui)
            (dialog,) = (each for each in self.window.findChildren(QDialog) if each.isVisible())
            too_large = dialog.width() > size[0] or dialog.height() > size[1]
            self.note(f"{where} at {size[0]}", ["it is larger than the screen"] if too_large else [])
            self.note(f"{where} at {size[0]}", self.inspector.faults(dialog))
            dialog.reject()
            finish(self.ui)

    def note(self, where, faults):
        for fault in faults:
            self.faults.setdefault(fault, where)

    def report(self):
        return "\n".join(f"{where}: {fault}" for fault, where in self.faults.items())


def lay_out():
    for _ in range(6):  # a request can lead to another, one level up
        for kind in (QEvent.Type.LayoutRequest, QEvent.Type.MetaCall):
            QApplication.sendPostedEvents(None, kind)


@pytest.fixture
def walk(open_window, no_run_ahead, monkeypatch):
    ui = open_window()
    ui.window.stage.easing = False
    ui.window.setUpdatesEnabled(False)  # the inspector paints what it needs for itself
    ui.window.session.open_preset("gradient-descent")
    ui.settle()
    return Walk(ui, Inspector(monkeypatch))


@cache
def first_of_each_phase(lesson, preset):
    places = {}
    for frame in islice(timeline_of(presets_of(lesson)[preset].setups[0]).frames(), 1, 120):
        places.setdefault(frame.phase, frame.position)
    return places


def typeset(window):
    working = window.explanation.working
    if not working._working.complete:
        for line in working.lines:
            if isinstance(line, Formula):
                picture(line.latex, False, True)
        working.lay_out()


def plots_have_half(window):
    share = sum(each.width() * each.height() for each in window.stage.canvases.values()) / (1366 * 768)
    if window.width() == 1366 and share < 0.5:
        yield f"the plots have {share:.1%} of the window"


def lead_is_largest(window):
    canvases = window.stage.canvases
    areas = {key: each.width() * each.height() for key, each in canvases.items()}
    lead = window.stage.lead or next(key for key, each in canvases.items() if each.plot.lead)
    if areas[lead] < 0.99 * max(areas.values()):  # equal shares can differ by a pixel
        yield f"{lead} is not the largest plot"


def words_need_no_scrolling(window):
    words = window.explanation.words
    if words.widget().height() > words.height():
        yield "the sentence and the ending do not fit"


def working_and_code_are_whole(window):
    working, code = window.explanation.working, window.explanation.code
    if working.minimumHeight() > working.parentWidget().height():
        yield "the end of the working is hidden"
    if code.viewport().height() % LINE_HEIGHT or code.lines.y() % LINE_HEIGHT:
        yield "the code shows part of a line"
    if code.viewport().height() < code.lit_height and not (code.fold.isVisible() and code.height() < LINE_HEIGHT):
        yield "the lit lines are neither whole nor folded away"


def a_main_setting_shows(window):
    program = window.player.snapshot.frame.program
    if program.main[0] not in window.strip.shown:
        yield f"the strip has no room for {program.main[0]}"


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_preset_at_every_phase(walk, lesson):
    """The first preset is seen at every size throughout, and the others where there is least room."""
    ui, player = walk.ui, walk.window.player
    for number, preset in enumerate(presets_of(lesson)):
        at_ends, between = (SIZES[:2], SIZES[:1]) if number else (SIZES, SIZES)
        walk.window.session.open_preset(lesson, preset)
        ui.settle()
        typeset(walk.window)
        walk.look(f"{lesson}, {preset}, start", plots_have_half, lead_is_largest, a_main_setting_shows, sizes=at_ends)
        for phase, position in first_of_each_phase(lesson, preset).items():
            player.go_to(position)
            ui.settle()
            typeset(walk.window)
            walk.look(
                f"{lesson}, {preset}, {phase}", words_need_no_scrolling, working_and_code_are_whole, sizes=between
            )
        player.run_to_end()
        ui.until(lambda: player.ready and not player.playing)
        typeset(walk.window)
        walk.look(f"{lesson}, {preset}, end", plots_have_half, words_need_no_scrolling, sizes=at_ends)
    assert not walk.faults, walk.report()


def test_every_panel(walk):
    ui, window = walk.ui, walk.window
    for lesson in LESSONS:
        window.session.open_preset(lesson)
        ui.settle()
        ui.more()
        for page in [name for name, tab in window.settings.tabs.buttons.items() if tab.isVisible()]:
            ui.tab(page)
            walk.look(f"{lesson}, More, {page}")
        ui.menu("more")
        ui.menu("predict")
        for _ in range(4):
            if not window.prediction.question:
                ui.press("Right")
        walk.look(f"{lesson}, Predict", words_need_no_scrolling)
        ui.menu("predict")
    for page in ("Points", "History", "Notes", "Working"):
        window.explanation.tabs.choose(page)
        walk.look(page)
    window.messages.warn("That file has no numbers in it. " * 6, "Copy details", print)
    window.messages.offer("Your work on this lesson was set aside.", {"Bring it back": print})
    walk.look("a message and an offer")
    window.messages.dismiss()
    for name in ("contents", "edit code"):
        ui.menu(name)
        walk.look(name)
        ui.menu(name)
    ui.menu("ready lecture: supervised")
    finish(ui)
    walk.look("the lecture")
    assert not walk.faults, walk.report()


def test_every_kind_of_card(walk, tmp_path):
    student = Student(walk.ui).open_lab(tmp_path)
    for card in student.tutor.guide.cards:
        student.go_to(card.title)
        walk.look(card.title)
        student.do_task()
        walk.look(f"{card.title}, done")
    walk.ui.menu("more")
    walk.look("a card and More")
    walk.ui.menu("contents")
    walk.look("contents, with progress")
    assert not walk.faults, walk.report()


def test_every_dialog(walk):
    ui, window = walk.ui, walk.window
    for name in ("type points", "export picture", "export film", "export worksheet", "help keys"):
        walk.look_at_dialog(name, lambda name=name: ui.menu(name))
    window.hooks.exercise_checked.emit("gradient", "pass", True, "Right.")
    walk.look_at_dialog("report", lambda: ui.menu("report"))
    walk.look_at_dialog("a pasted table", lambda: paste(ui, MARKS))
    unclear = "time of going to bed;sleep;price\n23:30;7:30;1.200\n00:15;6:45;3.450\n22:45;8:10;5.100\n"
    walk.look_at_dialog("a table with several readings", lambda: paste(ui, unclear))
    walk.look_at_dialog("trust", lambda: TrustDialog(window, [Code("mine.py", "pass")], print, print).open())
    use(ui, paste(ui, MARKS))
    walk.look("a table of one's own")
    walk.look_at_dialog("tables", lambda: ui.menu("tables"))
    ui.menu("ready lecture: supervised")
    finish(ui)
    walk.look_at_dialog("demos", lambda: ui.menu("demos"))
    walk.look_at_dialog("notes", lambda: (ui.menu("demos"), window.findChild(PrivateNotes).uncover.click()))
    assert not walk.faults, walk.report()


def test_no_state_changes_a_font(ui):
    """Such text would outgrow its widget, and the widget's own font would not show it."""
    rules = re.findall(r"^(Q[^{\n]*)\{([^}]*)\}", QApplication.instance().styleSheet(), re.MULTILINE)
    assert rules and [selector for selector, body in rules if ":" in selector and "font" in body] == []


def narrow_a_button(window):
    window.header.buttons["Compare"].setFixedWidth(50)


def squash_a_sentence(window):
    window.explanation.sentence.setFixedHeight(10)


def cover_a_button(window):
    cover = QLabel("In the way", window)
    cover.move(window.strip.more.mapTo(window, QPoint(4, 4)))
    cover.show()


def lengthen_a_title(window):
    canvas = window.stage.canvases["surface"]
    canvas.plot = replace(canvas.plot, title="A title that goes on and on. " * 20)


def pile_up_labels(window):
    window.stage.overlay("planted", {"surface": [Marker((1.5, -3), text=f"label {number}") for number in range(50)]})


def overrun_the_working(window):
    window.explanation.working.show_lines([Remark("m" * 200)])


@pytest.mark.parametrize(
    ("plant", "fault"),
    [
        (narrow_a_button, "“Compare” is too small"),
        (squash_a_sentence, "is too small"),
        (cover_a_button, "overlaps QLabel “In the way”"),
        (lengthen_a_title, "is elided"),
        (pile_up_labels, "“label 0” overlaps “label 1”"),
        (overrun_the_working, "mmm” is clipped"),
    ],
)
def test_the_inspector_finds_a_planted_fault(ui, monkeypatch, plant, fault):
    inspector = Inspector(monkeypatch)
    ui.window.setUpdatesEnabled(False)
    assert inspector.faults(ui.window) == []
    plant(ui.window)
    lay_out()
    assert fault in "\n".join(inspector.faults(ui.window))


@pytest.mark.parametrize("lesson", LESSONS)
def test_presenting(walk, lesson):
    walk.window.session.open_preset(lesson)
    walk.ui.press("F5")
    walk.window.player.step_iterations(1)
    walk.ui.settle()
    walk.look(lesson, sizes=((1024, 768), (1280, 720)))
    assert not walk.faults, walk.report()

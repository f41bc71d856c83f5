from collections import Counter

from PyQt6.QtGui import QKeySequence

from viz.files.bundled import BUNDLED
from viz.lessons.registry import LESSONS
from viz.runs.presets import presets_of
from viz.window.features.help.book import HelpBook
from viz.window.keys import key_name


def page(ui):
    book = ui.window.findChild(HelpBook)
    assert book.isVisible()
    return book.page.toPlainText()


def keys_of(ui):
    actions = ui.window.menus.actions.values()
    return [key.toString() for action in actions if action.isVisible() for key in action.shortcuts()]


def test_every_key_is_listed_and_has_one_meaning(ui):
    ui.press("F5", "Esc", "F1")
    listed = {key for line in page(ui).splitlines() for key in line.split(" or ")}
    uses = Counter(keys_of(ui))
    assert [key for key in uses if uses[key] > 1 or key_name(QKeySequence(key)) not in listed] == []


def test_each_lesson_has_its_notes(ui):
    ui.press("Shift+F1")
    assert page(ui).startswith("Gradient descent")
    for name, entry in LESSONS.items():
        ui.window.findChild(HelpBook).turn_to(entry.title)
        assert all(preset.answer in page(ui) for preset in presets_of(name).values())


def test_credits_and_about(ui):
    ui.menu("help credits")
    assert all(f"{name}.csv" in page(ui) for name in BUNDLED)
    ui.menu("about")
    assert "General Public License" in page(ui)

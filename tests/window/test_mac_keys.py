"""What a Mac would be given: keys that a MacBook has, in Apple's signs, and menus that stay where they are put."""

import ast
import re
from pathlib import Path

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QLabel, QTextBrowser, QWidget

import viz.window
from resources import RESOURCES
from viz.window import keys
from viz.window.keys import KEY_IN_TEXT, key_name, with_own_keys

SYSTEM_KEYS = "Ctrl+H Ctrl+Alt+H Ctrl+Alt+M Ctrl+Space Ctrl+Tab Ctrl+` Ctrl+, Ctrl+Alt+D Ctrl+Shift+Q Ctrl+Shift+/ F11"
SYSTEM_KEYS += " Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Alt+Esc"
NOT_ON_A_MACBOOK = re.compile(r"\b(F\d+|Home|End|PgUp|PgDown|Del|Ins)\b")


@pytest.fixture
def mac(monkeypatch, open_window):
    monkeypatch.setattr(keys, "ON_A_MAC", True)
    ui = open_window()
    ui.window.session.open_preset("perceptron")
    ui.settle()
    return ui


@pytest.mark.parametrize(
    ("text", "on_a_mac"),
    [
        ("All lessons (Ctrl+Shift+L)", "All lessons (⇧⌘L)"),
        ("Ctrl+Enter runs, and Alt+Right turns.", "⌘↩ runs, and ⌥→ turns."),
        ("Press F5. Page Down plays, Shift+F2 explains", "Press ⇧⌘↩. ↓ plays, ⇧⌘I explains"),
        ("End with Ctrl+M, or Shift+click", "End with ⇧⌘M, or Shift+click"),
    ],
)
def test_a_sentence_names_the_keys_of_its_system(monkeypatch, text, on_a_mac):
    monkeypatch.setattr(keys, "ON_A_MAC", False)
    assert with_own_keys(text) == text
    monkeypatch.setattr(keys, "ON_A_MAC", True)
    assert with_own_keys(text) == on_a_mac
    assert [key_name(key) for key in ("+", "Ctrl++", "Home")] == ["+", "⌘+", "⌘↑"]


def sentences_with_keys(node):
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "with_own_keys":
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        # Qt itself rewrites a key that follows a tab in a menu.
        if KEY_IN_TEXT.search(node.value) and " " in node.value.partition("\t")[0]:
            yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from sentences_with_keys(child)


def test_no_sentence_has_a_pcs_key_written_into_it():
    sources = [path for path in Path(viz.window.__file__).parent.rglob("*.py") if path != Path(keys.__file__)]
    assert [text for path in sources for text in sentences_with_keys(ast.parse(path.read_bytes()))] == []
    assert [path.name for path in RESOURCES.rglob("*.toml") if KEY_IN_TEXT.search(path.read_text("utf-8"))] == []


def test_no_tip_label_or_help_page_shows_a_pcs_key(mac):
    texts = []
    for name in ("help keys", "help teaching", "help lesson", "guide", "edit code"):
        mac.window.menus.actions[name].trigger()
        mac.settle()
        texts += [page.toPlainText() for page in mac.window.findChildren(QTextBrowser)]
    texts += [widget.toolTip() for widget in mac.window.findChildren(QWidget)]
    texts += [label.text() for label in mac.window.findChildren(QLabel)]
    assert "Back to the start (⌘↑)" in texts
    assert [found[0] for text in texts if (found := KEY_IN_TEXT.search(text))] == []


def test_every_action_has_a_key_of_its_own_that_a_macbook_has(mac):
    actions = {name: action for name, action in mac.window.menus.actions.items() if action.shortcuts()}
    assert [name for name, action in actions.items() if NOT_ON_A_MACBOOK.search(action.shortcut().toString())] == []
    taken = [key for action in actions.values() for key in action.shortcuts()]
    taken += map(QKeySequence, SYSTEM_KEYS.split())
    assert [key.toString() for key in taken if taken.count(key) > 1] == []
    assert [key_name(actions[name].shortcut()) for name in ("minimise", "maximise")] == ["⌘M", "⇧⌘M"]


def test_command_with_down_and_up_go_to_the_end_and_the_start(mac, qtbot):
    qtbot.keyClick(mac.window, Qt.Key.Key_Down, Qt.KeyboardModifier.ControlModifier)
    mac.until(lambda: mac.frame.outcome)
    qtbot.keyClick(mac.window, Qt.Key.Key_Up, Qt.KeyboardModifier.ControlModifier)
    mac.until(lambda: mac.frame.step == 0)


def test_only_about_and_quit_move_to_the_applications_menu(ui):
    roles = {action.iconText(): action.menuRole() for menu in ui.window.menus.all() for action in menu.actions()}
    moved = {text: role for text, role in roles.items() if role != QAction.MenuRole.NoRole}
    assert "Settings" in roles
    assert moved == {"Quit": QAction.MenuRole.QuitRole, "About steplab": QAction.MenuRole.AboutRole}

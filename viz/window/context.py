"""All that a feature or a menu is given of the window."""

from collections.abc import Callable
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtWidgets import QWidget

from viz.engine.records import Record
from viz.runs.work import Work
from viz.window.appearance import Appearance
from viz.window.keeper import Keeper
from viz.window.layout import Layout
from viz.window.messages import Messages
from viz.window.modes import Modes
from viz.window.panels.prediction import Prediction
from viz.window.panels.spotlight import Spotlight
from viz.window.panels.stage import Stage
from viz.window.playback.player import Player
from viz.window.playback.session import Session
from viz.window.playlist import Playlist
from viz.window.preferences import Preferences
from viz.window.scribe import Scribe
from viz.window.widgets.menu_bar import Menus


class Hooks(QObject):
    """Where a feature can take part in opening and closing, and hear of what another has done."""

    lesson_chosen = pyqtSignal(str)
    exercise_wanted = pyqtSignal(str)  # by its name
    exercise_checked = pyqtSignal(str, str, bool, str)  # its name, the code, whether that is right, and the verdict
    file_given = pyqtSignal(Path)  # by the desktop or the command line, to be opened as File > Open would
    closed = pyqtSignal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.close_guards: list[Callable[[], bool]] = []  # any that returns false keeps the window open
        self.escapes: list[Callable[[], bool]] = []  # one that returns true has used Esc to put something away
        self.lesson_openers: list[Callable[[str], bool]] = []  # one that returns true has opened the lesson itself
        self.file_openers: dict[str, Callable[[Path], None]] = {}  # by suffix, for files that are not tables


class Context(Record):
    window: QWidget  # as the parent of dialogs, and for its size
    preferences: Preferences
    appearance: Appearance
    player: Player
    session: Session
    playlist: Playlist
    work: Work
    keeper: Keeper
    scribe: Scribe
    stage: Stage
    prediction: Prediction
    spotlight: Spotlight
    menus: Menus
    messages: Messages
    layout: Layout
    modes: Modes
    hooks: Hooks

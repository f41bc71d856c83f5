"""Which of the user's tables is going from lesson to lesson."""

from typing import NamedTuple

from PyQt6.QtCore import QObject

from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.files.demos import KeptTable
from viz.files.work.shelf import Shelf
from viz.window.playback.session import Session


class Picks(NamedTuple):
    """Names of columns."""

    columns: tuple[str, ...] = ()
    label: str | None = None

    @classmethod
    def of(cls, data: Dataset) -> "Picks":
        return cls(data.columns, data.label_column or None)


class OwnTable(QObject):
    def __init__(self, session: Session, shelf: Shelf) -> None:
        super().__init__(session)
        self._shelf = shelf
        self._session = session
        self._shown: Setup | None = None
        self._waiting: tuple[str, str] | None = None  # a lesson that is not using the table, and the table's key
        session.changed.connect(self._on_changed)

    @property
    def following(self) -> KeptTable | None:
        """The table that should go along to the next lesson."""
        if self._waiting:
            return self._shelf.get(self._waiting[1])
        return self._shelf.behind(self._shown.data) if self._shown else None

    def wait_in(self, lesson: str, table: KeptTable) -> None:
        """This lesson is not using the table, which still goes on to the next unless other data is chosen here."""
        self._waiting = lesson, table.key

    def _on_changed(self) -> None:
        earlier, setup = self._shown, self._session.setups[0]
        self._shown = setup
        other_data = earlier is not None and earlier.lesson == setup.lesson and earlier.data != setup.data
        if self._waiting and (setup.lesson != self._waiting[0] or other_data):
            self._waiting = None

"""Remembers the user's own table and the columns chosen from it, as the runs come and go."""

from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from PyQt6.QtCore import QObject

from viz.engine.dataset import Dataset
from viz.engine.setup import Setup, Source
from viz.window.playback.session import Session

if TYPE_CHECKING:
    from viz.files.tables import Table


class Picks(NamedTuple):
    """Names of columns."""

    columns: tuple[str, ...] = ()
    label: str | None = None

    @classmethod
    def of(cls, data: Dataset) -> "Picks":
        return cls(data.columns, data.label_column or None)


class OwnTable(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.left: dict[str, tuple[Setup, ...]] = {}  # each lesson's runs, as they were last seen
        self._session = session
        self._origins: WeakKeyDictionary[Dataset, Table] = WeakKeyDictionary()
        self._picks: WeakKeyDictionary[Table, Picks] = WeakKeyDictionary()
        self._shown: Setup | None = None
        self._waiting_in: str | None = None
        session.changed.connect(self._on_changed)

    @property
    def follows(self) -> bool:
        """Whether the table should go along to the next lesson."""
        table = self._session.table
        return table is not None and (self._waiting_in is not None or self._session.table_in_use() is table)

    def picks(self, table: "Table") -> Picks:
        return self._picks.get(table, Picks())

    def remember(self, table: "Table", data: Dataset) -> None:
        """The user chose these columns. A label is kept through lessons that take none."""
        self._picks[table] = Picks(data.columns, data.label_column or self.picks(table).label)

    def expect(self, table: "Table", data: Dataset) -> None:
        """The table becomes the session's whenever a run on this data is shown, and not before."""
        self._origins[data] = table

    def origin(self, source: Source | None) -> "Table | None":
        return self._origins.get(source) if isinstance(source, Dataset) else None

    def wait_in(self, lesson: str) -> None:
        """This lesson cannot use the table, which still goes on to the next unless other data is chosen here."""
        self._waiting_in = lesson

    def _on_changed(self) -> None:
        session, earlier = self._session, self._shown
        self._shown = setup = session.setups[0]
        self.left[setup.lesson] = session.setups
        other_data = earlier is not None and earlier.lesson == setup.lesson and earlier.data != setup.data
        if setup.lesson != self._waiting_in or other_data:
            self._waiting_in = None
        if self._waiting_in or not isinstance(setup.data, Dataset):
            return
        if (table := self.origin(setup.data)) is not None:
            session.table = table
        elif (table := session.table) is not None and session.table_in_use() is table:  # from the command line
            self.expect(table, setup.data)
            self.remember(table, setup.data)

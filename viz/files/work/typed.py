"""Points that have been typed into a lesson's grid, and not yet used."""

from dataclasses import dataclass

from viz.files.demos import Lecture
from viz.files.work.slot import Slot, Version
from viz.files.work.store import Store


@dataclass(frozen=True)
class Cells:
    names: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    interrupted: bool = False  # the grid was still open

    def __post_init__(self) -> None:
        if any(len(row) != len(self.names) for row in self.rows):
            raise ValueError("Its rows are not as wide as its names.")


class TypedCells:
    """A window replaces only the cells that it has shown, so another window's come up once these are used."""

    def __init__(self, store: Store, lesson: str) -> None:
        self.held = Cells()  # as this window last had them
        self._slot = Slot(store, f"typed/{lesson}", Cells, "the points that you were typing", ())
        self._taken: Version[Cells] | None = None

    def waiting(self) -> Cells:
        if self.held.rows:
            return self.held
        version = self._left_by_others()
        return version.facts if version else Cells()

    def take(self) -> Cells:
        """To go on typing them."""
        if not self.held.rows and (version := self._left_by_others()):
            self._taken, self.held = version, version.facts
        return self.held

    def keep(self, cells: Cells) -> None:
        if cells != self.held:
            self.held = cells
            self._slot.write(Lecture(), cells, self._taken)

    def prune(self, days: float) -> None:
        self._slot.prune(days)

    def _left_by_others(self) -> Version[Cells] | None:
        others = (each for each in self._slot.versions() if not self._slot.owns(each) and each != self._taken)
        return next((version for version in others if version.facts.rows), None)

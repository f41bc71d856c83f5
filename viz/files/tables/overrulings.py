"""What the user has decided about a table, in place of the reader."""

from dataclasses import dataclass, replace
from typing import Literal

Role = Literal["measurement", "time", "class", "identifier", "text"]
# What an ambiguous column's cells mean: the decimal mark of 1,234, the first part of 24:10, or that of 01/02/2024.
Reading = Literal[".", ",", "minutes", "hours", "night", "day", "month"]
NO_HEADER = 0


@dataclass(frozen=True)
class Overrulings:
    """Rows are given by their line in the file, from 1, and columns by their place in `Table.columns`, from 0."""

    header: int | None = None  # its line, or NO_HEADER; None leaves it to the reader
    kept: frozenset[int] = frozenset()  # data just as written, even if it looks like a total or holds -999
    dropped: frozenset[int] = frozenset()
    roles: tuple[tuple[int, Role], ...] = ()
    decimal_commas: bool | None = None  # whether a line such as 1,75 is one number or two
    readings: tuple[tuple[int, Reading], ...] = ()

    def with_header(self, line: int) -> "Overrulings":
        return replace(self.as_found(line), header=line)

    def keeping(self, line: int) -> "Overrulings":
        header = None if self.header == line else self.header
        return replace(self, header=header, kept=self.kept | {line}, dropped=self.dropped - {line})

    def dropping(self, *lines: int) -> "Overrulings":
        header = None if self.header in lines else self.header
        return replace(self, header=header, kept=self.kept.difference(lines), dropped=self.dropped.union(lines))

    def as_found(self, line: int) -> "Overrulings":
        """Leave the row to the reader again."""
        return replace(self, kept=self.kept - {line}, dropped=self.dropped - {line})

    def with_role(self, place: int, role: Role) -> "Overrulings":
        roles = dict(self.roles) | {place: role}
        return replace(self, roles=tuple(sorted(roles.items())))

    def with_reading(self, place: int, reading: Reading) -> "Overrulings":
        readings = dict(self.readings) | {place: reading}
        return replace(self, readings=tuple(sorted(readings.items())))


AUTOMATIC = Overrulings()

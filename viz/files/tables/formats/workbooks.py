"""Spreadsheets, as blocks of rows."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from viz.engine.errors import Cancelled, Progress
from viz.files.tables import limits
from viz.files.tables.formats.rows import CELLS, HEAD, NATIVE, Block, Source
from viz.files.tables.values.cells import folded, number_text
from viz.files.tables.wording import Unreadable, listed, quoted

BLOCK = 8_000  # cells converted at a time


def from_workbook(path: Path, wanted: str | None, progress: Progress) -> tuple[Source, tuple[str, ...], str]:
    """The rows of one sheet, the names of the sheets that are not empty, and that sheet's name."""
    with _as_unreadable(), path.open("rb") as file:
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                limits.check_bytes(sum(member.file_size for member in archive.infolist()))
                for name in archive.namelist():
                    if re.fullmatch(r"xl/worksheets/[^/]*\.xml", name):
                        _check_span(archive, name, progress)
        file.seek(0)
        workbook = CalamineWorkbook.from_filelike(file)
    listing = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names: list[str] = []
    best: tuple[tuple[bool, ...], CalamineSheet] | None = None
    for entry in listing:
        progress(0.0)
        with _as_unreadable():
            sheet = workbook.get_sheet_by_name(entry.name, load_merged_cells=False)
            if sheet.start is None:
                continue
            # Unless one is named: the first with numbers in it, which a cover sheet has not.
            merit: tuple[bool, ...] = (
                entry.name == wanted,
                wanted is not None and folded(entry.name) == folded(wanted),
                entry.visible == SheetVisibleEnum.Visible,
                _holds_numbers(sheet),
            )
        names.append(entry.name)
        if best is None or merit > best[0]:
            best = merit, sheet
    if best is None:
        raise Unreadable("it is empty.")
    merit, sheet = best
    if wanted is not None and not merit[1]:
        known = listed([quoted(name) for name in names])
        raise Unreadable(f"it has no sheet called {quoted(wanted)} with anything in it. It has {known}.")
    limits.check_shape(sheet.height - limits.SPARE_LINES, sheet.width)
    return Source(_blocks(sheet), CELLS), tuple(names), sheet.name


def _check_span(archive: zipfile.ZipFile, name: str, progress: Progress) -> None:
    """Refuse an xlsx sheet before the library allocates every cell up to a stray one far away."""
    rows = columns = 0
    with archive.open(name) as xml:
        piece = xml.read(1 << 16)
        stated = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', piece)
        if stated and _column_number(stated[1]) * int(stated[2]) <= limits.MAX_SHEET_CELLS:
            return
        # The stated span includes cells that are only formatted, so look for those with a value.
        while piece:
            progress(0.0)
            if cells := re.findall(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*><(?:v|is|f)', piece):
                rows = max(rows, int(cells[-1][1]))
                columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
            if rows * columns > limits.MAX_SHEET_CELLS:
                raise Unreadable(
                    f"a sheet spans {rows:,} rows by {columns:,} columns or more, and the limit is "
                    f"{limits.MAX_SHEET_CELLS:,} cells. Clear any far-off cell, or save it as CSV."
                )
            more = xml.read(1 << 17)
            piece = more and piece[-200:] + more


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise Unreadable("it is protected by a password. Save a copy without one.") from None
    except (Unreadable, Cancelled, PermissionError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the Rust library is no Exception
        raise Unreadable("it is damaged, or is not a spreadsheet. Save it again as xlsx or CSV.") from error


def _holds_numbers(sheet: CalamineSheet) -> bool:
    rows = sheet.to_python(nrows=min(HEAD, BLOCK * 10 // sheet.width + 2))
    return sum(any(isinstance(cell, int | float) for cell in row) for row in rows) > 1


def _blocks(sheet: CalamineSheet) -> Iterator[Block]:
    rows = sheet.iter_rows()
    first, size = 1, HEAD + (sheet.start or (0, 0))[0]
    last = (sheet.end or (0, 0))[0] + 1
    while True:
        with _as_unreadable():
            block = [[_text(cell) for cell in row] for row in islice(rows, size)]
        if not block:
            return
        yield Block(range(first, first + len(block)), block, min((first + len(block)) / last, 1.0))
        first, size = first + len(block), BLOCK // sheet.width + 1


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return number_text(cell) + NATIVE
    return str(cell).replace("\n", " ").replace(NATIVE, " ")

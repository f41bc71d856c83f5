"""From a file, or pasted text, to a Table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from viz.engine.errors import InputError, Progress, unwatched
from viz.files.tables import limits
from viz.files.tables.formats.rows import WHOLE, Block, Source
from viz.files.tables.formats.text import NOT_TEXT, from_file, from_text
from viz.files.tables.layout.body import Body
from viz.files.tables.layout.outline import find_layout
from viz.files.tables.layout.totals import summary_rows
from viz.files.tables.table import Table
from viz.files.tables.values.columns import make_columns
from viz.files.tables.wording import Unreadable, places, quoted

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xls", ".ods", ".npy")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SPLITTING = 0.6  # the share of the work that comes before any number is read


def read_table(path: Path, sheet: str | None = None, progress: Progress = unwatched) -> Table:
    """Read a table. Its first bytes, not its suffix, say which format it is in."""
    with _naming(path.name or str(path)):
        if not path.is_file():
            raise Unreadable("it is a folder, not a file." if path.is_dir() else _absent(path))
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            start = file.read(6)
        if start.startswith(_WORKBOOK_STARTS):
            from viz.files.tables.formats.workbooks import from_workbook

            source, sheets, sheet = from_workbook(path, sheet, progress)
            table = _table(source, path.name, path, progress)
            notes = (f"Read the sheet {quoted(sheet)}, one of {len(sheets)}.",) if len(sheets) > 1 else ()
            return replace(table, sheets=sheets, sheet=sheet, notes=notes + table.notes)
        if start == b"\x93NUMPY":
            from viz.files.tables.formats.arrays import from_array

            return from_array(path, progress)
        return _table(from_file(path, progress), path.name, path, progress)


def parse_table(text: str, name: str, progress: Progress = unwatched) -> Table:
    """Read text, such as cells copied from a spreadsheet."""
    with _naming(name):
        return _table(from_text(text), name, None, progress)


def _absent(path: Path) -> str:
    if path.exists():
        return "it is a pipe or a device. Save the data in a file."
    return "there is no such file." if path.parent == Path() else f"there is no such file in {path.parent}."


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as cause:
        raise InputError(f"Cannot read {name}: {cause}") from cause.__cause__
    except UnicodeError as error:
        raise InputError(f"Cannot read {name}: {NOT_TEXT}") from error
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}.") from error
    except MemoryError:
        raise InputError(f"Cannot read {name}: there is not enough memory for it.") from None


def _table(source: Source, name: str, path: Path | None, progress: Progress) -> Table:
    head = next(source.blocks)
    layout = find_layout(head, source)
    body = Body(layout, source)
    body.add(Block(head.lines[layout.start :], head.rows[layout.start :], head.done))
    for block in source.blocks:
        progress(_SPLITTING * block.done)
        body.add(block)
    lines, notes = body.finish()
    columns = make_columns(
        layout.names,
        body.columns,
        source.separator,
        lambda share: progress(_SPLITTING + (1 - _SPLITTING) * share),
    )
    if totals := summary_rows(columns, len(lines)):
        notes.append(f"Skipped {places(source.unit, lines[-totals:].tolist())}: totals or averages.")
        lines = lines[:-totals]
        for texts in body.columns * totals:
            texts.drop_last()
        columns = make_columns(layout.names, body.columns, source.separator, lambda share: progress(1.0))
    if source.separator == WHOLE and columns[0].mark == ",":
        notes.append("Read as one column of numbers with decimal commas.")
    progress(1.0)
    return Table(name, path, columns, lines, source.unit, notes=(*layout.notes, *notes), aliases=layout.aliases)

"""From a file, or pasted text, to a Table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from viz.engine.errors import InputError, Progress, unwatched
from viz.files.reasons import reason_for_file
from viz.files.tables import limits
from viz.files.tables.formats.rows import WHOLE, Source
from viz.files.tables.formats.text import NOT_TEXT, from_file, from_text
from viz.files.tables.layout.body import Body
from viz.files.tables.layout.outline import find_layout
from viz.files.tables.layout.summary_words import label_among
from viz.files.tables.layout.totals import Summaries, find_summaries
from viz.files.tables.overrulings import AUTOMATIC, Overrulings
from viz.files.tables.roles.assign import with_roles
from viz.files.tables.roles.doubts import could_have_decimal_commas, is_correlation_matrix
from viz.files.tables.table import Reason, Skipped, Table
from viz.files.tables.values.columns import make_columns
from viz.files.tables.values.missing_codes import without_missing_codes
from viz.files.tables.wording import Ambiguous, Unreadable, listed, places, quoted

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".arff", ".xlsx", ".xlsm", ".xls", ".ods", ".npy")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SPLITTING = 0.6  # the share of the work that comes before any number is read


def read_table(
    path: Path,
    sheet: str | None = None,
    progress: Progress = unwatched,
    overrulings: Overrulings = AUTOMATIC,
    name: str = "",
) -> Table:
    """Read a table. Its first bytes, not its suffix, say which format it is in. `name` stands for the file's own."""
    name = name or path.name or str(path)
    with _naming(name):
        if not path.is_file():
            raise Unreadable("it is a folder, not a file." if path.is_dir() else _absent(path))
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            start = file.read(6)
        if start.startswith(_WORKBOOK_STARTS):
            from viz.files.tables.formats.workbooks import from_workbook

            source, sheets, sheet = from_workbook(path, sheet, progress)
            table = _table(source, name, path, progress, overrulings)
            notes = (f"Read the sheet {quoted(sheet)}, one of {len(sheets)}.",) if len(sheets) > 1 else ()
            return replace(table, sheets=sheets, sheet=sheet, notes=notes + table.notes)
        if start == b"\x93NUMPY":
            from viz.files.tables.formats.arrays import from_array

            return _finished(replace(from_array(path, overrulings.dropped, progress), name=name), overrulings)
        # The oldest MATLAB format has no signature.
        if start == b"MATLAB" or (path.suffix.lower() == ".mat" and b"\0\0" in start):
            raise Unreadable(
                "it is a MATLAB file. Save the matrix as CSV: writematrix(X, 'data.csv') in MATLAB, "
                "or csvwrite('data.csv', X) in Octave."
            )
        return _table(from_file(path, _separator(overrulings), progress), name, path, progress, overrulings)


def parse_table(text: str, name: str, progress: Progress = unwatched, overrulings: Overrulings = AUTOMATIC) -> Table:
    """Read text, such as cells copied from a spreadsheet."""
    with _naming(name):
        return replace(_table(from_text(text, _separator(overrulings)), name, None, progress, overrulings), text=text)


def read_again(table: Table, overrulings: Overrulings, progress: Progress = unwatched) -> Table:
    """From the same file and sheet, or the same pasted text."""
    if table.text is not None:
        return parse_table(table.text, table.name, progress, overrulings)
    assert table.path is not None
    return read_table(table.path, table.sheet, progress, overrulings, table.name)


def _separator(overrulings: Overrulings) -> str | None:
    return {True: WHOLE, False: ",", None: None}[overrulings.decimal_commas]


def _absent(path: Path) -> str:
    if path.exists():
        return "it is a pipe or a device. Save the data in a file."
    return "there is no such file." if path.parent == Path() else f"there is no such file in {path.parent}."


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as cause:
        if cause.remedy:
            raise Ambiguous(f"Cannot read {name}: {cause}", cause.remedy) from None
        raise InputError(f"Cannot read {name}: {cause}") from cause.__cause__
    except UnicodeError as error:
        raise InputError(f"Cannot read {name}: {NOT_TEXT}") from error
    except OSError as error:
        raise InputError(f"Cannot read {name}: {reason_for_file(error)}.") from error
    except MemoryError:
        raise InputError(f"Cannot read {name}: there is not enough memory for it.") from None


def _table(source: Source, name: str, path: Path | None, progress: Progress, overrulings: Overrulings) -> Table:
    head = next(source.blocks)
    layout = find_layout(head, source, overrulings)
    body = Body(layout, source, overrulings)
    body.add_head(head)
    for block in source.blocks:
        progress(_SPLITTING * block.done)
        body.add(block)
    lines, skipped, notes = body.finish()
    columns = make_columns(
        layout.names,
        body.columns,
        source.separator,
        lambda share: progress(_SPLITTING + (1 - _SPLITTING) * share),
        overrulings,
    )

    def take_out(reasons: dict[int, Reason]) -> None:
        nonlocal lines, columns
        if not reasons:
            return
        if len(reasons) == len(lines):
            raise Unreadable("it has no rows of data.")
        for row, reason in sorted(reasons.items()):
            skipped.append(Skipped(int(lines[row]), reason, tuple(column.text(row) for column in columns)))
        lines = np.delete(lines, list(reasons))
        # Read again, since a label such as Total spoils a column of numbers.
        body.columns = [texts.without(set(reasons)) for texts in body.columns]
        columns = make_columns(layout.names, body.columns, source.separator, lambda share: progress(1.0), overrulings)

    def summaries() -> Summaries:
        return find_summaries(columns, lines, overrulings.kept, lambda: progress(1.0))

    if overrulings.dropped:
        # A total may or may not count the rows that the user drops, so it is looked for with them and without.
        dropped = np.flatnonzero(np.isin(lines, list(overrulings.dropped))).tolist()
        take_out(dict.fromkeys(summaries().rows, Reason.SUMMARY) | dict.fromkeys(dropped, Reason.DROPPED))
    found = summaries()
    if found.false_totals:
        where = places(source.unit, lines[found.false_totals].tolist())
        notes.append(f"Kept {where} as data: the label says total, but the numbers are not the sums of other rows.")
    if found.perhaps_total is not None:
        where = places(source.unit, [int(lines[found.perhaps_total])])
        notes.append(f"Kept {where} as data: its numbers are the sums of those above, but that could be chance.")
    take_out(dict.fromkeys(found.rows, Reason.SUMMARY))
    if source.separator == WHOLE and columns[0].mark == ",":
        notes.append("Read as one column of numbers with decimal commas.")
    progress(1.0)
    table = Table(
        name,
        path,
        columns,
        lines,
        source.unit,
        notes=(*layout.notes, *notes),
        aliases=layout.aliases,
        skipped=tuple(sorted(skipped, key=lambda row: row.line)),
    )
    undecided = source.separator == "," and not layout.header and overrulings.decimal_commas is None
    if undecided and not source.padded and could_have_decimal_commas(columns):
        table = replace(table, doubt="decimal commas")
    return _finished(table, overrulings)


def _labels_of(summaries: list[Skipped]) -> list[str]:
    labels = dict.fromkeys(label_among(row.cells) for row in summaries)
    return [quoted(label) for label in labels if label]


def _finished(table: Table, overrulings: Overrulings) -> Table:
    """What every format has in common, once its data rows are known."""
    columns = [without_missing_codes(column, table.lines, overrulings.kept) for column in table.columns]
    notes = list(table.notes)
    for reason in dict.fromkeys(row.reason for row in table.skipped):
        if reason is not Reason.HEADER:
            rows = [row for row in table.skipped if row.reason is reason]
            where = places(table.unit, [row.line for row in rows])
            if reason is Reason.SUMMARY and (labels := _labels_of(rows)):
                where += f" ({listed(labels, most=4)})"
            notes.append(f"Skipped {where}: {reason.value}.")
    doubt = "correlations" if is_correlation_matrix(columns, len(table)) else table.doubt
    return replace(
        table, columns=with_roles(columns, overrulings), notes=tuple(notes), overrulings=overrulings, doubt=doubt
    )

"""The reader raises nothing but its own error, and never gives a wrong number."""

import csv
import io
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.files.tables import Overrulings, choose, parse_table, read_table

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
NEEDS = [Needs(("x",), more=True, all_by_default=True), Needs(("x", "y"), label=True)]
CELLS = [
    *[
        "",
        " ",
        "x",
        "y",
        "a b",
        "NA",
        "-",
        "+",
        "#",
        "# x",
        "%",
        '"',
        '""',
        "---",
        "Total",
        "mean",
        "date",
        "cm",
    ],
    *["0", "1", "2", "1.5", "2,5", "1.234", "1,234", "1e308", "-1e308", "inf", "5%", "²", "٣", "\0", "\x0c"],
    *[
        "2020",
        "2021",
        "45000",
        "2024-01-31",
        "01/02/2024",
        "0000-01-01",
        "sep=;",
        "0:24:10",
        "-999",
        "Max",
        "Source:",
        "\ud800",
    ],
]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("any") / "data"


def use(read):
    with suppress(InputError):
        table = read()
        names = [column.name for column in table.columns]
        assert all(names) and len(set(names)) == len(names)
        assert all(isinstance(column.text(len(table) - 1), str) for column in table.columns)
        for needs, label in [(needs, label) for needs in NEEDS for label in (None, "1")]:
            with suppress(InputError):
                data = choose(table, needs, label=label)
                assert np.isfinite(data.values).all()
                assert len(data) + data.dropped == len(table)


def use_bytes(path, raw):
    path.write_bytes(raw)
    use(lambda: read_table(path))


def spoilt(raw, changes):
    raw = bytearray(raw)
    for place, byte in changes:
        raw[place % len(raw)] = byte
    return bytes(raw)


changes = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255) | st.integers(48, 57)), max_size=4)


@seeded
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=9), st.sampled_from([*",;\t| ", "  "]))
def test_any_jumble_of_cells(rows, separator):
    use(lambda: parse_table("\n".join(separator.join(row) for row in rows), "pasted"))


some_lines = st.frozensets(st.integers(1, 9), max_size=2)
roles = st.sampled_from(["measurement", "time", "class", "identifier", "text"])


@seeded
@given(
    st.lists(st.lists(st.sampled_from(CELLS + ["3", "4.5", "7"] * 15), min_size=1, max_size=3), max_size=9),
    st.builds(
        Overrulings,
        header=st.none() | st.integers(0, 4),
        kept=some_lines,
        dropped=some_lines,
        roles=st.lists(st.tuples(st.integers(0, 3), roles), max_size=2).map(tuple),
        decimal_commas=st.none() | st.booleans(),
    ),
)
def test_any_overrulings(rows, overrulings):
    use(lambda: parse_table("\n".join(",".join(row) for row in rows), "pasted", overrulings=overrulings))


@seeded
@given(st.text())
def test_any_text(text):
    use(lambda: parse_table(text, "pasted"))


@seeded
@given(
    st.sampled_from([b"", b"\xff\xfe", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x93NUMPY", b"x,y\n1,2\n"]),
    st.binary(),
)
def test_any_bytes(path, start, rest):
    use_bytes(path, start + rest)


@seeded
@given(st.sampled_from(["f8", "f2", "i1", "U2", "S2", "O", "M8[s]", "f4,U1"]), changes)
def test_any_damaged_array(path, dtype, changes):
    file = io.BytesIO()
    np.save(file, np.ones(12, dtype))
    use_bytes(path, spoilt(file.getvalue(), changes))


@pytest.fixture(scope="module")
def workbook_parts():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["x", "y"], [1, 2.5], [3, "a"]):
        book.active.append(row)
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}


@seeded
@given(st.sampled_from(["", "xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/styles.xml"]), changes)
def test_any_damaged_workbook(path, workbook_parts, part, changes):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, raw in workbook_parts.items():
            archive.writestr(zipfile.ZipInfo(name), spoilt(raw, changes) if name == part else raw)
    use_bytes(path, file.getvalue() if part else spoilt(file.getvalue(), changes))


numbers = st.integers(-(10**7), 10**7) | st.integers(-2000, 2000)


@seeded
@given(
    rows=st.lists(st.tuples(numbers, numbers, st.sampled_from(["cat", "big dog", "a, b"])), min_size=2, max_size=8),
    decimals=st.integers(0, 4),
    separator=st.sampled_from(",;\t "),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), ("\u00a0", ",")]),
    above=st.sampled_from(["", "A title\n", "# made in 2024, by us\n\n"]),
    header=st.booleans(),
    labelled=st.booleans(),
)
def test_a_written_table_reads_back_or_is_called_ambiguous(rows, decimals, separator, marks, above, header, labelled):
    values = [[x / 10**decimals, y / 10**decimals] for x, y, _ in rows]
    spelling = str.maketrans({",": marks[0], ".": marks[1]})
    cells = [[f"{value:,.{decimals}f}".translate(spelling) for value in pair] for pair in values]
    if marks[0] == "." and decimals == 0 and separator != ";":
        return  # with no decimal comma and no semicolon, 1.234 is taken at its word
    file = io.StringIO()
    lines = [["x", "y", "kind"]] * header + [[*pair, row[2]] for pair, row in zip(cells, rows, strict=True)]
    csv.writer(file, delimiter=separator).writerows(line[: 2 + labelled] for line in lines)
    try:
        data = choose(parse_table(above + file.getvalue(), "pasted"), Needs(("x", "y")), ["1", "2"])
    except InputError as refusal:
        assert "ambiguous" in str(refusal) or (not header and "read as one column" in str(refusal))
    else:
        assert data.values.tolist() == values

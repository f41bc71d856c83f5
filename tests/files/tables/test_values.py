"""Numbers and dates, however they are spelt."""

import pytest

from viz.engine.errors import InputError


def column(*cells, separator="\t", name="x"):
    return f"{name}{separator}n\n" + "".join(f"{cell}{separator}7\n" for cell in cells)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["−1.5", "–2", "+3", "(4.5)", "6-"], [-1.5, -2, 3, -4.5, -6]),
        (["1,234.5", "12", "1,000,000"], [1234.5, 12, 1e6]),
        (["1.234,5", "12", "1.000"], [1234.5, 12, 1000]),
        (["1\u00a0234,5", "2\u202f000", "3 000"], [1234.5, 2000, 3000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1e-12", "1E300", "1.5D+03", ".5", "5."], [1e-12, 1e300, 1500, 0.5, 5]),
        (["1,5e3", "2,5E-1"], [1500, 0.25]),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4]),
        (["12,5 €", "3 €"], [12.5, 3]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["0:24:10", "1:56:40.5", "59:10", "1 days 02:00:00"], [1450, 7000.5, 3550, 93600]),
        (["1:02.35", "0:59,5"], [62.35, 59.5]),
        (["１２.５", "3"], [12.5, 3]),
        (["0.1000000000000000055", "1700000000.123456"], [0.1, 1700000000.123456]),
    ],
)
def test_numbers(load, cells, values):
    assert load(column(*cells), "x").values[:, 0].tolist() == values


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "?", "NaN", "null", "None", "-", ".", "***", "#DIV/0!", "#N/A"])
@pytest.mark.parametrize("row", range(3))
def test_a_gap_drops_its_row_only_when_its_column_is_chosen(load, gap, row):
    cells = ["1", "2"]
    text = column(*cells[:row], gap, *cells[row:])
    assert (load(text, "x").values.tolist(), load(text, "x").dropped) == ([[1], [2]], 1)
    assert (len(load(text, "n")), load(text, "n").dropped) == (3, 0)


@pytest.mark.parametrize("infinite", ["inf", "-Infinity", "1e999", "∞"])
def test_infinity_is_left_out_with_a_word(load, infinite):
    data = load(column("1", infinite, "2"), "x")
    assert (data.values.tolist(), data.dropped) == ([[1], [2]], 1)
    assert data.notes == ("Left out line 3, where 'x' is infinite.",)


@pytest.mark.parametrize(
    ("code", "others", "missing"),
    [
        (-999, [14.2, 14.4, -3], True),
        (-999, [0, 1200, 2400], True),
        (-99.99, [315.7, 317.4, 316.1], True),
        (9999.9, [3.1, 12, 40], True),
        (99, [1, 5, 3], True),
        (99, [45, 60, 72], False),
        (999, [0, 0, 0], False),
        (999, [120, 450, 89], False),
        (-99, [-60, -70, -65], False),
        (-999, [-400, 800, 120], False),
    ],
)
def test_a_code_is_missing_only_far_from_the_other_values(load, code, others, missing):
    data = load(column(code, *others), "x")
    assert data.values[:, 0].tolist() == (others if missing else [code, *others])
    assert ("Left out line 2, where 'x' has no value." in data.notes) == missing


@pytest.mark.parametrize("cell", ["1_000", "14.6 9", "10²", "½", "<5", "1.2.3", "12,34.5", "1e", "0x1F", "--1"])
def test_a_spoilt_number_is_quoted_with_its_line(load, cell):
    with pytest.raises(InputError) as refusal:
        load(column("1.5", cell, "2.5"), "x")
    assert f"line 3, column 'x' holds '{cell}'" in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (column("1,234", "2,345"), "could be 1.234 or 1234"),
        (column("1.234", "2.345", separator=";"), "could be 1.234 or 1234"),
        (column("987", "412.375"), "could be 412.375 or 412375"),
        (column('"1,234"', "5", separator=","), "could be 1.234 or 1234"),
        (column("1.5", "2,5", "3.5"), "'2,5', but its other numbers have a decimal point"),
        (column("$5", "€6"), "same unit"),
        (column("50%", "0.25"), "same unit"),
        (column("01/02/2024", "03/04/2024"), "could be 1 February or 2 January"),
        (column("13/02/2024", "02/14/2024"), "not a date like its others"),
        (column("2024-01-01", "2024-02-30", "2024-03-01"), "'2024-02-30'"),
    ],
)
def test_doubt_is_named_but_only_if_the_column_is_chosen(load, text, cause):
    with pytest.raises(InputError, match=cause):
        load(text, "x")
    assert set(load(text, "n").values[:, 0]) == {7}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x;y\n1.234;0,5\n", 1234),
        ("x;y\n1.234;0.5\n", 1.234),
        ("x;y\n1,234;0,5\n", 1.234),
        ('x,y\n"1,234",0.5\n', 1234),
        ("x;y\n" + "1.234;1\n" * 5000 + "1.234.567;1\n", 1234),
    ],
)
def test_other_cells_settle_the_decimal_mark(load, text, value):
    assert load(text, "x").values[0, 0] == value


@pytest.mark.parametrize(
    "date",
    [
        "2024-03-14",
        "2024/3/14",
        "14/03/2024",
        "3/14/2024",
        "14.03.2024",
        "14/03/24",
        "14 Mar 2024",
        "14-Mar-24",
        "March 14th, 2024",
        "2024-03-14T00:00:00Z",
        "2024-03-14 05:30:00+05:30",
        "2024-03-13T20:30-03:30",
        "3/14/2024 12:00 AM",
        "14/03/2024 00:00:00",
        "20240314",
        "45365",
    ],
)
def test_dates_become_decimal_years(load, date):
    data = load(column(date, "NA", name="date"), "date")
    assert data.values.tolist() == [[pytest.approx(2024 + (31 + 29 + 13) / 366, abs=1e-11)]]
    assert "decimal years" in data.notes[0]


def test_months_quarters_and_times(load):
    data = load(column("2023-07", "Jul 2023", "2023 Q3", "2023-07-02 12:00"), "x")
    assert data.values[:, 0].tolist() == pytest.approx([2023 + 181 / 365] * 3 + [2023.5], abs=1e-11)


def test_one_late_day_settles_the_order_of_all(load):
    assert load(column("01/02/2023", "01/13/2023"), "x").values[0, 0] == pytest.approx(2023 + 1 / 365, abs=1e-11)


def test_numbers_that_only_look_like_dates_stay_numbers(load):
    assert load(column("45365", "20240314", name="income"), "income").values.tolist() == [[45365], [20240314]]

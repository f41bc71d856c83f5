"""Columns that could be read in more than one way, and what is said of the columns and rows that are not used."""

import pytest

from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.files.tables import AUTOMATIC, choose, default_columns, parse_table

LINE, ONE = Needs(("x", "y")), Needs(("x",))


def table(text, overrulings=AUTOMATIC):
    return parse_table(text, "made.csv", overrulings=overrulings)


@pytest.mark.parametrize(
    ("text", "values", "why"),
    [
        ('v,n\n"$103,479",7\n"$98,100",4\n', [103479, 98100], "it is money"),
        ("v;n\n1.200 €;7\n3.450 €;4\n", [1200, 3450], "it is money"),
        ("v;n\n1.200;7\n950;4\n12.300;5\n", [1200, 950, 12300], "the column also has 950"),
        ('v,n\n"1,200",7\n950,4\n', [1200, 950], "the column also has 950"),
        ('v,n\n"1,200","$7,000"\n"2,100","$4,500"\n', [1200, 2100], "that is how the other columns are written"),
    ],
)
def test_thousands_are_read_on_evidence_and_the_note_gives_it(text, values, why):
    data = choose(table(text), ONE, ["v"])
    assert data.values[:, 0].tolist() == values
    assert data.notes[0].endswith(f" in 'v' as {values[0]}, since {why}.")


@pytest.mark.parametrize(
    "text",
    [
        "v;n\n1,659 €;7\n1,729 €;4\n",
        "v;n\n1,125;7\n2;4\n2,375;5\n",
        "v;n\n1.200;7\n950;4\n4500;5\n",
        'v,n\n"2,536",7\n"3,034",4\n',
    ],
)
def test_numbers_that_may_well_be_decimals_are_not_guessed(text):
    with pytest.raises(InputError, match="ambiguous"):
        choose(table(text), ONE, ["v"])


@pytest.mark.parametrize(("cells", "values"), [("$3.459 $3.519", [3.459, 3.519]), ("1.125 950", [1.125, 950])])
def test_a_point_between_commas_stays_decimal(cells, values):
    text = "v,n\n" + "".join(f"{cell},7\n" for cell in cells.split())
    assert choose(table(text), ONE, ["v"]).values[:, 0].tolist() == values


@pytest.mark.parametrize(
    ("cells", "reading", "values"),
    [
        ("2,536 3,034", ".", [2536, 3034]),
        ("2,536 3,034", ",", [2.536, 3.034]),
        ("$12,536 $13,034", ",", [12.536, 13.034]),
        ("23:30 00:15", "minutes", [1410, 15]),
        ("23:30 00:15", "hours", [23.5, 0.25]),
        ("23:30 00:15", "night", [23.5, 24.25]),
        ("01/02/2023 01/01/2023", "day", [2023 + 31 / 365, 2023]),
        ("01/02/2023 01/01/2023", "month", [2023 + 1 / 365, 2023]),
    ],
)
def test_a_reading_settles_a_column(cells, reading, values):
    text = "n;v\n" + "".join(f"7;{cell}\n" for cell in cells.split())
    assert reading in table(text).columns[1].ambiguity.titles
    data = choose(table(text, AUTOMATIC.with_reading(1, reading)), ONE, ["v"])
    assert data.values[:, 0].tolist() == pytest.approx(values, abs=1e-9)


@pytest.mark.parametrize(("name", "value"), [("sleep (h:mm)", 7.5), ("lap (mm:ss)", 450)])
def test_a_name_settles_a_duration(name, value):
    assert choose(table(f"n,{name}\n5,7:30\n3,6:45\n"), ONE, [name]).values[0, 0] == value


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("price;area;rooms\n103,479;63;2\n117,098;70;5\n125,353;91;3\n", "price"),
        ("price;area;rooms\n103;63;2\nask;70;5\n125;91;3\n", "price"),
        ("area;rooms;worth\n63;2;103,479\n70;5;117,098\n91;3;125,353\n", "worth"),
    ],
)
def test_a_target_that_cannot_be_read_is_not_swapped_for_another(text, target):
    assert default_columns(table(text), LINE)[0] == ("area", target)
    with pytest.raises(InputError, match=f"column '{target}' holds"):
        choose(table(text), LINE)


@pytest.mark.parametrize("header", ["price,sales", "precio,ventas", "Preis,Absatz", "prix,ventes"])
def test_sales_after_price_is_y_in_each_language(header):
    assert default_columns(table(f"{header}\n10,100\n12,90\n11,97\n"), LINE)[0] == tuple(header.split(","))


def test_defaults_name_the_columns_that_they_pass_over():
    wide = table("a,b,c,d,e,f,g,h,i\n" + "".join(",".join([cell] * 9) + "\n" for cell in ("1.5", "7.5", "4.5")))
    assert choose(wide, LINE).notes == ("Not used: 'b', 'c', 'd', 'e', 'f' and 2 more.",)
    assert choose(wide, LINE, ["a", "b"]).notes == ()


def test_small_sums_on_the_line_of_the_data_may_be_chance():
    rows = "x,y\n1,2\n2,3\n3,5\n4,8\n"
    kept = table(rows + "10,18\n")
    assert len(kept) == 5
    assert "Kept line 6 as data" in kept.notes[0]
    assert len(table("x,y\n1,52\n2,53\n3,55\n4,58\n10,218\n")) == 4
    assert len(table("x,y\n1.3,2.7\n2.1,4.1\n3.4,6.9\n4.2,8.3\n11.0,22.0\n")) == 4


@pytest.mark.parametrize("groups", [",Before,Before,After,After", ",Before,,After,"])
@pytest.mark.parametrize("ids", [("7", "3"), ("Ada", "Bo")])
def test_names_that_repeat_are_joined_to_their_group(groups, ids):
    read = table(f"{groups}\nid,kg,bp,kg,bp\n{ids[0]},80,130,77,125\n{ids[1]},92,141,88,135\n")
    assert [column.name for column in read.columns] == ["id", "Before kg", "Before bp", "After kg", "After bp"]
    assert read.notes == ()


def test_notes_place_a_units_row_and_quote_a_subtotal():
    text = "shop,a,b\n,cm,g\nP,1.5,10.2\nQ,2.5,14.1\nR,3.2,16.3\nZwischensumme,7.2,40.6\nS,4.5,21\n"
    assert table(text).notes == (
        "Skipped line 2: between the header and the data.",
        "Skipped line 6 ('Zwischensumme'): totals or statistics of other rows.",
    )

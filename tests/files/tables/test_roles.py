"""Default columns and labels, on made-up tables with the shapes that courses hand out."""

import numpy as np
import pytest

from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.files.tables import choose, default_columns, parse_table

ONE = Needs(("x",))
LINE = Needs(("x", "y"))
CLUSTERS = Needs(("x", "y"), more=True, fewer=True)
CLASSIFY = Needs(("x1", "x2"), label=True)
EVERY = Needs(("x1", "x2"), more=True, colours=True, all_by_default=True)
REGRESS = Needs(("x", "y"), more=True, all_by_default=True)
ROWS = 60


def made(shape, header=True, separator=","):
    """Each column is name=recipe: 1.. counts, 1-9 is whole numbers, 1~9 is decimals, a|b is a choice, * is prose."""
    random = np.random.RandomState(3)
    columns = []
    for name, recipe in (part.strip().split("=") for part in shape.split(";")):
        if recipe.endswith(".."):
            cells = np.arange(ROWS) + int(recipe[:-2])
        elif "|" in recipe:
            cells = random.permutation(np.resize(recipe.split("|"), ROWS))
        elif "~" in recipe:
            cells = random.uniform(*map(float, recipe.split("~")), ROWS).round(2)
        elif "-" in recipe:
            low, high = map(int, recipe.split("-"))
            cells = random.randint(low, high + 1, ROWS)
        else:
            cells = [recipe.replace("*", f"item {chr(97 + row % 26)}{row}") for row in range(ROWS)]
        columns.append([name, *cells] if header else cells)
    return parse_table("\n".join(separator.join(map(str, row)) for row in zip(*columns, strict=True)), "made.csv")


def numbered(*positions):
    return ", ".join(f"column {position}" for position in positions)


TITANIC = made(
    "PassengerId=1..; Survived=0-1; Pclass=1-3; Name=*; Sex=male|female; Age=1~70; SibSp=0-5; Parch=0-5; "
    "Ticket=17599|113803|373450|A/5 21171; Fare=7~90; Cabin=|||C85|E46; Embarked=S|C|Q"
)
ADS = made("User ID=15600000-15800000; Gender=Male|Female; Age=18-60; EstimatedSalary=15000-150000; Purchased=0-1")
MALL = made("CustomerID=1..; Genre=Male|Female; Age=18-70; Annual Income (k$)=15-137; Spending Score (1-100)=1-99")
HOUSES = made("size=800-4000; bedrooms=1-3; price=170000-700000")
SALES = made("id=1000000-9999999; price=75000-900000; bedrooms=1-5; sqft=400-5000; waterfront=0-1; zipcode=98001-98199")
BIOPSIES = made("=1000000-1400000; =1-10; =1-10; =1|2|10|5|?|7; =1-10; =2|4", header=False)
PIMA = made("Pregnancies=0-12; Glucose=60-199; BMI=18~50; Age=21-70; Outcome=0-1")
WINES = made("fixed acidity=4~15; pH=2.8~4; quality=3-8; alcohol=8~14", separator=";")
CARS = made("=*; mpg=10~34; cyl=4|6|8; hp=52-335; wt=1.5~5.4; vs=0-1; am=0-1; gear=3-5; carb=1-8")
HEART = made("age=29-77; sex=0-1; cp=0-3; chol=126-564; restecg=0-2; oldpeak=0~6; target=0-1")
SURVEY = made("respondent=101..; q1=1-5; q2=1-3; q3=1-5; q4=1-5; gender=1-2")
FIRES = made("day=1-30; month=6-9; year=2012; Temperature=22-42; RH=21-90; Classes=fire|not fire")
SALARIES = made("Position=*; Level=1..; Salary=45000-900000")
GLASS = made("=1..; =1.5~1.6; =10~17; =0~4; =1|2|3|5|6|7", header=False)
DIABETES = made("age=0~1; bmi=0~1; target=25-346; bp=0~1")
DIGITS = made("label=0-9; pixel1=0; pixel2=0-255; pixel3=0-255")
SERIES = made("Year=1960..; rain=400~900; temp=13~15")
LOGGER = made("time (s)=0..; volts=0~5")


@pytest.mark.parametrize(
    ("table", "needs", "columns", "label"),
    [
        (TITANIC, LINE, "Age, Fare", None),
        (TITANIC, EVERY, "Age, SibSp, Parch, Fare", "Survived"),
        (ADS, CLASSIFY, "Age, EstimatedSalary", "Purchased"),
        (MALL, EVERY, "Age, Annual Income (k$), Spending Score (1-100)", "Genre"),
        (MALL, CLUSTERS, "Age, Annual Income (k$)", None),
        (HOUSES, LINE, "size, price", None),
        (HOUSES, REGRESS, "size, bedrooms, price", None),
        (SALES, REGRESS, "bedrooms, sqft, waterfront, price", None),
        (BIOPSIES, EVERY, numbered(2, 3, 4, 5), "column 6"),
        (PIMA, CLASSIFY, "Pregnancies, Glucose", "Outcome"),
        (WINES, LINE, "fixed acidity, quality", None),
        (WINES, CLASSIFY, "fixed acidity, pH", "quality"),
        (CARS, REGRESS, "cyl, hp, wt, vs, am, gear, carb, mpg", None),
        (CARS, CLASSIFY, "mpg, cyl", "am"),
        (HEART, EVERY, "age, chol, oldpeak", "target"),
        (SURVEY, EVERY, "q1, q2, q3, q4", "gender"),
        (FIRES, LINE, "Temperature, RH", None),
        (SALARIES, LINE, "Level, Salary", None),
        (GLASS, EVERY, numbered(2, 3, 4), "column 5"),
        (DIABETES, LINE, "age, target", None),
        (DIGITS, EVERY, "pixel2, pixel3", "label"),
        (SERIES, LINE, "Year, temp", None),
        (SERIES, REGRESS, "Year, rain, temp", None),
        (made("price=900-30000; year=2005-2023; km=100-250000"), REGRESS, "year, km, price", None),
        (made("date=2024/03/14|2024/05/02; km=100-250000; price=900-30000"), REGRESS, "km, price", None),
        (SERIES, ONE, "rain", None),
        (SERIES, EVERY, "rain, temp", None),
        (LOGGER, LINE, "time (s), volts", None),
        (LOGGER, ONE, "volts", None),
        (made("=1950..; =0~5", header=False), ONE, "column 2", None),
        (made("=0-1; =0-1; =0-1", header=False), CLASSIFY, numbered(1, 2), "column 3"),
        (made("dose=1-4; growth=0~9"), LINE, "dose, growth", None),
        (made("score=0~9"), CLUSTERS, "score", None),
        (made("id=1..; score=0~9"), CLUSTERS, "score", None),
        (made("a=0~1; dust=0.3|0.30000000000000004; b=0~1"), EVERY, "a, b", None),
        (made("a=0~1; huge=1e200|2e200; b=0~1"), EVERY, "a, b", None),
    ],
)
def test_defaults_are_those_that_a_person_would_choose(table, needs, columns, label):
    data = choose(table, needs)
    assert (", ".join(data.columns), data.label_column or None) == (columns, label)
    assert default_columns(table, needs) == (data.columns, label)


def test_each_column_has_one_role():
    roles = {column.name: column.role for column in (*TITANIC.columns, *SERIES.columns)}
    assert [roles[name] for name in ("PassengerId", "Pclass", "Sex", "Name", "Age", "Year")] == [
        *("identifier", "class", "class", "text", "measurement", "time")
    ]


def test_columns_left_out_are_named_with_the_reason():
    table = parse_table("id,a,code word,b,one\n7,1.5,12,3,1\n3,2.5,XK 2,4.5,1\n9,0.5,40,8,1\n", "made.csv")
    assert choose(table, EVERY).notes == (
        "Left out the column 'code word'. On line 3, column 'code word' holds 'XK 2', which is not a number. "
        "Correct it, or write NA to leave the row out.",
        "Left out the columns 'id' (an identifier), 'one' (constant).",
    )


@pytest.mark.parametrize(("ids", "needs"), [("1000-9999", LINE), ("1..", EVERY)])
def test_an_identifier_that_would_give_nonsense_is_used_only_when_it_is_named(ids, needs):
    table = made(f"id={ids}; score=0~9")
    with pytest.raises(InputError, match=r"'id' \(an identifier\).*--column"):
        choose(table, needs)
    assert choose(table, needs, ["id", "score"]).columns == ("id", "score")


@pytest.mark.parametrize(
    ("shape", "needs", "columns", "stand_in"),
    [
        ("hours=0~9; passed=0-1", LINE, ("hours", "passed"), "'passed' (class codes)"),
        ("passed=0-1; hours=0~9", LINE, ("hours", "passed"), "'passed' (class codes)"),
        ("sex=0-1; height=150~190", LINE, ("sex", "height"), "'sex' (class codes)"),
        ("hours=0~9; passed=0-1", EVERY, ("hours", "passed"), "'passed' (class codes)"),
        ("hours=0~9; sex=0-1; passed=0-1", CLASSIFY, ("hours", "sex"), "'sex' (class codes)"),
        ("id=1..; score=0~9", LINE, ("id", "score"), "'id' (an identifier)"),
    ],
)
def test_with_too_few_measurements_other_numbers_stand_in(shape, needs, columns, stand_in):
    data = choose(made(shape), needs)
    assert data.columns == columns
    assert data.notes == (f"Used {stand_in} as numbers, since the table has too few measurements.",)


def test_a_regression_takes_columns_of_0_and_1_as_inputs_but_not_other_codes():
    data = choose(made("age=18~65; smoker=0-1; class=1-3; charges=1000~9000; member=0-1"), REGRESS)
    assert data.columns == ("age", "smoker", "member", "charges")
    assert data.notes == ("Left out the column 'class' (class codes).",)


@pytest.mark.parametrize("header", ["", "x,y\n", "a,b\n", "year,value\n"])
@pytest.mark.parametrize("needs", [LINE, CLUSTERS, EVERY])
@pytest.mark.parametrize("rows", [[[1, 2], [2, 4], [3, 5], [4, 4], [5, 5]], [[1, 1], [2, 1], [3, 2], [6, 4]]])
def test_a_textbook_table_is_used_whole(header, needs, rows):
    table = parse_table(header + "".join(f"{x},{y}\n" for x, y in rows), "book.csv")
    assert choose(table, needs).values.tolist() == rows


@pytest.mark.parametrize("header", ["", "x1,x2,y\n", "A,B,out\n"])
@pytest.mark.parametrize("outputs", ["0110", "0001"])
def test_a_truth_table_is_two_inputs_and_a_label(header, outputs):
    text = "".join(f"{a},{b},{out}\n" for (a, b), out in zip(["00", "01", "10", "11"], outputs, strict=True))
    data = choose(parse_table(header + text, "gate.csv"), CLASSIFY)
    assert (data.values.tolist(), data.labels.tolist()) == ([[0, 0], [0, 1], [1, 0], [1, 1]], list(map(int, outputs)))


def test_a_spoilt_column_with_none_to_take_its_place_is_quoted():
    with pytest.raises(InputError, match="line 3, column 'b' holds 'about 5'"):
        choose(parse_table("a,b\n1.5,2\n3,about 5\n4,7\n", "made.csv"), LINE)


def test_default_columns_leave_rows_to_work_on():
    table = parse_table("a,b,c,d\n1.5,2.5,1.1,\n3.5,1.5,2.2,\n4.5,7.5,,3.3\n0.5,9.5,,4.4\n", "made.csv")
    assert choose(table, EVERY).columns == ("a", "b", "c")


def test_colouring_drops_no_row_and_can_be_turned_off():
    table = made("a=0~1; b=0~1; sex=m|f|NA")
    data = choose(table, EVERY)
    assert (len(data), data.classes) == (ROWS, ("f", "m", "(no label)"))
    assert choose(table, EVERY, label="").labels is None


def test_na_is_a_class_among_two_letter_codes():
    assert choose(made("a=0~1; b=0~1; where=NA|EU"), CLASSIFY).classes == ("EU", "NA")
    assert choose(made("a=0~1; b=0~1; where=NA|Europe|Asia"), CLASSIFY).dropped == ROWS / 3

"""Choosing columns and labels, by name and by default."""

import numpy as np
import pytest

from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.files.tables import choose, default_columns, parse_table

LINE = Needs(("x", "y"))
CLASSIFY = Needs(("x1", "x2"), label=True)
EVERY = Needs(("x1", "x2"), more=True, all_by_default=True)
PETS = parse_table("Age,mass,2,kind\n1,4.5,7,cat\n3,NA,8,hen\n2,9.5,9,dog\n5,3.5,6,\n", "pets.csv")


def table(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return parse_table("\n".join(",".join(map(str, row)) for row in rows), "made.csv")


A, B, C = [0.5, 2.5, 1.5, 4.5], [3, 1, 4, 9], [9.5, 2.5, 6.5, 5.5]


def test_a_name_comes_before_a_position_and_case_is_forgiven():
    assert choose(PETS, LINE, [" age", "2"]).columns == ("Age", "2")
    assert choose(PETS, LINE, ["3", "1"]).columns == ("2", "Age")


def test_values_are_read_only_columns_and_may_repeat():
    values = choose(PETS, LINE, ["mass", "mass"]).values
    assert values.tolist() == [[4.5, 4.5], [9.5, 9.5], [3.5, 3.5]]
    assert (values.dtype, values.flags.f_contiguous, values.flags.writeable) == (np.float64, True, False)


def test_defaults_fill_in_the_rest():
    assert choose(PETS, LINE, ["mass"]).columns == ("mass", "2")
    assert choose(PETS, Needs(("x", "y"), fewer=True), ["mass"]).columns == ("mass",)


def test_a_label_is_loaded_when_named_and_lost_classes_go():
    data = choose(PETS, LINE, ["Age", "mass"], "kind")
    assert (data.classes, data.labels.tolist(), data.dropped) == (("cat", "dog"), [0, 1], 2)
    assert (data.label_column, data.labels.flags.writeable) == ("kind", False)


@pytest.mark.parametrize(
    ("cells", "classes", "labels"),
    [
        (["Yes", " no ", "YES", "Yes"], ("no", "Yes"), [1, 0, 1, 1]),
        (["1", "1.0", "10", "-2"], ("-2", "1", "10"), [1, 1, 2, 0]),
        (["10", "9", "9.0", "other"], ("9", "10", "other"), [1, 0, 0, 2]),
        (["caf\u00e9", "cafe\u0301", "None", "?"], ("café", "None"), [0, 0, 1]),
        (["no", "no.", "ｎｏ", "yes"], ("no", "yes"), [0, 0, 0, 1]),
        (["+", "-", "-", "+"], ("-", "+"), [1, 0, 0, 1]),
        (["0", "-0", "1", "NA"], ("0", "1"), [0, 0, 1]),
    ],
)
def test_labels(cells, classes, labels):
    data = choose(table(a=A, b=B, k=cells), CLASSIFY, label="k")
    assert (data.classes, data.labels.tolist()) == (classes, labels)


@pytest.mark.parametrize(
    ("columns", "needs", "expected"),
    [
        ({"": [0, 1, 2, 3], "a": A, "b": B}, LINE, (("a", "b"), None)),
        ({"n": [1, 2, 3, 4], "a": A, "b": B}, LINE, (("a", "b"), None)),
        ({"PatientId": [70, 31, 55, 12], "one": [1] * 4, "a": A, "b": B}, LINE, (("a", "b"), None)),
        ({"acid": B, "a": A, "c": C}, LINE, (("acid", "c"), None)),
        ({"year": [2001, 2002, 2003, 2004], "a": A, "b": B}, LINE, (("year", "b"), None)),
        ({"n": [1, 2, 3, 4], "a": A}, LINE, (("n", "a"), None)),
        ({"a": A, "y": B, "x": C}, LINE, (("x", "y"), None)),
        ({"id": B, "a": A, "class": [1, 2, 3, 1], "b": B, "c": C}, EVERY, (("a", "b", "c"), None)),
        ({"k": [0, 1, 1, 0], "a": A, "b": B}, CLASSIFY, (("a", "b"), "k")),
        ({"who": "pqrs", "a": A, "b": B, "ill": "ynny"}, CLASSIFY, (("a", "b"), "ill")),
        ({"species": "pqrp", "a": A, "b": B, "sex": "mffm"}, CLASSIFY, (("a", "b"), "species")),
        ({"a": [0, 1, 0, 1], "b": [0, 0, 1, 1], "y": [0, 1, 1, 0]}, CLASSIFY, (("a", "b"), "y")),
        ({"a": A, "c": C}, CLASSIFY, (("a", "c"), None)),
    ],
)
def test_default_columns(columns, needs, expected):
    assert default_columns(table(**columns), needs) == expected


def test_a_column_chosen_as_numbers_is_not_the_default_label():
    made = table(a=A, k=[0, 1, 1, 0], b=[0, 0, 1, 1])
    assert choose(made, CLASSIFY, ["a", "b"]).label_column == "k"


@pytest.mark.parametrize(
    ("source", "needs", "columns", "message"),
    [
        (
            PETS,
            LINE,
            ["height"],
            "pets.csv has no column 'height'. Its columns are 'Age', 'mass', '2', 'kind'",
        ),
        (PETS, LINE, ["0"], "no column '0'"),
        (PETS, LINE, ["5"], "no column '5'"),
        (PETS, LINE, ["1", "2", "3"], "takes 2 columns.*3 of pets.csv"),
        (PETS, LINE, ["Age", "kind"], "pets.csv. On line 2, column 'kind' holds 'cat'"),
        (table(a=A, k="pqrs"), LINE, [], "made.csv has only 1"),
        (table(a=A, c=C), CLASSIFY, [], "class labels.*made.csv"),
        (table(a=A, b=["NA"] * 4), LINE, ["a", "b"], "'b' has no values"),
        (table(a=[1, "NA"], b=["NA", 2]), LINE, [], "made.csv has no rows left"),
    ],
)
def test_refusals(source, needs, columns, message):
    with pytest.raises(InputError, match=message):
        choose(source, needs, columns)

import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine
from sklearn.svm import SVC

from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.files.bundled import BUNDLED, load_bundled
from viz.files.tables import choose

PAIR = Needs(("x", "y"))


@pytest.mark.parametrize(
    ("name", "used", "dropped"),
    [("penguins", 342, 2), ("iris", 150, 0), ("wine", 178, 0), ("engel", 235, 0), ("co2", 2225, 59)],
)
def test_each_set_loads_with_its_credit_and_a_line_worth_fitting(name, used, dropped):
    table, entry = load_bundled(name), BUNDLED[name]
    data = choose(table, PAIR, entry.line)
    assert (len(data), data.dropped, data.credit, table.notes) == (used, dropped, entry.credit, ())
    assert np.corrcoef(data.values.T)[0, 1] > 0.85
    assert len(choose(table, PAIR, entry.clusters)) == used
    assert f"## {name}.csv" in (files("resources") / "data" / "CREDITS.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "wrong"), [("penguins", 0), ("iris", 0), ("wine", 2)])
def test_a_line_separates_the_positive_class(name, wrong):
    entry = BUNDLED[name]
    data = choose(load_bundled(name), PAIR, entry.classify, entry.label)
    positive = data.labels == data.classes.index(entry.positive)
    predicted = SVC(kernel="linear", C=1e4).fit(data.values, positive).predict(data.values)
    assert (predicted != positive).sum() == wrong


@pytest.mark.parametrize(("name", "original"), [("iris", load_iris), ("wine", load_wine)])
def test_values_are_those_of_scikit_learn(name, original):
    data = choose(load_bundled(name), Needs(("x",), more=True, label=True, all_by_default=True))
    assert np.array_equal(data.values, original().data)
    assert np.array_equal(data.labels, original().target)


def test_an_unknown_name_lists_the_real_ones():
    with pytest.raises(InputError, match="penguins"):
        load_bundled("puffins")


def test_listing_the_sets_does_not_import_the_reader():
    code = "import sys, viz.files.bundled; print('viz.files.tables' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"

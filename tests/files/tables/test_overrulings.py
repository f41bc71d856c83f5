"""What the reader decided can be seen and overruled, and each stop has a way past it."""

import json

import numpy as np
import pytest

from viz.cli import main
from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.files.tables import AUTOMATIC, NO_HEADER, Ambiguous, Reason, Skipped, choose, parse_table, read_table

ONE, LINE = Needs(("x",)), Needs(("x", "y"))
CLUSTERS = Needs(("x", "y"), more=True, fewer=True)
SHEET = "Cress\n\nname,x,y\n,cm,g\nAda,4,20\nBo,9,35\n# rained\nCy,2,11\nTotal,15,66\nSource: us\n"
HEIGHTS = "1,75\n1,82\n1,68\n"
MATRIX = ",a,b,c\na,1,0.7,0.6\nb,0.7,1,0.5\nc,0.6,0.5,1\n"


def read(text, overrulings=AUTOMATIC):
    return parse_table(text, "pasted", overrulings=overrulings)


def names(table):
    return [column.name for column in table.columns]


def test_skipped_rows_stand_in_place_with_their_reasons():
    table = read(SHEET)
    assert [table.in_file_order(position) for position in range(len(table) + len(table.skipped))] == [
        Skipped(1, Reason.ABOVE, ("Cress",)),
        Skipped(3, Reason.HEADER, ("name", "x", "y")),
        Skipped(4, Reason.UNDER_HEADER, ("", "cm", "g")),
        0,
        1,
        Skipped(7, Reason.AMONG, ("# rained",)),
        2,
        Skipped(9, Reason.SUMMARY, ("Total", "15", "66")),
        Skipped(10, Reason.BELOW, ("Source: us",)),
    ]


def test_skipped_cells_stay_under_their_columns():
    assert read(",x,,y\n,cm,,g\n,1,,2\n,4,,3\n").skipped[1].cells == ("cm", "g")


@pytest.mark.parametrize("line", [1, 4, 7, 9, 10])
def test_any_skipped_row_can_be_kept(line):
    table = read(SHEET, AUTOMATIC.keeping(line))
    assert (table.lines.tolist(), names(table)) == (sorted([5, 6, 8, line]), ["name", "x", "y"])


@pytest.mark.parametrize("line", [5, 6, 8])
def test_any_row_can_be_dropped_and_a_total_that_counted_it_is_still_one(line):
    table = read(SHEET, AUTOMATIC.dropping(line))
    assert table.lines.tolist() == sorted({5, 6, 8} - {line})
    assert f"Skipped line {line}: left out by you." in choose(table, LINE).notes


def test_keeping_one_subtotal_leaves_the_others_skipped():
    text = "x,y\n21,55\n43,62\n68,71\n132,188\n35,58\n52,69\n77,75\n164,202\n"
    assert read(text, AUTOMATIC.keeping(5)).lines.tolist() == [2, 3, 4, 5, 6, 7, 8]


def test_the_header_can_be_moved_or_taken_away():
    assert names(read(SHEET, AUTOMATIC.with_header(4))) == ["column 1", "cm", "g"]
    assert names(read("10,20\n1,2\n4,3\n", AUTOMATIC.with_header(1))) == ["10", "20"]
    years = "land,2019,2020\nA,1.5,2\nB,3,4\nC,5,7\n"
    assert (len(read(years)), len(read(years, AUTOMATIC.with_header(NO_HEADER)))) == (3, 4)
    assert len(read(years, AUTOMATIC.keeping(1))) == 4
    with pytest.raises(InputError, match="line 2 cannot be the header"):
        read(SHEET, AUTOMATIC.with_header(2))


def test_a_role_can_be_changed():
    text = "id,a,b\n7,1.5,2.5\n3,2.5,9.5\n9,0.5,4.5\n"
    assert choose(read(text, AUTOMATIC.with_role(0, "measurement")), LINE).columns == ("id", "b")
    assert choose(read(text, AUTOMATIC.with_role(1, "identifier")), ONE).columns == ("b",)


def test_a_kept_row_keeps_its_code():
    text = "x\n1\n2\n-999\n4\n"
    assert (len(choose(read(text), ONE)), len(choose(read(text, AUTOMATIC.keeping(4)), ONE))) == (3, 4)


def test_files_and_arrays_take_overrulings(saved, tmp_path):
    np.save(tmp_path / "a.npy", [[1.5, 2.5], [3, 5], [4, 9]])
    for path in (saved("1.5,2.5\n3,5\n4,9\n"), tmp_path / "a.npy"):
        table = read_table(path, overrulings=AUTOMATIC.dropping(2).with_role(0, "time"))
        assert (table.columns[0].values.tolist(), table.columns[0].role) == ([1.5, 4], "time")
        assert [(row.line, row.reason) for row in table.skipped] == [(2, Reason.DROPPED)]


@pytest.mark.parametrize(
    ("text", "needs", "results"),
    [
        ("x,y\n1,2\n4,1,000\n5,6\n", LINE, [[[1, 2], [5, 6]]]),
        ("x,y\n1,5,2,5\n3,7,4,5\n", ONE, [[[1], [3]]]),
        (HEIGHTS, CLUSTERS, [[[1.75], [1.82], [1.68]], [[1, 75], [1, 82], [1, 68]]]),
    ],
)
def test_each_remedy_gets_past_its_stop(text, needs, results):
    with pytest.raises(Ambiguous) as stop:
        choose(read(text), needs)
    tables = [read(text, remedy.overrulings) for remedy in stop.value.remedies]
    columns = [names(table)[: len(needs.roles)] for table in tables]
    assert [choose(t, needs, c).values.tolist() for t, c in zip(tables, columns, strict=True)] == results


@pytest.mark.parametrize("text", ["1,-5\n2,7\n", "1, 75\n2, 82\n", "2,10\n8,4\n5,8\n", "1.5,75\n2,82\n"])
def test_pairs_that_cannot_be_decimals_are_two_columns(text):
    assert len(choose(read(text), CLUSTERS).columns) == 2


@pytest.mark.parametrize("text", ["1,1 2,1 4,3 5,4", "185,72 170,56 168,61", "1,2 1,4 1,0 10,2 10,4 10,0"])
def test_kmeans_takes_likely_points_as_points_and_says_so(text):
    data = choose(read(text.replace(" ", "\n")), CLUSTERS)
    assert len(data.columns) == 2
    assert "Read as two columns of whole numbers, not as one with decimal commas." in data.notes


@pytest.mark.parametrize("text", ["36,6 37,1 38,2", "12,05 45,30 7,25", "12,5 47,3 88,1 9,2 30,4 61,6 5,7 72,9"])
def test_kmeans_stops_at_likely_decimals(text):
    with pytest.raises(Ambiguous):
        choose(read(text.replace(" ", "\n")), CLUSTERS)


def test_a_lesson_of_two_columns_leaves_pairs_one_meaning():
    assert choose(read("1,5\n2,7\n4,6\n"), LINE).values.tolist() == [[1, 5], [2, 7], [4, 6]]


@pytest.mark.parametrize("text", [MATRIX, "a,b,c\n1,,\n0.7,1,\n0.6,0.5,1\n", "1 .7 .6\n.7 1 .5\n.6 .5 1\n"])
def test_a_correlation_matrix_is_called_one(text):
    with pytest.raises(Ambiguous, match="correlation matrix"):
        choose(read(text), LINE)


@pytest.fixture
def trace(saved, capsys):
    """The result of a lesson on this text from the command line, or its message."""

    def run(lesson, text, *options):
        status = main(["trace", lesson, "--data", str(saved(text)), "--format", "json", "--last", *options])
        out, error = capsys.readouterr()
        return error if status else json.loads(out)

    return run


def test_the_advice_on_decimal_commas_works(trace):
    for options in ([], ["--column", "1"]):
        assert "one name, such as x, or with two, such as x,y" in trace("moments", HEIGHTS, *options)
    assert trace("moments", "x\n" + HEIGHTS)["result"]["mean"] == pytest.approx(1.75)
    assert trace("moments", "x,y\n" + HEIGHTS, "--column", "y")["result"]["mean"] == pytest.approx(75)


def test_the_advice_on_a_correlation_matrix_works(trace):
    assert "--column" in trace("pca", MATRIX)
    assert trace("pca", MATRIX, "--column", "a", "--column", "b")["rows_used"] == 3


def test_the_advice_on_durations_works(trace):
    assert "Write 0:24:10 or 24:10:00" in trace("moments", "lap\n24:10\n25:10\n")
    assert trace("moments", "lap\n0:24:10\n0:25:10\n")["result"]["mean"] == 24 * 60 + 40
    assert trace("moments", "lap\n24:10:00\n25:10:00\n")["result"]["mean"] == (24 * 60 + 40) * 60


def test_the_advice_on_libsvm_works(trace, saved, tmp_path, monkeypatch):
    text = "+1 1:0.7 2:-1.5\n-1 2:0.25\n+1 1:2.5 2:3\n"
    first, then = trace("perceptron", text).partition("in Python: ")[2].strip(". \n").split(", then ")
    monkeypatch.chdir(tmp_path)
    exec(f"import numpy, sklearn.datasets\n{first}\n{then}", {"name": str(saved(text, "points.svm"))})
    data = choose(read_table(tmp_path / "data.csv"), Needs(("x1", "x2"), label=True))
    assert (data.values.tolist(), data.labels.tolist()) == ([[0.7, -1.5], [0, 0.25], [2.5, 3]], [1, 0, 1])


def test_the_trace_names_the_label(trace):
    assert trace("perceptron", "sex,a,b,bought\nm,1.5,2,0\nf,3,4.5,1\nm,5,6,1\n")["data"]["label"] == "bought"

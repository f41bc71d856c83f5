"""Awkward data gets a right answer from `trace`, or a message that names the cause."""

import numpy as np
import pytest

from tests.awkward import POINTS, classes_of, csv_of, exact_line
from tests.commands import refusal, traced
from tests.setups import finished, table
from viz.runs.explaining import sentence_of
from viz.runs.plots import plots_of

_OUT_OF_RANGE = {"near 1e300": "x has values beyond 1e100", "near 1e-300": "x varies by less than 1e-100"}
_NO_LINE = {"one point": "at least two points", "identical points": "x is constant", "constant x": "x is constant"}
_TOO_FEW = dict.fromkeys(("one point", "identical points"), "k is 3, but the data has only 1 distinct point")
REFUSED = {
    "gradient-descent": _OUT_OF_RANGE | _NO_LINE,
    "sgd": _OUT_OF_RANGE | _NO_LINE,
    "kmeans": _OUT_OF_RANGE | _TOO_FEW,
    "perceptron": _OUT_OF_RANGE | {"one point": "only one class"},
}


def answered(lesson):
    return pytest.mark.parametrize("case", [case for case in POINTS if case not in REFUSED[lesson]])


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "data.csv"
        path.write_text(content if isinstance(content, str) else csv_of(content))
        return "--data", path, "--last"

    return save


@pytest.mark.parametrize(("lesson", "case"), [(lesson, case) for lesson in REFUSED for case in REFUSED[lesson]])
def test_what_has_no_answer_is_refused_with_its_cause(capsys, saved, lesson, case):
    assert REFUSED[lesson][case] in refusal(capsys, "trace", lesson, *saved(POINTS[case]))


@answered("gradient-descent")
def test_descent_finds_the_exact_line(capsys, saved, case):
    run = traced(capsys, "gradient-descent", *saved(POINTS[case]))
    assert run["outcome"]["status"] == "converged"
    for name, exact in zip(("m", "c", "error"), exact_line(POINTS[case]), strict=True):
        assert run["result"][name] == pytest.approx(exact, rel=1e-5, abs=0 if exact else 1e-7)


@answered("sgd")
def test_sgd_gets_near_the_line(capsys, saved, case):
    run, y = traced(capsys, "sgd", *saved(POINTS[case])), POINTS[case][:, 1]
    least = exact_line(POINTS[case])[2]
    assert run["outcome"]["status"] in ("converged", "limit")
    assert least * (1 - 1e-6) <= run["result"]["error"] <= (2 * least or 1e-9)
    assert ("noise floor" in run["outcome"]["message"]) == (least > 0 and np.ptp(y) > 0)


@answered("kmeans")
@pytest.mark.parametrize("init", ["random", "kmeans++"])
def test_kmeans_ends_with_each_centre_at_the_mean_of_its_points(capsys, saved, case, init):
    run, points = traced(capsys, "kmeans", *saved(POINTS[case]), "--set", f"init={init}"), POINTS[case]
    near, centres = points - points[0], np.array(run["result"]["centres"]) - points[0]
    squares = ((near[:, None] - centres) ** 2).sum(axis=2)
    labels = squares.argmin(axis=1)
    assert run["outcome"]["status"] == "converged"
    assert run["result"]["sizes"] == np.bincount(labels, minlength=3).tolist()
    assert run["result"]["inertia"] == pytest.approx(squares.min(axis=1).sum(), rel=1e-9, abs=0)
    for number in set(labels):
        assert (abs(centres[number] - near[labels == number].mean(axis=0)) <= 1e-4 * np.ptp(near, axis=0)).all()


@answered("perceptron")
def test_the_perceptron_counts_its_errors_truly(capsys, saved, case):
    run, points = traced(capsys, "perceptron", *saved(POINTS[case]), "--iterations", 1500), POINTS[case]
    w, b = np.array(run["result"]["w"]), run["result"]["b"]
    wrong = sum((2 * label - 1) * (w @ point + b) <= 0 for point, label in zip(points, classes_of(points), strict=True))
    assert run["result"]["errors"] == wrong
    assert (run["outcome"]["status"] == "converged") == (wrong == 0)
    assert ("No line separates" in run["outcome"]["message"]) == (case == "identical points")


@pytest.mark.parametrize("case", ["near 1e-12", "near 1e9", "large offset", "unlike scales"])
def test_the_perceptron_offers_the_standardising_that_it_needs(case):
    data = table(POINTS[case], classes_of(POINTS[case]))
    (notice,) = finished("perceptron", data, iterations=1, standardise=False)[0].program.notices()
    assert finished("perceptron", data, **notice.changes)[1]["errors"] == 0
    assert finished("perceptron", data)[1]["errors"] == 0


def test_a_vertical_boundary(capsys, saved):
    result = traced(capsys, "perceptron", *saved(POINTS["vertical boundary"]))["result"]
    assert result["w"][0] > abs(result["b"])
    assert result["w"][1] == 0


def test_one_point_is_one_cluster(capsys, saved):
    result = traced(capsys, "kmeans", *saved("x,y\n2,5\n"), "--set", "k=1")["result"]
    assert result == {"centres": [[2, 5]], "sizes": [1], "inertia": 0}


def test_three_classes_need_one_to_be_named(capsys, saved):
    data = saved("x,y,class\n0,0,a\n1,0,b\n0,3,c\n1,3,c\n")
    assert "3 classes: a, b, c" in refusal(capsys, "trace", "perceptron", *data)
    assert traced(capsys, "perceptron", *data, "--set", "positive=c")["result"]["errors"] == 0


@pytest.mark.parametrize("lesson", REFUSED)
def test_rows_with_inf_or_nan_are_dropped_and_counted(capsys, saved, lesson):
    clean = csv_of(POINTS["same column twice"])
    expected = traced(capsys, lesson, *saved(clean))["result"]
    run = traced(capsys, lesson, *saved(clean + "inf,1,a\n2,NaN,b\n1,-1e999,a\n"))
    assert (run["rows_used"], run["rows_dropped"], run["result"]) == (24, 3, expected)


@pytest.mark.parametrize("lesson", REFUSED)
@pytest.mark.parametrize("text", ["", "Dear Sam,\nhow are you?\n", '{"x": [1, 2]}', "\x01\x02\x03" * 50])
def test_a_file_that_is_no_table(capsys, saved, lesson, text):
    assert "data.csv" in refusal(capsys, "trace", lesson, *saved(text))


@pytest.mark.parametrize(
    ("lesson", "setting"),
    [
        *[
            ("gradient-descent", text)
            for text in ("eta=0", "eta=-1", "eta=NaN", "eta=1e999", "m=1e300", "n=0", "noise=-1")
        ],
        *[("sgd", text) for text in ("batch_size=0", "batch_size=1.5", "decay=-1", "order=[1]", "n=" + "9" * 400)],
        *[("kmeans", text) for text in ("k=0", "k=65", "k=true", "centres=[[1]]", "centres=[[1,2],[3]]", "centres=[]")],
        *[("perceptron", text) for text in ("w=[1,2,3]", "w=[NaN,1]", "positive=7", "standardise=2", "limit=0")],
    ],
    ids=lambda text: text[:20],
)
def test_a_setting_out_of_range_is_named(capsys, lesson, setting):
    assert refusal(capsys, "trace", lesson, "--set", setting).startswith(f"steplab: {setting.split('=')[0]} ")


@pytest.mark.parametrize("lesson", ["gradient-descent", "sgd"])
@pytest.mark.parametrize("eta", [5, 1e100])
def test_divergence_keeps_a_finite_result_and_names_a_rate_that_works(capsys, lesson, eta):
    run = traced(capsys, lesson, "--set", f"eta={eta}")
    assert run["outcome"]["status"] == "diverged"
    assert np.isfinite(list(run["result"].values())).all()
    advised = run["outcome"]["advice"]["eta"]
    assert f"With η = {advised}," in run["outcome"]["message"]
    assert traced(capsys, lesson, "--set", f"eta={advised}", "--last")["outcome"]["status"] != "diverged"


def test_a_crawl_on_raw_numbers_is_neither_convergence_nor_a_cycle():
    data = table(POINTS["near 1e9"] * 1e90)
    last, _ = finished("gradient-descent", data, 1500, standardise=False, optimiser="momentum")
    assert last.outcome.status == "limit"
    assert "narrow valley" in last.outcome.message


def test_a_tiny_constant_is_fitted_in_its_own_units():
    _, result = finished("gradient-descent", table([[0, 1e-12], [1e-12, 1e-12]]))
    assert (result["m"], result["c"]) == (pytest.approx(0, abs=1e-6), pytest.approx(1e-12, rel=1e-6, abs=0))


@pytest.mark.parametrize(("b", "owns_up"), [(-0.3, True), (-0.2, False)])
def test_a_score_that_is_zero_by_hand_is_pointed_out(b, owns_up):
    last, _ = finished("perceptron", table([[3, 0], [0, 0]], [1, 0]), 1, w=[0.1, 0], b=b, order="cyclic")
    assert ("0 but for rounding" in sentence_of(last)) == owns_up


def test_sgd_from_beside_the_optimum_stays_on_its_surface(qapp):
    draws = np.random.RandomState(3)
    x = draws.standard_normal(5000)
    data = table(np.column_stack([x, 2 * x + 1 + draws.standard_normal(5000)]))
    frame, _ = finished("sgd", data, m=2, c=1, eta=0.01, limit=2000)
    surface = next(plot for plot in plots_of([frame]) if plot.key == "surface")
    for axis, path in ((surface.x, frame.history["m"]), (surface.y, frame.history["c"])):
        assert axis.low < path.min() and path.max() < axis.high

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from tests.commands import traced
from tests.setups import finished, preset, table
from viz.engine.errors import Cancelled, watcher
from viz.engine.numbers import percent, short
from viz.engine.setup import Setup, Synthetic
from viz.kit.chore import Chore
from viz.runs.plots import plots_of
from viz.runs.setups import advised, program_of, timeline_of

STUCK = [[-3, -3], [-2, -2], [2.5, 0]]


@pytest.mark.parametrize("more", [{}, {"standardise": True}, {"limit": 2}])
def test_advice_reaches_what_the_ending_says(more):
    data = Synthetic("three-blobs", 90, 1.0, 2)
    stuck = finished("kmeans", data, centres=STUCK, standardise=more.get("standardise"))[1]["centres"]
    setup = Setup("kmeans", data, {"centres": stuck.tolist(), **more})
    last = timeline_of(setup).finish()
    better = timeline_of(advised(setup, last.program, last.outcome.advice)).finish()
    own, lower = last.measures["inertia"], better.measures["inertia"]
    assert (last.outcome.cause, better.outcome.cause) == ("local minimum", None)
    assert last.outcome.message.endswith(f"reaches {short(lower)}, which is {percent(1 - lower / own)} lower.")


def test_a_trace_gives_advice_that_can_be_typed(capsys):
    run = "kmeans", "--preset", "bad-start", "--last"
    first = traced(capsys, *run)
    better = traced(capsys, *run, "--set", f"centres={first['outcome']['advice']['centres']}")
    assert first["outcome"]["cause"] == "local minimum"
    assert better["result"]["inertia"] < first["result"]["inertia"] / 3
    assert better["outcome"]["advice"] is None


def test_large_data_is_sampled_and_says_so(qapp):
    setup = Setup("kmeans", Synthetic("three-blobs", 30_000, 0.5), {"centres": STUCK})
    last = timeline_of(setup).finish()
    better = timeline_of(advised(setup, last.program, last.outcome.advice)).finish()
    assert "on a sample of 2,000 points" in last.outcome.message
    assert f"reaches {short(better.history['inertia'][0])}," in last.outcome.message
    plot = plots_of([better])[-1]
    assert (plot.note, plot.legend[0].text) == ("from 2,000 of the points", "best WCSS, estimated")
    curve = next(mark for mark in plot.marks if mark.label == plot.legend[0].text)
    assert curve.y[2] == pytest.approx(better.measures["inertia"], rel=0.05)


def test_the_best_for_each_k_agrees_with_scikit_learn():
    lesson = program_of(preset("kmeans"))
    for k in (2, 3, 4):
        peer, score = KMeans(k, n_init=20, random_state=0).fit(lesson.X), lesson.scores[k].finish()
        assert score == pytest.approx((peer.inertia_, silhouette_score(lesson.X, peer.labels_)), rel=0.01)


def test_the_plot_has_no_k_that_the_points_cannot_support(qapp):
    last, _ = finished("kmeans", table([[0, 0], [1, 0], [5, 5]] * 2), k=2)
    curve = next(mark for mark in plots_of([last])[-1].marks if mark.label == "best WCSS")
    assert (curve.x.tolist(), curve.y[-1]) == ([1, 2, 3], 0)


def test_the_plot_waits_for_nothing_in_the_window(qapp):
    frame = timeline_of(Setup("kmeans", table(np.random.RandomState(8).rand(12, 2)))).frame(0)
    assert plots_of([frame], wait=False)[-1].note == "Trying each k…"
    assert not any(chore.done for chore in frame.program.chores())
    assert plots_of([frame])[-1].note == ""


def test_a_cancelled_chore_keeps_its_progress():
    done = []

    def work():
        for part in range(3):
            done.append(part)
            yield
        return "all"

    def cancel():
        raise Cancelled

    chore, token = Chore(work()), watcher.set(cancel)
    with pytest.raises(Cancelled):
        chore.finish()
    watcher.reset(token)
    assert (chore.finish(), done) == ("all", [0, 1, 2])

import pytest

from tests.screen import words_of
from tests.setups import finished, first_frames, preset, table
from viz.engine.setup import Setup
from viz.kit.working.lines import Fold
from viz.kit.working.sums import Sum
from viz.runs.explaining import point_table_of, question_of, sentence_of, working_of
from viz.runs.guides.quantities import filled, quantities_of
from viz.runs.setups import timeline_of


def test_another_start_is_suggested_only_if_the_inertia_could_be_lower():
    repeats = table([[0.1, 0.7]] * 3 + [[0.7, 0.1]] * 3)
    assert finished("kmeans", repeats, k=2)[0].outcome.message.endswith("sum of squares is 0.")
    assert "other start" not in finished("kmeans", repeats, k=1)[0].outcome.message
    assert "other starts" in timeline_of(preset("kmeans", "bad-start")).finish().outcome.message


def test_the_limit_claims_only_what_the_last_iteration_did():
    """One iteration short of the end, the centres are already where they will stay."""
    whole = timeline_of(preset("kmeans")).finish()
    cut = timeline_of(preset("kmeans"), whole.iteration - 1).finish()
    assert cut.now.centres == pytest.approx(whole.now.centres)
    assert cut.now.centres != pytest.approx(cut.start.centres)
    assert cut.outcome.message.endswith("The last one still moved a centre.")


def test_one_centre_is_not_put_on_different_points():
    assert sentence_of(first_frames(preset("kmeans", k=1), 2)[1]).startswith("Put centre 1 on point")


def test_a_tie_is_explained_and_not_asked_about():
    start, assigned = first_frames(Setup("kmeans", table([[0, 0], [0, 1]]), {"centres": [[-1, 0], [1, 0]]}), 2)
    assert question_of(start) is None
    assert "A tie goes to the centre with the lowest number." in words_of(assigned)


def test_a_centre_that_will_not_move_is_not_asked_about():
    *_, first_assign, _, last_assign, _ = timeline_of(preset("kmeans")).frames()
    assert question_of(first_assign).start != question_of(first_assign).answer
    assert question_of(last_assign) is None


def test_the_working_says_when_it_leaves_centres_out():
    _, chosen, assigned, moved = first_frames(preset("kmeans", k=8), 4)
    assert "And so on, for all 8 centres." in words_of(chosen)
    assert any("to the nearest 6 centres" in text for text in words_of(assigned))
    assert "And so on, for all 8 clusters." in words_of(moved)


def test_a_vast_column_does_not_hide_the_distances_in_a_small_one():
    last, result = finished("kmeans", table([[0, 1e20], [2, 1e20]]), k=1)
    assert result["inertia"] == last.measures["inertia"] == 2
    assert point_table_of(last).columns["d² to μ₁"].tolist() == [1, 1]


@pytest.mark.parametrize("standardise", [False, True])
def test_a_card_quotes_the_sum_of_squares_that_is_on_screen(standardise):
    timeline = timeline_of(preset("kmeans", standardise=standardise))
    frames = [frame for frame in map(timeline.frame, range(9)) if frame.phase in ("assign", "move")]
    assert len(frames) >= 4
    for frame in frames:
        assert filled("sum of squares is {inertia}", quantities_of(frame)) in sentence_of(frame)


@pytest.mark.parametrize(("k", "folded"), [(3, []), (4, [("Cluster 4", 2)]), (8, [("Clusters 4 to 6", 6)])])
def test_move_works_three_centres_and_folds_the_next_away(k, folded):
    lines = list(working_of(first_frames(preset("kmeans", k=k), 4)[-1]))
    assert sum(isinstance(line, Sum) for line in lines) == 6
    assert [(line.title, len(line.lines)) for line in lines if isinstance(line, Fold)] == folded

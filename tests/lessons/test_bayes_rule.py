import pytest

from tests.setups import finished, first_frames, preset
from viz.canvas.marks.shapes import Handle, Text
from viz.engine.errors import InputError
from viz.kit.data.probabilities import chance_text
from viz.kit.working.lines import Formula, Remark
from viz.runs.explaining import question_of, sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.setups import changed_at, timeline_of


def result_of(setup):
    last = timeline_of(setup).finish()
    assert last.outcome.status == "finished"
    return last.program.result(last)


@pytest.mark.parametrize(
    ("name", "posterior", "evidence"),
    [
        ("door", [0.75, 0.25], 0.4),
        ("rare-condition", [2 / 13, 11 / 13], 0.0585),
        ("three-doors", [1 / 3, 2 / 3, 0], 0.5),
    ],
)
def test_presets_give_the_answers_in_their_notes(name, posterior, evidence):
    result = result_of(preset("bayes-rule", name))
    assert result["posterior"] == pytest.approx(posterior)
    assert result["evidence"] == pytest.approx(evidence)


def test_each_opinion_multiplies_the_odds_by_18():
    beliefs = timeline_of(preset("bayes-rule", "second-opinion")).finish().history["first"]
    assert beliefs.round(2).tolist() == [0.01, 0.15, 0.77, 0.98]
    assert beliefs / (1 - beliefs) == pytest.approx([18**looks / 99 for looks in range(4)])


@pytest.mark.parametrize(
    ("values", "posterior"),
    [
        ({"prior": [0.2, 0.3, 0.5], "likelihood": [1, 1, 0]}, [0.4, 0.6, 0]),
        ({"likelihood": [0.1, 0.1, 0.2, 0.6]}, [0.1, 0.1, 0.2, 0.6]),
        ({"prior": [0.33, 0.33, 0.33], "likelihood": [0.5, 0.5, 1]}, [0.25, 0.25, 0.5]),
        ({"prior": [0.99667, 0.0033333], "likelihood": [1, 0], "seen": 6}, [1, 0]),
        ({"prior": [1], "likelihood": [0.3]}, [1]),
        ({"likelihood": [3e-200, 1e-200]}, [0.75, 0.25]),
        ({"likelihood": [0.001, 0.0001], "times": 1000}, [1, 0]),
        ({"likelihood": [0.5] * 200}, [0.005] * 200),
    ],
)
def test_any_number_of_states_goes_on_top_of_the_first_preset(qapp, values, posterior):
    setup = preset("bayes-rule", **values)
    assert result_of(setup)["posterior"] == pytest.approx(posterior)
    for frame in first_frames(setup, 6):
        assert plots_of([frame]) and working_of(frame) and sentence_of(frame)
        question_of(frame)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"prior": [1, 0], "likelihood": [0, 1]}, "impossible"),
        ({"prior": [1e-200, 1], "likelihood": [1e-200, 0]}, "too small"),
        ({"prior": [0.5, 0.6]}, "adds up to 1.1"),
        ({"prior": [0.01, 0.999]}, "adds up to 1.009"),
        ({"prior": [0, 0]}, "adds up to 0"),
        ({"prior": [-0.5, 1.5]}, "between 0 and 1"),
        ({"likelihood": [60, 20]}, "between 0 and 1"),
        ({"prior": [0.5, 0.5], "likelihood": [1, 1, 1]}, "prior has 2 and likelihood has 3"),
        ({"likelihood": [0.5] * 201}, "at most 200 states"),
    ],
)
def test_bad_numbers_are_refused_by_name(values, cause):
    with pytest.raises(InputError, match=cause):
        finished("bayes-rule", **values)


@pytest.mark.parametrize("name", ["door", "rare-condition", "three-doors"])
@pytest.mark.parametrize("place", [(-5, -5), (0.304, 0.304), (5, 5)])
def test_no_drag_makes_a_run_that_is_refused(qapp, name, place):
    setup = preset("bayes-rule", name)
    for number in range(3):
        frame = timeline_of(setup).finish()
        handle = [mark for mark in plots_of([frame])[0].marks if isinstance(mark, Handle)][number]
        setup, _ = changed_at(setup, frame, handle.drag(*place))
        assert result_of(setup)["posterior"].sum() == pytest.approx(1)


def test_dragging_the_border_sets_a_round_prior(qapp):
    frame = first_frames(preset("bayes-rule"))[2]
    border = [mark for mark in plots_of([frame])[0].marks if isinstance(mark, Handle)][-1]
    assert border.drag(0.304, 0) == {"prior": [0.3, 0.7]}


def test_buttons_add_and_remove_states_and_sightings():
    setup = preset("bayes-rule", "rare-condition")
    for button, states, times in [("Add a state", 3, 1), ("See it again", 3, 2), ("Remove a state", 2, 2)]:
        frame = timeline_of(setup).finish()
        setup, _ = changed_at(setup, frame, frame.program.actions(frame)[button])
        assert (len(result_of(setup)["posterior"]), timeline_of(setup).finish().iteration) == (states, times)
    assert setup.settings["prior"] == pytest.approx([0.01, 0.99])


def test_the_questions_have_the_right_answers():
    questions = [q for frame in first_frames(preset("bayes-rule", "rare-condition")) if (q := question_of(frame))]
    assert [question.options[question.answer] for question in questions] == ["well", "below 0.2"]


def test_near_certainty_is_not_shown_as_certainty():
    assert [chance_text(p) for p in (0.99996, 1.0, 0.12345)] == ["0.99996", "1", "0.123"]


def test_every_case_has_one_tile_however_many_states_there_are():
    frame = timeline_of(preset("bayes-rule", likelihood=[0.6] * 200)).frame(2)
    tiles = plots_of([frame])[-1].marks
    assert len(tiles) == 20
    assert sum(len(mark.edges) for mark in tiles) == 1000
    assert sum(len(mark.edges) for mark in tiles if mark.alpha == 1) == 600


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"likelihood": [0.9, 0.05], "times": 10}, "with probability 1 − 2.8×10⁻¹³."),
        ({"likelihood": [0.9, 0]}, "with probability 1."),
        ({"likelihood": [0.9, 0.05], "times": 1000}, "too near 1"),
        ({"likelihood": [0.4, 0.4, 0.1]}, "2 states tie as the likeliest"),
        ({"likelihood": [0.4, 0.4]}, "2 states are equally likely"),
    ],
)
def test_the_ending_claims_neither_certainty_nor_a_tie_that_is_not_there(values, words):
    assert words in finished("bayes-rule", **values)[0].outcome.message


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"prior": [0, 0.5, 0.5], "likelihood": [1, 0.9, 0.05], "times": 15}, "“x3” goes from 2.668×10⁻¹⁸ to"),
        ({"likelihood": [0.50001, 0.5]}, "from 0.5 to 0.500005."),
        ({"states": ["ill", "well"], "prior": [0, 1], "likelihood": [0.9, 0.15]}, "only “well” has any area"),
    ],
)
def test_the_last_step_names_a_belief_that_can_be_seen_to_change(values, words):
    assert words in sentence_of(finished("bayes-rule", **values)[0])


def test_the_rule_is_worked_from_two_forms_that_agree():
    *_, summed, last = first_frames(preset("bayes-rule", "rare-condition"))
    lines = working_of(last)
    remarks = " ".join(line.text for line in lines if isinstance(line, Remark))
    assert "marginal likelihood" in sentence_of(summed)
    assert r"\frac" in lines[0].latex  # the rule itself, which a short panel must still show
    assert "two forms" in remarks and sum(isinstance(line, Formula) for line in lines) == 2
    assert last.now.belief * summed.state.evidence == pytest.approx([0.9 * 0.01, 0.05 * 0.99])


def test_the_solid_tiles_are_counted_out_of_their_own_state():
    timeline = timeline_of(preset("bayes-rule", prior=[0.2, 0.8], likelihood=[0.9, 0.15]))
    before, after = (plots_of([timeline.frame(step)])[-1].marks for step in (1, 2))
    assert [mark.label.partition(": ")[2] for mark in before if mark.label] == ["200", "800"]
    assert [mark.label.partition(": ")[2] for mark in after if mark.label] == ["180 of 200", "120 of 800"]


def test_a_state_that_is_ruled_out_has_no_area_written_in_its_neighbours_column():
    frame, _ = finished("bayes-rule", prior=[0, 1], likelihood=[0.9, 0.15])
    areas = [mark.text for mark in plots_of([frame])[0].marks if isinstance(mark, Text) and mark.plate]
    assert areas == ["0.15"]


def test_the_hint_names_diamonds_only_while_they_are_drawn(qapp):
    timeline = timeline_of(preset("bayes-rule", times=2))
    for frame, drawn in ((timeline.frame(0), True), (timeline.finish(), False)):
        areas = next(plot for plot in plots_of([frame]) if plot.key == "areas")
        assert ("diamond" in areas.hint) == any(mark.key == "borders" for mark in areas.marks) == drawn

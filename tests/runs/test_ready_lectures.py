import pytest

from docs.make_lecture import demo_of, lecture_of
from viz.engine.ensemble import BEGINNING
from viz.engine.errors import InputError
from viz.lessons.registry import LESSONS
from viz.runs.ready_lectures import READY_LECTURES
from viz.runs.replay import departure, open_lecture


@pytest.mark.parametrize("name", READY_LECTURES)
def test_each_is_what_its_script_makes_today_and_goes_through_its_group(name):
    lecture = open_lecture(READY_LECTURES[name])
    assert lecture == lecture_of(name), "run docs/make_lecture.py"
    group = [lesson for lesson, entry in LESSONS.items() if entry.group.lower() == name]
    assert list(dict.fromkeys(demo.setups[0].lesson for demo in lecture.demos)) == group
    for demo in lecture.demos:
        assert demo.title and demo.note and bool(demo.question) == bool(demo.answer)
        assert demo.stops[0] > BEGINNING and all(demo.stop_notes[stop] for stop in demo.stops)
        assert departure(demo) is None


def test_a_stop_takes_its_numbers_from_its_own_step_and_a_false_claim_is_refused():
    stops = [{"at": 1, "note": "{belief[0]:2}"}, {"at": 2, "note": "{before.belief[0]:2} to {belief[0]:2}"}]
    script = {"preset": "bayes-rule/second-opinion", "title": "Twice", "note": "", "speed": 2, "stops": stops}
    assert list(demo_of(script).stop_notes.values()) == ["0.15", "0.15 to 0.77"]
    stops[0]["claims"] = ["belief[0] > 0.5"]
    with pytest.raises(InputError, match="it is not so that belief"):
        demo_of(script)

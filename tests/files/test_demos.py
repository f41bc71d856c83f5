import codecs
import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.frame import Position
from viz.engine.setup import Bundled, Code, Setup, Synthetic
from viz.files.demos import Demo, DemoView, Lecture
from viz.files.demos.packing import packed, unpacked
from viz.files.plain import plain
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.presets import preset_named, presets_of
from viz.runs.replay import departure, open_lecture, save_lecture
from viz.runs.setups import changed_at, timeline_of

SAVED = Path(__file__).parent / "demos"
READY = Path(__file__).parents[2] / "resources" / "lectures" / "foundations.steplab"
LINE = Setup("gradient-descent", Synthetic("noisy-line", 4, 0.5, 41), {"m": 3, "c": -5})


def table(rows):
    values = np.asfortranarray(np.random.RandomState(0).normal(size=(rows, 2)))
    labels = (values[:, 0] > 0).astype(np.int32)
    return Dataset("mine.csv", ("größe", "<b>y</b>"), values, labels, ("no", "yes"), "kind", 3, ("A note.",), "Me")


def result(setup, iterations=15):
    frame = timeline_of(setup, iterations).finish()
    return plain(frame.program.result(frame))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.steplab"


def reopened(path, *setups, change=None):
    save_lecture(path, Lecture((Demo(setups),)))
    if change:
        document = json.loads(path.read_bytes())
        change(document)
        path.write_text(json.dumps(document))
    return open_lecture(path).demos[0]


def run_of(document):
    return document["demos"][0]["runs"][0]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_file_saved_by_version_1_replays_as_it_was_saved(lesson):
    (demo,) = open_lecture(SAVED / f"{lesson}.steplab").demos
    assert demo.setups[0].lesson == lesson
    assert all(check.values for record in demo.records for check in record.checks) and demo.records[0].checks
    assert departure(demo) is None


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_preset_comes_back_the_same(lesson, path):
    lecture = Lecture(tuple(Demo(preset.setups, preset.title) for preset in presets_of(lesson).values()))
    save_lecture(path, lecture)
    again = open_lecture(path)
    assert again == lecture
    assert not any(map(departure, again.demos))


@pytest.mark.parametrize("lesson", LESSONS)
def test_whatever_a_lessons_buttons_do_can_be_saved(lesson, path):
    setup = preset_named(lesson).setups[0]
    frame = timeline_of(setup).frame(5)
    for changes in [{}, *frame.program.actions(frame).values()]:
        changed = changed_at(setup, frame, changes)[0] if changes else setup
        assert result(reopened(path, changed).setups[0]) == result(changed)


def test_a_camera_needs_version_2_and_must_be_above_the_floor(path):
    save_lecture(path, Lecture((Demo((LINE,), view=DemoView(cameras={"surface": (10, 33.5)})),)))
    assert b'"version": 2' in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"33.5", b"-5"))
    with pytest.raises(InputError, match="cameras"):
        open_lecture(path)


def test_everything_about_a_demo_is_kept(path):
    view = DemoView(
        "touched", True, "surface", {"data": (-1.5, 2.0, 0.1, 1 / 3)}, {"surface": (-30.5, 40.0), "fit": None}
    )
    setup = replace(LINE, seed=7, code=Code("mine.py", "raise SystemExit")).with_edit(4, {"eta": 0.02, "m": 1.0})
    demo = Demo((setup, LINE), "η <b>", "One\ntwo", Position(5, 2), (Position(1, 1), Position(9, 3)), math.inf, view)
    lecture = Lecture((demo, Demo((LINE,))), "Week 3")
    save_lecture(path, lecture)
    assert open_lecture(path) == lecture
    assert "viz" not in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("rows", [5, 5000])
def test_tables_and_edits_travel_inside_the_file_once(path, rows):
    first, second = table(rows), table(rows + 1)
    setup = Setup("perceptron", first, seed=3).with_edit(3, {"data": second}).with_edit(5, {"pick": np.int64(2)})
    again, other = reopened(path, setup, Setup("perceptron", first)).setups
    assert again.data is other.data and len(json.loads(path.read_bytes())["tables"]) == 2
    for old, new in ((first, again.data), (second, again.edits[0].changes["data"])):
        assert plain(vars(new)) == plain(vars(old)) and not new.values.flags.writeable
    assert again.edits[1].changes == {"pick": 2}
    assert result(again) == result(setup)


@given(arrays(float, st.tuples(st.sampled_from([1, 7, 500]), st.integers(1, 3)), elements=st.floats(-1e100, 1e100)))
def test_packing_is_exact(values):
    data = Dataset("t", ("a", "b", "c")[: values.shape[1]], values)
    assert unpacked(packed(data)).values.tobytes() == values.tobytes()


def test_bundled_data_is_taken_from_the_file_if_the_bundle_differs(path):
    setup = Setup("kmeans", Bundled("iris", ("petal length (cm)", "petal width (cm)")))
    assert reopened(path, setup).setups == (setup,)

    def alter(document):
        document["tables"][0]["values"][0][0] = 99

    data = reopened(path, setup, change=alter).setups[0].data
    assert data.values[0, 0] == 99 and "Fisher" in data.credit


def test_a_changed_default_does_not_change_a_saved_demo(path, monkeypatch):
    before, lesson = result(LINE), lesson_named("gradient-descent")
    assert reopened(path, LINE).setups == (LINE,)
    changed = [replace(p, default="adam") if p.name == "optimiser" else p for p in lesson.parameters]
    monkeypatch.setattr(lesson, "parameters", tuple(changed))
    assert result(LINE) != before
    assert result(open_lecture(path).demos[0].setups[0]) == before


def test_an_automatic_value_that_would_now_differ_keeps_its_saved_value(path):
    demo = reopened(path, LINE, change=lambda document: run_of(document)["defaults"].update(eta=0.00123))
    assert demo.setups[0].settings["eta"] == 0.00123


@pytest.mark.parametrize(("factor", "noticed"), [(1 + 1e-12, False), (1.001, True)])
def test_a_departure_is_noticed_but_rounding_is_not(path, factor, noticed):
    def nudge(document):
        run_of(document)["checks"][1]["values"]["m"][0] *= factor

    found = departure(reopened(path, LINE, change=nudge))
    assert found.startswith("After iteration 10, m was") if noticed else found is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d.update(version=3, demos="another shape"), "newer steplab"),
        (lambda d: d.pop("format"), "not a steplab demo file"),
        (lambda d: d.update(demos=[]), r"\$.demos"),
        (lambda d: d["demos"][0].update(speed=0), "speed"),
        (lambda d: d["demos"][0].update(stop=[]), "unknown field `stop`"),
        (lambda d: d["demos"][0].update(view={"zooms": {"data": [1, 1, 0, 1]}}), "zoom"),
        (lambda d: d["demos"][0]["runs"].append({"lesson": "bayes-rule", "seed": 0}), "cannot be compared"),
        (lambda d: run_of(d).update(lesson="os.path"), "no lesson called os.path"),
        (lambda d: run_of(d).update(settings={"eta": "fast"}), "eta must be a number"),
        (lambda d: run_of(d).update(settings={"speed": 1}), "no setting called speed"),
        (lambda d: run_of(d).update(seed=2**40), "seed"),
        (lambda d: run_of(d).pop("data"), "needs data"),
        (lambda d: run_of(d)["data"].update(table=4), "table 4"),
        (lambda d: run_of(d).update(edits=[{"iteration": 2, "settings": {"eta": -1}}]), "eta must be"),
        (lambda d: run_of(d).update(edits=[{"iteration": 2, "settings": {"data": 1}}]), "among its settings"),
        (lambda d: run_of(d).update(edits=[{"iteration": 2, "pick": 1}] * 2), "order"),
        (lambda d: run_of(d).update(code={"name": "../x.py", "text": ""}), "code.name"),
        (lambda d: d["tables"][0].update(rows=299), "299 × 2 numbers"),
        (lambda d: d["tables"][0].update(rows=10**9), "rows"),
        (lambda d: d["tables"][0].update(rows=5_000_000, columns=["x"] * 99), "the limit"),
        (lambda d: d["tables"][0].update(values=d["tables"][0]["values"][:-8]), "300 × 2 numbers"),
        (lambda d: d["tables"][0].update(values=[[1, 2], [3]]), "300 × 2 numbers"),
        (lambda d: d["tables"][0].update(classes=["no"]), "not one of its classes"),
        (lambda d: d["tables"][0].pop("labels"), "needs classes"),
    ],
)
def test_a_fault_is_named(path, change, cause):
    with pytest.raises(InputError, match=cause):
        reopened(path, Setup("perceptron", table(300)), change=change)


@pytest.mark.parametrize(
    "text", [b"", b"x,y\n1,2\n", b"[]", b"\xff\xfe{", b'{"a":' * 100_000, READY.read_bytes()[:900]], ids=len
)
def test_what_is_no_demo_is_refused_and_left_alone(path, text):
    path.write_bytes(text)
    with pytest.raises(InputError, match=r"a\.steplab is (damaged|not a)"):
        open_lecture(path)
    assert path.read_bytes() == text


def test_a_file_saved_again_by_a_windows_editor_opens(path):
    path.write_bytes(codecs.BOM_UTF8 + READY.read_bytes().replace(b"\n", b"\r\n"))
    assert open_lecture(path) == open_lecture(READY)


def test_what_could_not_be_opened_does_not_replace_the_file(path):
    path.write_text("the old one")
    with pytest.raises(InputError, match="limit"):
        save_lecture(path, Lecture((Demo((LINE,), "long" * 100),)))
    assert path.read_text() == "the old one" and list(path.parent.iterdir()) == [path]


def test_the_documented_example_opens(path):
    page = (Path(__file__).parents[2] / "docs" / "file-format.md").read_text(encoding="utf-8")
    path.write_text(page.split("```json")[1].split("```")[0])
    (setup,) = open_lecture(path).demos[0].setups
    assert result(setup, 1) | {"error": 0} == pytest.approx({"m": 0.02 * 23, "c": 0.02 * 10, "error": 0})


def test_a_table_of_many_pieces_is_packed_exactly():
    data = Dataset("large", ("x", "y"), np.random.RandomState(0).rand(70_001, 2))
    assert np.array_equal(unpacked(packed(data)).values, data.values)

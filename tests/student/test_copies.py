"""An unchanged copy is the built-in algorithm, in every lesson and variant."""

import json
import sys
from dataclasses import replace
from itertools import islice

import pytest

from tests.setups import contents, every_setup, first_frames, preset
from viz.cli import main
from viz.engine.errors import InputError
from viz.engine.setup import Code
from viz.files.plain import plain
from viz.lessons.registry import LESSONS
from viz.runs.explaining import sentence_of
from viz.runs.plots import plots_of
from viz.runs.setups import program_of, timeline_of
from viz.student import read_code
from viz.student.child.running import pieces
from viz.student.messages import LIMITS, Job, Recipe
from viz.student.packing import packed, unpacked
from viz.student.source import copy_of


def with_copy(setup):
    return replace(setup, code=Code("mine.py", copy_of(program_of(setup))))


@every_setup
def test_a_copy_passes_the_checks_with_its_numbers_untouched(setup, monkeypatch):
    """This is the child's work, done here, because a process for each variant would be slow."""
    monkeypatch.setitem(sys.modules, "student", None)
    program = program_of(setup)
    job = Job(Recipe(setup.lesson, None, {}, 0), with_copy(setup).code, LIMITS)
    sent = islice(pieces(program, program.first_start(), job, lambda: None), 60)
    run = [unpacked(packed(piece)) for piece in sent]
    copied = [state for piece in run for state in (*piece.states, piece.then) if not hasattr(state, "status")]
    built_in = list(islice(program_of(setup).resume(program.first_start()), len(copied) + 1))
    assert len(built_in) == len(copied) or sum(type(state) is type(copied[0]) for state in copied) == 60
    assert plain(copied) == plain(built_in[: len(copied)])


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_copy_in_a_child_gives_the_same_frames_pictures_and_ending(qapp, lesson):
    setup = preset(lesson)
    copy = with_copy(setup)
    mine, theirs = timeline_of(copy, 400), timeline_of(setup, 400)
    last, expected = mine.finish(), theirs.finish()
    assert (last.step, last.outcome.status) == (expected.step, expected.outcome.status)
    assert plain(last.program.result(last)) == plain(expected.program.result(expected))
    for step in reversed(range(min(last.step, 25))):
        frame = mine.frame(step)
        assert contents(frame) == contents(theirs.frame(step))
        assert plain(frame.program.values(frame)) == plain(theirs.program.values(theirs.frame(step)))
        assert sentence_of(frame).startswith("Your code yielded")
        assert plots_of([frame])
        if step:
            assert f"yield {type(frame.state).__name__}(" in copy.code.text.splitlines()[frame.line - 1]


@pytest.mark.parametrize("changes", [{"eta": 0.02}, {"m": 1.0, "c": 2.0}, {"pick": 2}])
def test_a_copy_follows_edits_in_mid_run(changes):
    setup = preset("sgd").with_edit(3, changes)
    mine, theirs = first_frames(with_copy(setup), 20), first_frames(setup, 20)
    assert list(map(contents, mine)) == list(map(contents, theirs))
    assert "start afresh" in sentence_of(mine[7])


@pytest.mark.parametrize("eta", [1, 1e100])
def test_a_copy_diverges_where_the_built_in_code_does(eta):
    setup = preset("gradient-descent", eta=eta)
    mine, theirs = timeline_of(with_copy(setup)).finish(), timeline_of(setup).finish()
    assert (mine.step, mine.outcome.status, mine.now) == (theirs.step, "diverged", theirs.now)


def test_the_command_prints_the_variant_that_its_options_choose(tmp_path, capsys):
    options = ["perceptron", "--set", "rule=pocket"]
    assert main(["code", *options]) == 0
    text = capsys.readouterr().out
    assert "def pocket_perceptron(" in text
    (tmp_path / "mine.py").write_text(text, encoding="utf-8")
    results = []
    for extra in ([], ["--code", str(tmp_path / "mine.py")]):
        assert main(["trace", *options, "--format", "json", "--last", *extra]) == 0
        results.append(json.loads(capsys.readouterr().out)["result"])
    assert results[0] == results[1]
    assert main(["trace", "perceptron", "--code", str(tmp_path / "mine.py")]) == 2
    assert "make a new copy" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = "# café, ×2\nx = 1\n"
    (tmp_path / "mine.py").write_text(text, encoding=encoding, newline=newline)
    assert read_code(tmp_path / "mine.py") == Code("mine.py", text)


@pytest.mark.parametrize(
    ("content", "words"), [(None, "cannot be read"), (b"#" * 2**21, "1 MB"), (bytes(range(255)), "not a text file")],
    ids=["missing", "huge", "binary"],
)  # fmt: skip
def test_a_file_that_is_no_code_is_refused(tmp_path, content, words):
    if content:
        (tmp_path / "mine.py").write_bytes(content)
    with pytest.raises(InputError, match=words):
        read_code(tmp_path / "mine.py")

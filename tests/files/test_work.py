"""The stored work, and the file that holds all of it."""

import errno
import json
import os
from dataclasses import replace

import numpy as np
import pytest

from tests.commands import traced
from tests.setups import preset
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.files.demos import Demo, Lecture
from viz.files.work.shelf import original_of
from viz.runs.replay import open_lecture, save_lecture
from viz.runs.work import Work


def on_table(seed):
    values = np.random.RandomState(seed).normal(size=(300, 2))
    return Demo((replace(preset("kmeans"), data=Dataset(f"table {seed}", ("a", "b"), values)),))


def age(folder, days):
    for path in folder.rglob("*"):
        then = path.stat().st_mtime - days * 24 * 3600
        os.utime(path, (then, then))
    for path in list(folder.glob("lessons/*/*.json")):
        version, _, written = path.stem.rpartition("-")
        path.rename(path.with_stem(f"{version}-{int(written) - days * 24 * 3600 * 10**9}"))


def leave(folder, demo):
    work = Work(folder)
    work.note(demo)
    work.store.flush()
    return work


@pytest.mark.parametrize(("days", "kept"), [(179, 23), (181, 20)])
def test_old_versions_go_and_take_only_their_own_data_with_them(tmp_path, days, kept):
    for seed in range(23):
        leave(tmp_path, on_table(seed))
    age(tmp_path, days)
    work = Work(tmp_path)
    work.tidier()()
    assert len(list((tmp_path / "data").iterdir())) == kept
    names = [work.read("kmeans", version).setups[0].data.name for version in work.earlier("kmeans")]
    assert names == [f"table {seed}" for seed in range(22, 22 - kept, -1)]


def test_the_latest_work_opens_even_if_the_clock_has_been_put_back(tmp_path):
    leave(tmp_path, on_table(0))
    age(tmp_path, -30)
    leave(tmp_path, on_table(1))
    assert Work(tmp_path).read("kmeans").setups[0].data.name == "table 1"


def test_a_full_disk_is_told_by_its_folder(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    work = Work(tmp_path)
    work.drafts.keep("a", "text")
    with pytest.raises(InputError) as refusal:
        work.store.flush()
    assert str(refusal.value) == f"Cannot write to {tmp_path / 'drafts'}: no space left on device."


def test_a_write_that_fails_is_made_later(tmp_path):
    (tmp_path / "lessons").write_text("in the way")
    work = Work(tmp_path)
    work.note(on_table(0))
    work.drafts.keep("a", "text")
    with pytest.raises(InputError, match="Cannot write"):
        work.store.flush()
    assert Work(tmp_path).drafts.take("a") == "text"
    (tmp_path / "lessons").unlink()
    work.store.flush()
    assert Work(tmp_path).read("kmeans")


def test_only_a_file_that_needs_version_2_has_it_and_neither_names_a_path(tmp_path, capsys):
    work, path = leave(tmp_path / "work", on_table(0)), tmp_path / "a.steplab"
    table, content = original_of("a.csv", "file", b"a,b\n1,2\n", source="/secret/a.csv")
    table = work.tables.add(replace(table, overrulings={"header": 1}), content)
    save_lecture(path, Lecture((on_table(0),)))
    assert json.loads(path.read_bytes())["version"] == 1
    save_lecture(path, work.gatherer("kmeans")(True))
    assert json.loads(path.read_bytes())["version"] == 2 and b"secret" not in path.read_bytes()
    assert open_lecture(path).work.tables == ((replace(table, added=0.0, source=""), content),)
    assert traced(capsys, path, "--last")["rows_used"] == 300


def test_a_file_with_runs_letters_says_that_it_is_version_2(tmp_path):
    path, setup = tmp_path / "two.steplab", preset("kmeans")
    save_lecture(path, Lecture((Demo((replace(setup, letter="B"), replace(setup, letter="A", seed=1))),)))
    assert json.loads(path.read_bytes())["version"] == 2
    assert [run.letter for run in open_lecture(path).demos[0].setups] == ["B", "A"]

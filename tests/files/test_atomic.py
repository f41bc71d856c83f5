import errno
import os
import subprocess
import sys

import pytest

from tests.platforms import WINDOWS, needs_symlinks, windows_only
from viz.engine.errors import InputError
from viz.files import atomic
from viz.files.atomic import replacing


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a.txt").write_text("old")
    return tmp_path / "a.txt"


def test_the_file_changes_only_at_the_end(old):
    old.chmod(0o640)
    mode = old.stat().st_mode
    with replacing(old) as temporary:
        temporary.write_text("new")
        assert old.read_text() == "old"
    assert [(file.read_text(), file.stat().st_mode) for file in old.parent.iterdir()] == [("new", mode)]


@pytest.mark.parametrize(
    ("fault", "seen", "message"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt, None),
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), InputError, r"a\.txt: no space"),
    ],
)
def test_a_failure_leaves_only_the_old_file(old, fault, seen, message):
    with pytest.raises(seen, match=message), replacing(old) as temporary:
        temporary.write_text("half")
        raise fault
    assert [file.read_text() for file in old.parent.iterdir()] == ["old"]


@needs_symlinks
def test_a_link_is_written_through(old):
    link = old.with_name("link.txt")
    link.symlink_to(old)
    with replacing(link) as temporary:
        temporary.write_text("new")
    assert (link.is_symlink(), old.read_text()) == (True, "new")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="is a folder"), replacing(tmp_path):
        pass


def test_the_next_write_removes_what_a_killed_one_left_but_not_a_living_ones(old):
    script = (
        "import os, pathlib, sys; from viz.files.atomic import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])): os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, old], check=True)
    (abandoned,) = old.parent.glob("*.part")
    with replacing(old) as living, replacing(old.with_name("b.txt")):
        assert living.exists()
        assert abandoned.exists() == WINDOWS  # where it goes by age alone


def test_a_part_of_unknown_origin_goes_once_it_is_old(old):
    stale, fresh, theirs = (old.with_name(f".steplab-{name}.part") for name in ("0" * 12, "1" * 12, "notes"))
    for path in (stale, fresh, theirs):
        path.touch()
    for path in (stale, theirs):
        os.utime(path, (0, 0))
    with replacing(old):
        assert [path.exists() for path in (stale, fresh, theirs)] == [False, True, True]


@windows_only
def test_a_file_that_is_open_elsewhere_is_named_and_kept(old):
    with old.open(), pytest.raises(InputError, match=r"a\.txt: another program, such as Excel"), replacing(old) as new:
        new.write_text("new")
    assert [file.read_text() for file in old.parent.iterdir()] == ["old"]


@windows_only
def test_a_file_that_is_held_for_a_moment_is_waited_for(old, monkeypatch):
    held = old.open()
    monkeypatch.setattr(atomic, "sleep", lambda seconds: held.close())
    with held, replacing(old) as temporary:
        temporary.write_text("new")
    assert old.read_text() == "new"

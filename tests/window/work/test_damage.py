"""A start sets aside whatever it cannot read, and says so."""

import shutil

import pytest

from tests.setups import preset
from tests.window.tables import MARKS, go_to, paste, use
from tests.window.work.leaving import close, stored
from tests.window.work.starts import DESCENT, leave_stored, said
from viz.files.demos import Demo
from viz.runs.work import Work

pytestmark = pytest.mark.usefixtures("folder")


def test_stored_work_of_an_unknown_lesson_is_set_aside(start, folder):
    leave_stored(folder, Demo((preset(DESCENT, eta=0.03),)))
    (path,) = folder.glob("lessons/*/*.json")
    path.write_bytes(path.read_bytes().replace(DESCENT.encode(), b"ascent"))
    ui = start()
    ui.until(lambda: "could not read your work in Gradient descent" in said(ui))


@pytest.mark.parametrize(
    "line", [b"digits=abc", b"lesson=a, b", b"dark=1, 2", b"easing=maybe", b"digits=@Point(1 2)", b"[\xff\x00\n\x01"]
)
def test_damaged_settings_are_set_aside(start, tmp_path, line):
    (tmp_path / "steplab.ini").write_bytes(b"[General]\n" + line + b"\n")
    ui = start()
    ui.until(lambda: "could not read" in said(ui))
    assert ui.setup == preset(DESCENT) and line in (tmp_path / "steplab.ini.damaged").read_bytes()
    close(ui)
    ui.window.preferences.sync()
    ui = start()
    stored(ui)
    assert not said(ui)


@pytest.mark.parametrize("part", ["lessons/*/*", "window/*", "lecture/*", "tables/*", "data/*"])
def test_damaged_work_is_set_aside(start, folder, part):
    ui = start()
    use(ui, paste(ui, MARKS))
    ui.press("Ctrl+Shift+A")
    close(ui)
    ui.window.preferences.sync()
    for number, damage in enumerate([b"", b"[" * 5000, b'{"facts": 1}', b"\xff\xfe", "halved"]):
        copy = shutil.copytree(folder, folder.with_name(f"copy {number}"))
        shutil.copy(folder.with_suffix(".ini"), copy.with_suffix(".ini"))
        for path in copy.glob(part):
            path.write_bytes(path.read_bytes()[: path.stat().st_size // 2] if damage == "halved" else damage)
        ui = start(computer=copy.name)
        stored(ui)
        assert "could not read" in said(ui), damage[:20]
        ui.press("Right")
        assert ui.frame.step == 1 and list((copy / "damaged").iterdir())
        close(ui)


def test_a_damaged_copy_of_a_table_is_named_and_mended_by_pasting_it_again(start, folder):
    ui = start()
    use(ui, paste(ui, MARKS))
    close(ui)
    (table,) = ui.window.work.tables.all()
    ui.window.work.tables.place_of(table).write_text("1,2\n3,4\n")
    ui = start()
    go_to(ui, "kmeans")
    ui.until(lambda: "The kept copy of Pasted table is missing or damaged" in ui.message)
    use(ui, paste(ui, MARKS))
    stored(ui)
    assert Work(folder).tables.content(table) == MARKS.encode()

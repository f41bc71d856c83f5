"""What a start finds: stored work, another window's, or a released steplab's."""

import os
import shutil
import threading
from pathlib import Path

import pytest
from PyQt6.QtWidgets import QDialog

from tests.setups import preset
from tests.window.files import choose, entries, load, offers, push, save, set_eta, showing
from tests.window.tables import MARKS, go_to, paste, use
from tests.window.work.leaving import close, cut_off, edit_a_copy, front, kill, screen, stored
from tests.window.work.starts import DESCENT, leave_stored, said, with_code
from viz.engine.frame import Position
from viz.engine.timeline import Timeline
from viz.files.demos import Belongings, Demo, Lecture
from viz.files.demos.achievements import Achievements
from viz.files.work import stored as stored_module
from viz.files.work.store import Store
from viz.runs.replay import save_lecture
from viz.window import keeper, restorer
from viz.window.features.editor.panel import EditorPanel
from viz.window.widgets.toast import Waiting

RELEASED = Path(__file__).parent / "released"


pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize("quick", [10**9, -1], ids=["small data", "large data"])
@pytest.mark.parametrize("leave", [close, kill])
def test_it_opens_where_it_was_left(start, monkeypatch, leave, quick):
    ui = start()
    use(ui, paste(ui, MARKS))
    ui.press("Shift+Right", "Shift+Right", "+", "Ctrl+M")
    set_eta(ui, 0.002)
    key = ui.window.stage.maximised
    ui.window.stage.canvases[key].set_zoom((-1, 2, -3, 4))
    edit_a_copy(ui).editor.appendPlainText("# half a thought")
    before = screen(ui)
    leave(ui)
    monkeypatch.setattr(keeper, "QUICK_BYTES", quick)
    ui = start()
    assert (screen(ui), ui.window.player.speed, said(ui), ui.message) == (before, 4, "", "")
    assert ui.window.stage.canvases[key].zoom() == pytest.approx((-1, 2, -3, 4))
    assert ui.window.modes.editing and "half a thought" in ui.window.work.drafts.take(ui.window.keeper.draft)


def test_the_editor_comes_back_over_a_run_that_was_never_touched(start):
    ui = start()
    edit_a_copy(ui).editor.appendPlainText("# half a thought")
    kill(ui)
    assert showing(start(), EditorPanel).editor.toPlainText().endswith("# half a thought")


def test_storing_replays_nothing_writes_data_once_and_stays_off_the_windows_thread(start, folder, monkeypatch):
    ui, written, writing = start(), [], Store.writing

    def watched(store, path):
        written.append((path.parent.name, threading.current_thread()))
        return writing(store, path)

    monkeypatch.setattr(Store, "writing", watched)
    use(ui, paste(ui, MARKS))
    for eta in (0.001, 0.002, 0.003):
        set_eta(ui, eta)
        with monkeypatch.context() as patch:
            patch.setattr(Timeline, "__init__", None)
            stored(ui)
    assert [name for name, _ in written].count("data") == 2  # the pasted text, and the columns that were chosen
    assert threading.main_thread() not in [thread for _, thread in written]


def test_a_start_reads_only_the_lesson_that_opens(start, monkeypatch):
    ui, read, decoded = start(), [], stored_module.decoded
    for lesson in ("kmeans", "pca", "sgd"):
        go_to(ui, lesson)
        ui.press("Right")
    close(ui)
    monkeypatch.setattr(stored_module, "decoded", lambda path: read.append(path.parent.name) or decoded(path))
    stored(start())
    assert set(read) == {"window", "sgd"}


@pytest.mark.parametrize("way_back", ["offer", "menu"])
def test_a_command_gets_what_it_names_and_the_stored_work_can_be_had_back(start, way_back):
    ui = start()
    set_eta(ui, 0.03)
    ui.press("Right")
    before = screen(ui)
    close(ui)
    ui = start(DESCENT)
    assert (ui.window.session.setups, ui.frame.step) == ((preset(DESCENT),), 0)
    if way_back == "offer":
        push(ui, offers(ui)[0], "Bring it back")
    else:
        close(ui)
        ui = start()
        choose(ui, "Earlier work", "at iteration 1")
    assert screen(ui) == before


def test_a_lecture_only_visits_a_lesson_and_is_still_open_after_a_crash(start, tmp_path):
    ui = start()
    set_eta(ui, 0.03)
    before, path = screen(ui), tmp_path / "week.steplab"
    save_lecture(path, Lecture((Demo((preset("kmeans"),)), Demo((preset(DESCENT, eta=0.002),)))))
    load(ui, path)
    ui.press("Ctrl+PgDown", "Right", "Ctrl+T")
    demo = screen(ui)
    kill(ui)
    ui = start()
    playlist = ui.window.playlist
    assert (screen(ui), playlist.current, playlist.path, playlist.dirty) == (demo, 1, path, True)
    assert playlist.on_screen.stops == ((1, 1),)
    save(ui)
    assert ui.message == "Saved week.steplab."
    go_to(ui, DESCENT)
    assert screen(ui) == before
    close(ui)
    path.write_bytes(path.read_bytes() + b"\n")
    ui = start()
    ui.until(lambda: "week.steplab has been changed elsewhere" in said(ui))


def test_a_changed_demo_sets_the_lessons_own_work_aside(start, tmp_path):
    ui = start()
    set_eta(ui, 0.03)
    before, path = screen(ui), tmp_path / "week.steplab"
    save_lecture(path, Lecture((Demo((preset(DESCENT, eta=0.002),)),)))
    load(ui, path)
    set_eta(ui, 0.004)
    push(ui, offers(ui)[0], "Bring it back")
    assert screen(ui) == before


def test_two_windows_in_one_lesson_both_keep_their_work(start):
    one, other, left = start(), start(), []
    panels = [edit_a_copy(front(ui)) for ui in (one, other)]
    for ui, panel, eta in zip((one, other), panels, (0.02, 0.03), strict=True):
        set_eta(front(ui), eta)
        panel.editor.appendPlainText(f"# {eta}")
        left.append(screen(ui))
        stored(ui)
    kill(other)
    close(one)
    ui = start()
    stored(ui)
    assert screen(ui) == left[0] and "Two windows changed this lesson" in said(ui)
    push(ui, next(strip for strip in offers(ui) if "this code" in strip.text.text()), "Close")
    assert not said(start())
    push(front(ui), offers(ui)[0], "Open that one")
    assert screen(ui) == left[1] and len(entries(ui, "Earlier work")) == 1
    texts = [path.read_text(encoding="utf-8") for path in ui.window.work.drafts.folder.iterdir()]
    assert sorted(text.split()[-1] for text in texts) == ["0.02", "0.03"]


@pytest.mark.parametrize("where", ["first window", "second window", "next start"])
def test_a_text_that_another_window_replaces_is_offered(start, where):
    windows = start(), start()
    panels = [edit_a_copy(front(ui)) for ui in windows]
    for ui, panel, word in zip(windows, panels, ("one", "two"), strict=True):
        assert not said(ui)
        panel.editor.appendPlainText(f"# {word}")
        stored(ui)
    if where == "next start":
        for ui in windows:
            kill(ui)
        ui = start()
    else:
        ui = front(windows[where == "second window"])
    ui.until(lambda: "Two windows changed this code" in said(ui))
    push(ui, offers(ui)[0], "Open the other version")
    assert showing(ui, EditorPanel).editor.toPlainText().endswith("# two" if where == "first window" else "# one")
    stored(ui)
    stored(ui)
    assert not said(ui)
    assert {path.read_text(encoding="utf-8").split()[-1] for path in ui.window.work.drafts.folder.iterdir()} == {
        "one",
        "two",
    }


def test_a_copy_of_the_folder_without_its_times_opens_the_newest_work(start, folder):
    for lesson, eta in (("sgd", 0.02), (DESCENT, 0.03), (DESCENT, 0.04)):
        ui = start()
        go_to(ui, lesson)
        set_eta(ui, eta)
        close(ui)
    for place, path in enumerate(sorted(folder.rglob("*.json"), key=lambda path: -path.stat().st_mtime_ns)):
        os.utime(path, (path.stat().st_mtime + 1000 * place,) * 2)
    ui = start()
    assert (ui.setup.lesson, ui.setup.settings["eta"], said(ui)) == (DESCENT, 0.04, "")


def test_a_long_way_back_shows_progress_and_can_be_cancelled(start, folder):
    endless = preset("sgd", eta=0.01, limit=10**9)
    leave_stored(folder, Demo((endless,), position=Position(10**9, 1)))
    (folder.parent / "steplab.ini").write_text("[General]\nlesson=sgd\n[lecture]\noffered=true\n")
    ui = start(wait=False)
    waiting = showing(ui, Waiting)
    assert waiting.text.text() == "Opening Stochastic descent at iteration 1,000,000,000…"
    ui.press("Esc")
    ui.until(lambda: ui.window.player.ready)
    assert (ui.setup, ui.frame.step) == (endless, 0) and "Here is its start" in said(ui)


@pytest.mark.parametrize("leaves_the_lesson", [False, True])
def test_a_long_way_back_shows_the_start_meanwhile_and_keeps_the_place(start, folder, leaves_the_lesson):
    endless = preset("sgd", eta=0.01, limit=10**9)
    leave_stored(folder, Demo((endless,), position=Position(10**9, 1)))
    (folder.parent / "steplab.ini").write_text("[General]\nlesson=sgd\n[lecture]\noffered=true\n")
    ui = start(wait=False)
    ui.until(lambda: ui.window.stage.canvases)
    assert ui.window.player.loading and ui.window.session.setups == (endless,)
    if leaves_the_lesson:
        ui.window.keeper.open_lesson(DESCENT)
        ui.until(lambda: ui.setup.lesson == DESCENT)
    close(ui)
    assert start(wait=False).window.work.read("sgd").position == Position(10**9, 1)


def test_work_left_deep_in_a_run_comes_back_to_its_step(start, folder):
    leave_stored(folder, Demo((preset("sgd", eta=0.01, limit=10**9),), position=Position(2500, 1)))
    (folder.parent / "steplab.ini").write_text("[General]\nlesson=sgd\n[lecture]\noffered=true\n")
    ui = start()
    assert (ui.frame.position, said(ui)) == (Position(2500, 1), "")


@pytest.mark.parametrize("way", ["killed twice at once", "killed after a wait", "closed after a wait"])
def test_work_that_stops_a_start_does_not_stop_every_start(start, folder, monkeypatch, way):
    leave_stored(folder, Demo((with_code("while True: pass"),)))
    at_once = way.endswith("at once")
    monkeypatch.setattr(restorer, "_STUCK_MILLISECONDS", 10**6 if at_once else 0)
    for _ in range(2 if at_once else 1):
        ui = start(wait=False)
        ui.qtbot.waitSignal(ui.window.scribe.due).wait()
        assert not ui.window.session.setups
        (close if way.startswith("closed") else cut_off)(ui)
    ui = start()
    assert ui.setup == preset(DESCENT) and "was stopped while it was opening" in said(ui)
    close(ui)
    ui = start()
    assert not said(ui) and "mine.py" in entries(ui, "Earlier work")[0].text()


def test_stored_code_that_fails_gives_way_to_the_built_in_code(start, folder):
    leave_stored(folder, Demo((with_code("1 / 0").with_settings({"eta": 0.03}),)))
    ui = start()
    assert (ui.setup.code, ui.setup.settings["eta"]) == (None, 0.03) and "with the built-in code" in said(ui)


def test_a_file_of_work_replaces_the_lesson_on_screen_too(start, tmp_path):
    ui, path = start(), tmp_path / "work.steplab"
    demos = Demo((preset("kmeans"),)), Demo((preset(DESCENT, eta=0.002),))
    save_lecture(path, Lecture(demos, work=Belongings(2, {}, (), Achievements())))
    set_eta(ui, 0.03)
    ui.window.lecture_files.open(path)
    ui.until(lambda: ui.setup.lesson == "kmeans")
    assert ui.message.endswith("What you had in Gradient descent is under File, Earlier work.")
    assert [action.text().split(":")[0] for action in entries(ui, "Earlier work")] == ["Gradient descent"]
    go_to(ui, DESCENT)
    assert ui.setup.settings["eta"] == 0.002
    choose(ui, "Earlier work", "Gradient descent")
    assert ui.setup.settings["eta"] == 0.03


def test_a_rival_that_is_left_alone_sets_its_lessons_work_aside(start):
    ui = start()
    set_eta(ui, 0.03)
    go_to(ui, "sgd")
    ui.menu("rival")
    choose(ui, "Change another run", "B")
    ui.menu("unpin all")
    assert ui.setup.lesson == DESCENT and "Learning rate" in ui.message
    choose(ui, "Earlier work", "Gradient descent")
    assert ui.setup.settings["eta"] == 0.03


def test_a_run_that_ended_at_its_limit_is_still_there(start):
    ui = start(DESCENT, "--set", "limit=5")
    ui.run_to_end()
    before = screen(ui), ui.frame.outcome
    close(ui)
    ui = start()
    assert (screen(ui), ui.frame.outcome) == before


def test_opening_a_file_of_work_can_be_undone(start, tmp_path):
    ui, path = start(), tmp_path / "work.steplab"
    save_lecture(path, Lecture((Demo((preset(DESCENT, eta=0.002),)),), work=Belongings(1, {}, (), Achievements())))
    set_eta(ui, 0.03)
    ui.window.lecture_files.open(path)
    ui.until(lambda: ui.setup.settings["eta"] == 0.002)
    push(ui, ui.window.messages.toast, "Undo")
    assert ui.setup.settings["eta"] == 0.03


def test_a_recovery_copy_and_a_draft_from_the_first_release_open(start, folder):
    shutil.copytree(RELEASED, folder)
    (draft,) = (folder / "drafts").iterdir()
    text = draft.rename(draft.with_suffix(".py")).read_text(encoding="utf-8")
    ui = start()
    assert edit_a_copy(ui).editor.toPlainText() == text
    push(ui, offers(ui)[0], "Restore")
    ui.until(lambda: len(ui.window.session.setups) == 2)
    assert ui.setup.code.text == text and not [each for each in ui.window.findChildren(QDialog) if each.isVisible()]
    close(ui)
    ui = start()
    assert not said(ui) and "Unsaved work" in entries(ui, "Earlier work")[-1].text()

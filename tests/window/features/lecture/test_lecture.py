from dataclasses import replace

import pytest
from PyQt6.QtCore import QModelIndex
from PyQt6.QtWidgets import QMessageBox

from tests.window.files import choose, entries, load, offers, push, save, set_eta, showing
from viz.engine.frame import Position
from viz.engine.setup import Code, Setup
from viz.files.demos import Demo, Lecture
from viz.lessons.registry import lesson_named
from viz.runs.presets import preset_named
from viz.runs.replay import open_lecture, save_lecture
from viz.runs.setups import program_of
from viz.runs.sources import built_in
from viz.student.source import copy_of
from viz.window.features.lecture.bar import LectureBar
from viz.window.features.lecture.demo_list import DemoList
from viz.window.widgets.trust_dialog import TrustDialog

LINE = preset_named("gradient-descent").setups[0]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "week 1.steplab"


def test_a_saved_demo_opens_in_another_window_as_it_was(ui, open_window, path):
    ui.press("Shift+Right", "Shift+Right")
    set_eta(ui, 0.03)
    ui.press("Ctrl+P", "Right", "Right", "+", "Ctrl+M")
    key = ui.window.stage.maximised
    ui.window.stage.canvases[key].set_zoom((-1, 2, -3, 4))
    save(ui, path.with_suffix(""))
    other = open_window()
    load(other, path)
    assert other.window.session.setups == ui.window.session.setups
    assert (other.frame.step, other.window.player.speed, other.window.stage.maximised) == (ui.frame.step, 4, key)
    assert other.window.stage.canvases[key].zoom() == pytest.approx((-1, 2, -3, 4))
    assert not other.message
    assert [action.text().split("  ")[0] for action in entries(other, "Recent demos")] == [path.name]


def test_a_step_beyond_the_limit_is_restored(ui, path):
    save_lecture(path, Lecture((Demo((LINE.with_settings({"limit": 5}),), position=Position(17, 2)),)))
    load(ui, path)
    assert ui.frame.position == (17, 2)


def test_a_save_that_fails_leaves_the_open_lecture_open(ui, path):
    save_lecture(path, Lecture((Demo((LINE,), "One", note="Mine"),)))
    load(ui, path)
    playlist, lecture = ui.window.playlist, ui.window.playlist.lecture
    ui.choose_lesson("kmeans")
    save(ui, path.parent / "missing" / "new")
    assert "no folder" in ui.message
    assert (playlist.lecture, playlist.path, playlist.dirty) == (lecture, path, False)
    save(ui, path.with_name("new"))
    assert (playlist.demos[0].setups[0].lesson, playlist.path.stem, playlist.dirty) == ("kmeans", "new", False)


def test_another_run_is_not_saved_over_an_open_demo(ui, path):
    save(ui, path)
    ui.choose_lesson("kmeans")
    save(ui, path.with_name("2.5"))
    assert [open_lecture(each).demos[0].setups[0].lesson for each in (path, path.with_name("2.5.steplab"))] == [
        "gradient-descent",
        "kmeans",
    ]


def test_the_list_adds_orders_renames_and_removes(ui, path):
    ui.menu("demos")
    dialog = showing(ui, DemoList)
    for lesson in ("gradient-descent", "kmeans", "perceptron"):
        ui.choose_lesson(lesson)
        push(ui, dialog, "Add this run")
    push(ui, dialog, "Up")
    dialog.title.selectAll()
    ui.qtbot.keyClicks(dialog.title, "<b>Mistakes")
    ui.qtbot.keyClicks(dialog.private.note, "Go slowly")
    ui.click(dialog.demos.viewport(), dialog.demos.visualItemRect(dialog.demos.item(2)).center())
    assert ui.setup.lesson == "kmeans"
    push(ui, dialog, "Remove")
    assert dialog.demos.count() == 2 and ui.setup.lesson == "perceptron"
    ui.click(ui.window.messages.toast.action)
    save(ui, path)
    demos = open_lecture(path).demos
    assert [demo.setups[0].lesson for demo in demos] == ["gradient-descent", "perceptron", "kmeans"]
    assert (demos[1].title, demos[1].note) == ("<b>Mistakes", "Go slowly")


def test_demos_are_dragged_into_order_and_put_back_after_their_message_has_gone(ui, path):
    save_lecture(path, Lecture(tuple(Demo((LINE,), title) for title in "abc")))
    load(ui, path)
    ui.menu("demos")
    dialog, playlist = showing(ui, DemoList), ui.window.playlist
    dialog.demos.model().moveRow(QModelIndex(), 0, QModelIndex(), 2)
    assert [demo.title for demo in playlist.demos] == list("bac") and dialog.demos.item(1).text() == "2.  a"
    for action in ("Remove", "Remove", "Put back", "Put back"):
        ui.window.messages.dismiss()
        push(ui, dialog, action)
    assert [demo.title for demo in playlist.demos] == list("bac") and dialog.buttons["back"].isHidden()


def test_the_bar_offers_to_add_a_run_that_is_not_in_the_lecture(ui):
    ui.menu("add demo")
    bar = showing(ui, LectureBar)
    assert bar.add.isHidden()
    ui.choose_lesson("kmeans")
    ui.click(bar.add)
    assert ui.window.playlist.demos[1].setups[0].lesson == "kmeans"


def test_stops_are_set_and_removed_and_show_on_the_scrub_bar(ui):
    scrub = ui.window.transport.scrub
    ui.press("Right", "Right", "Ctrl+T", "Shift+Right", "Shift+Right", "Ctrl+T")
    assert ui.window.playlist.demos[0].stops == ((1, 2), (2, 3))
    ui.until(lambda: scrub.flags == [2, 6])
    push(ui, showing(ui, LectureBar), "Remove this stop")
    ui.until(lambda: scrub.flags == [2])
    ui.choose_lesson("kmeans")
    assert scrub.flags == []


def test_trying_things_leaves_a_lecture_alone_until_they_are_kept(ui, path):
    save_lecture(path, Lecture((Demo((LINE,), "One"), Demo(preset_named("kmeans").setups))))
    load(ui, path)
    playlist = ui.window.playlist
    set_eta(ui, 0.03)
    ui.press("Ctrl+PgDown")
    assert ui.setup.lesson == "kmeans" and not playlist.dirty and "not part of the lecture" in ui.message
    ui.click(ui.window.messages.toast.action)
    assert playlist.dirty and playlist.demos[0].setups[0].settings["eta"] == 0.03


def test_a_damaged_file_leaves_the_window_as_it_was(ui, path):
    path.write_text('{"format": "steplab", "vers')
    ui.window.hooks.file_openers[".steplab"](path)
    ui.until(lambda: "damaged" in ui.message)
    assert ui.setup == LINE and not ui.window.playlist.demos


def test_a_replay_that_departs_is_reported(ui, path):
    save_lecture(path, Lecture((Demo((LINE,), "One"),)))
    path.write_bytes(path.read_bytes().replace(b'"data_seed": 41', b'"data_seed": 42'))
    load(ui, path)
    ui.until(lambda: "“One” does not replay as it was saved" in ui.message)


def test_opening_another_file_sets_unsaved_work_aside(ui, path):
    save_lecture(path, Lecture((Demo((LINE,)),)))
    ui.press("Right", "Ctrl+T")
    load(ui, path)
    assert "Earlier work" in ui.message and not ui.window.playlist.demos[0].stops
    choose(ui, "Earlier work", "1 demo, not saved")
    assert ui.window.playlist.demos[0].stops == ((1, 1),) and ui.window.playlist.dirty


@pytest.mark.parametrize(
    ("answer", "stops", "closed"), [("Save", 1, True), ("Close without saving", 0, True), ("Cancel", 0, False)]
)
def test_closing_asks_when_a_file_is_out_of_date(ui, path, answer, stops, closed):
    save(ui, path)
    ui.press("Right", "Ctrl+T")
    assert not ui.window.close()
    box = showing(ui, QMessageBox)
    next(button for button in box.buttons() if button.text() == answer).click()
    ui.until(lambda: ui.window.isHidden() == closed)
    assert len(open_lecture(path).demos[0].stops) == stops


def test_closing_asks_when_the_work_cannot_be_kept(ui):
    ui.window.work.store.folder.mkdir(exist_ok=True)
    (ui.window.work.store.folder / "lessons").write_text("a file in the folder's way")
    set_eta(ui, 0.03)
    assert not ui.window.close()
    assert "could not be kept" in showing(ui, QMessageBox).text()


@pytest.mark.parametrize("way", ["open", "recover"])
@pytest.mark.parametrize("answer", ["Run this code", "Open with the built-in code", "Cancel"])
def test_code_is_shown_and_runs_only_when_the_user_says_so(ui, path, way, answer):
    witness = path.with_name("ran")
    code = Code("mine.py", f"{copy_of(program_of(LINE))}\nopen({str(witness)!r}, 'w').close()  # \u202e\n")
    save_lecture(path, Lecture((Demo((replace(LINE, code=code, seed=5),)),)))
    getattr(ui.window.lecture_files, way)(path)
    dialog = showing(ui, TrustDialog)
    assert ".close()  # \\u202e" in dialog.text.toPlainText() and not witness.exists()
    push(ui, dialog, answer)
    trusted = answer == "Run this code"
    assert (witness.exists(), ui.setup.code == code, ui.setup.seed == 5) == (trusted, trusted, answer != "Cancel")
    assert trusted or (path.exists() and ui.window.playlist.path is None)


def test_the_ready_lecture_is_offered_once(ui, open_window):
    ui.window.lecture_files.offer_ready()
    push(ui, offers(ui)[0], "Open the first")
    ui.until(lambda: ui.setup.lesson == "inner-product")
    later = open_window()
    later.window.lecture_files.offer_ready()
    assert not offers(ui) and not offers(later) and ui.window.playlist.path is None


def test_a_stop_on_other_data_starts_a_demo_of_its_own(ui):
    for name in ("iris", "engel"):
        ui.window.session.use_data(built_in(name, type(ui.frame.program)))
        ui.settle()
        ui.press("Right", "Ctrl+T")
    assert [demo.setups[0].data.name for demo in ui.window.playlist.demos] == ["iris", "engel"]


@pytest.mark.parametrize("way", ["stop", "save"])
def test_a_demo_that_took_in_changes_can_be_had_back(ui, path, way):
    ui.press("Ctrl+Shift+A", "Ctrl+Shift+A")
    set_eta(ui, 0.03)
    ui.press("Ctrl+T") if way == "stop" else save(ui, path)
    push(ui, ui.window.messages.toast, "Keep the old demo too")
    playlist = ui.window.playlist
    assert [demo.setups for demo in playlist.demos] == [(LINE,), (LINE,), (ui.setup,)]
    assert playlist.current == 2 and playlist.dirty


@pytest.mark.parametrize("action", ["add demo", "stop"])
def test_a_demo_takes_a_change_that_is_still_on_its_way(ui, action):
    ui.window.session.change({"eta": 0.03})
    ui.window.player.step(1)
    ui.window.menus.actions[action].trigger()
    ui.settle()
    (demo,) = ui.window.playlist.demos
    assert demo.setups[0].settings["eta"] == 0.03 and demo.position == Position(1, 1)


def test_a_ready_lecture_opens_by_name_or_from_the_menu_and_save_cannot_write_over_it(start):
    ui = start("probability", "--demo", 4)
    assert ui.setup.lesson == "bayes-filter" and ui.window.playlist.path is None
    ui.menu("ready lecture: unsupervised")
    ui.until(lambda: ui.setup.lesson == "kmeans")
    assert ui.window.playlist.path is None


def test_the_offer_of_a_ready_lecture_goes_when_you_begin_your_own(ui):
    ui.window.lecture_files.offer_ready()
    assert offers(ui)
    ui.menu("add demo")
    assert not offers(ui)


@pytest.mark.parametrize(("key", "place"), [("Ctrl+PgDown", 1), ("Ctrl+PgUp", 0)])
def test_skipping_to_a_demo_in_class_does_not_give_away_its_stop(ui, path, key, place):
    at_stop = Demo((LINE,), position=Position(9, 3), stops=(Position(9, 3),))
    save_lecture(path, Lecture((at_stop, replace(at_stop, setups=(LINE.with_settings({"eta": 0.02}),)))))
    load(ui, path)
    ui.window.playlist.show(1 - place)
    ui.settle()
    ui.press("F5", key)
    assert (ui.window.playlist.current, ui.frame.step) == (place, 0)


def test_a_demo_on_other_data_is_not_named_for_a_seed_that_nobody_chose(ui):
    ui.window.session.open([Setup("kmeans", built_in("iris", lesson_named("kmeans")))])
    ui.settle()
    ui.menu("add demo")
    assert ui.window.playlist.demos[0].title == "k-means, Iris flowers"

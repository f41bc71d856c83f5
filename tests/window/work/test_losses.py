"""Ways in which work could be lost, each as a user would meet it."""

from dataclasses import replace

import pytest
from PyQt6.QtWidgets import QDialog, QMessageBox

from tests.setups import preset
from tests.window.files import choose, entries, load, offers, push, save, set_eta, showing
from tests.window.tables import MARKS, drop, finish, go_to, keys, paste, table_names, use
from tests.window.work.leaving import close, edit_a_copy, front, kill, run_own_code, screen
from viz.engine.frame import Position
from viz.files.demos import Demo, Lecture
from viz.runs.presets import presets_of
from viz.runs.replay import open_lecture, save_lecture
from viz.window.features.data_import.table_list import TableList
from viz.window.features.editor.banner import CodeBanner
from viz.window.features.editor.panel import EditorPanel
from viz.window.panels.transport import place_in_words

DESCENT = "gradient-descent"


@pytest.fixture
def marks(tmp_path):
    (tmp_path / "marks.csv").write_text(MARKS)
    return tmp_path / "marks.csv"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "week.steplab"


def try_preset(ui, title):
    ui.pick(ui.window.header.presets, f"Try: {title}")


def take_offer(ui):
    ui.click(ui.window.messages.toast.action)
    finish(ui)


def answer(ui, text):
    next(button for button in showing(ui, QMessageBox).buttons() if button.text() == text).click()
    finish(ui)


def test_a_table_opened_elsewhere_leaves_a_comparison_and_its_undo_alone(ui, marks):
    ui.press("Ctrl+P")
    ui.type(ui.row("eta").field, "0.03")
    ui.press("Shift+Right", "Right")
    before = screen(ui)
    go_to(ui, "perceptron")
    use(ui, drop(ui, marks))
    go_to(ui, DESCENT)
    assert screen(ui) == before and ui.window.messages.toast.action.text() == "Use that table here"
    assert ui.message == "Gradient descent is as you left it, without your table “marks.csv”."
    take_offer(ui)
    assert [(run.data.name, run.settings["eta"]) for run in ui.window.session.setups] == [
        ("marks.csv", 0.03),
        ("marks.csv", 0.01),
    ]
    ui.press("Ctrl+Z")
    assert screen(ui) == before
    ui.press("Ctrl+Z")
    assert ui.window.session.setups == (preset(DESCENT),) * 2


@pytest.mark.parametrize("way", ["pasted", "typed", "file"])
def test_a_table_outlives_a_preset_another_table_its_file_and_the_window(start, marks, way):
    ui = start()
    if way == "typed":
        ui.menu("type points")
    dialog = {"pasted": lambda: paste(ui, MARKS), "typed": lambda: finish(ui), "file": lambda: drop(ui, marks)}[way]()
    data = use(ui, dialog)
    try_preset(ui, "A narrow valley")
    use(ui, paste(ui, "a\tb\n1\t2\n3\t5\n"))
    try_preset(ui, "Four noisy points")
    marks.unlink()
    kill(ui)
    ui = start()
    ui.tab("Data")
    ui.pick(ui.window.data_page.source, data.name)
    assert finish(ui) is None
    assert (ui.setup.data.columns, ui.setup.data.values.tolist()) == (data.columns, data.values.tolist())
    ui.click(ui.window.data_page.columns)
    assert finish(ui).name.text() == data.name


def test_a_table_is_removed_from_the_list_and_can_be_had_back(start, marks):
    ui = start()
    use(ui, drop(ui, marks))
    use(ui, paste(ui, "a\tb\n1\t2\n3\t5\n"))
    ui.menu("tables")
    dialog = showing(ui, TableList)
    for widget in (dialog.remove, dialog.remove, dialog.undo):
        ui.click(widget)
    assert dialog.news.text() == "Removed Pasted table."
    dialog.reject()
    close(ui)
    ui = start()
    assert (table_names(ui), ui.setup.data.name) == (["marks.csv"], "Pasted table")


@pytest.mark.parametrize("elsewhere", ["window", "program"])
@pytest.mark.parametrize(("reply", "notes"), [("Keep both", ["theirs", "mine"]), ("Replace it", ["mine"])])
def test_save_notices_that_the_file_has_changed(ui, open_window, path, elsewhere, reply, notes):
    save_lecture(path, Lecture((Demo((preset(DESCENT),), note="first"),)))
    load(ui, path)
    if elsewhere == "window":
        other = open_window()
        load(other, path)
        other.window.playlist.alter(note="theirs")
        save(other)
    else:
        path.write_bytes(path.read_bytes().replace(b"first", b"theirs"))
    front(ui).window.playlist.alter(note="mine")
    ui.menu("save")
    answer(ui, reply)
    files = sorted(path.parent.glob("week*"), reverse=True)
    assert [open_lecture(file).demos[0].note for file in files] == notes
    save(ui)
    assert ui.message == f"Saved {files[-1].name}."


def test_later_changes_that_are_dropped_are_named_before_and_after_saving(ui, path):
    edited = preset(DESCENT).with_edit(10, {"eta": 0.02}).with_edit(20, {"eta": 0.03})
    save_lecture(path, Lecture((Demo((edited,), position=Position(5, 1)),)))
    load(ui, path)
    ui.type(ui.row("eta").field, "0.005")
    assert ui.message == "That dropped the changes after iterations 9 and 19."
    take_offer(ui)
    assert ui.setup == edited
    ui.type(ui.row("eta").field, "0.005")
    save(ui)
    assert "no longer has the changes after iterations 9 and 19" in ui.message
    take_offer(ui)
    assert ui.window.playlist.demos[0].setups == (edited,)


def test_a_message_goes_when_its_undo_would_undo_something_else(ui):
    set_eta(ui, 0.03)
    try_preset(ui, "A narrow valley")
    assert ui.message == "That dropped your setting of Learning rate η."
    ui.choose_lesson("kmeans")
    assert not ui.message


def test_a_table_that_a_preset_replaces_is_named_with_undo_and_its_place(ui):
    go_to(ui, "kmeans")
    use(ui, paste(ui, MARKS))
    ui.press("Right")
    before = screen(ui)
    try_preset(ui, next(iter(presets_of("kmeans").values())).title)
    assert ui.message == "That dropped the table “Pasted table”. The table is still under File, Your tables."
    assert table_names(ui) == ["Pasted table"]
    take_offer(ui)
    assert screen(ui) == before


def test_a_table_whose_points_were_moved_is_named_too(ui):
    data = use(ui, paste(ui, MARKS))
    ui.window.session.change({"data": replace(data, name="Pasted table (edited)", origin="", values=data.values + 1)})
    ui.settle()
    assert not ui.message
    try_preset(ui, "A narrow valley")
    assert ui.message == "That dropped the points that you changed in “Pasted table”."


def test_an_exercise_names_the_table_and_the_setting_that_it_replaces(ui, marks):
    go_to(ui, "perceptron")
    use(ui, drop(ui, marks))
    set_eta(ui, 0.3)
    choose(ui, "Exercises", "erceptron")
    assert ui.message.startswith("That dropped the table “marks.csv” and your setting of Learning rate η. The table")
    panel = ui.window.findChild(EditorPanel)
    panel.editor.insertPlainText("w + eta * y[i] * X[i]  # mine")
    panel.editor.select_gap()
    panel.editor.insertPlainText("b + eta * y[i]")
    ui.click(panel.run)
    ui.until(lambda: ui.setup.code)
    ui.window.player.pause()
    choose(ui, "Exercises", "erceptron")
    assert ui.message.endswith("perceptron_update.py, which is still in its exercise.")
    assert "# mine" in panel.editor.toPlainText()


@pytest.mark.parametrize("leave", [close, kill])
def test_points_that_are_still_being_typed_are_kept(start, leave):
    ui = start()
    ui.menu("type points")
    ui.click(finish(ui).clear)
    keys(ui, "1", "<Tab>", "2", "<Tab>", "3", "<Tab>", "45")
    leave(ui)
    ui = start()
    assert "points that you were typing are kept" in ui.message
    ui.click(ui.window.messages.toast.action)
    assert use(ui, finish(ui)).values.tolist() == [[1, 2], [3, 45]]
    try_preset(ui, "Four noisy points")
    leave(ui)
    ui = start()
    assert not ui.message
    ui.menu("type points")
    assert len(finish(ui).grid.draft.rows) == 4


def test_saving_all_says_what_it_leaves_out_only_if_there_is_any(start, path):
    ui = start()
    set_eta(ui, 0.03)
    go_to(ui, "kmeans")
    close(ui)
    ui = start()
    save(ui, path, "save all")
    assert "leaves out" not in ui.message
    go_to(ui, DESCENT)
    ui.menu("reset lesson")
    go_to(ui, "kmeans")
    save(ui, path.with_stem("again"), "save all")
    assert ui.message.endswith("It leaves out what is under File, Earlier work.")
    choose(ui, "Earlier work", "Gradient descent")
    assert ui.setup.settings["eta"] == 0.03


def test_earlier_versions_say_what_tells_them_apart_and_the_iteration_on_screen(ui):
    for eta in (0.02, 0.03):
        ui.press(*["Shift+Right"] * 5)
        set_eta(ui, eta)
        assert place_in_words(ui.frame) == "Iteration 5"
        ui.menu("reset lesson")
    newer, older = (action.text() for action in entries(ui, "Earlier work"))
    assert "at iteration 5, η = 0.01→0.03  (" in newer and "at iteration 5, η = 0.01→0.02  (" in older


def test_earlier_versions_that_differ_only_in_their_points_are_numbered(ui):
    data = ui.frame.program.data
    for shift in (1, 2):
        ui.open(replace(preset(DESCENT), data=replace(data, name="mine", values=data.values + shift)))
        ui.menu("reset lesson")
    assert len({action.text() for action in entries(ui, "Earlier work")}) == 2


def test_five_lessons_are_there_tomorrow_and_on_another_computer(start, marks, path):
    ui, left = start(), {}
    push(ui, offers(ui)[0], "Not now")
    code = run_own_code(ui, "# mine")
    for lesson in ("kmeans", "pca", "bayes-rule", DESCENT, "perceptron"):
        go_to(ui, lesson)
        if lesson == "perceptron":
            use(ui, drop(ui, marks))
        ui.press("Ctrl+P", "Right", "Right", "Ctrl+M")
        left[lesson] = screen(ui)
    save(ui, path.with_stem("one"))
    assert "this lesson only" in ui.message
    ui.menu("close lecture")
    save(ui, path, "save all")
    assert ui.message == "Saved week.steplab: 5 lessons, 1 table, 1 code file."
    close(ui)
    marks.unlink()

    def check(ui):
        assert screen(ui) == left["perceptron"] and table_names(ui) == ["marks.csv"]
        assert not (offers(ui) or ui.window.playlist.demos)
        for lesson, expected in left.items():
            go_to(ui, lesson)
            assert screen(ui) == expected
        go_to(ui, DESCENT)
        assert edit_a_copy(ui).editor.toPlainText() == code.text
        assert not [dialog for dialog in ui.window.findChildren(QDialog) if dialog.isVisible()]

    check(start())
    away = start(path, computer="away")
    push(away, showing(away, QDialog), "Run this code")
    finish(away)
    kill(away)
    away = start(computer="away")
    push(away, offers(away)[0], "Not now")
    check(away)


@pytest.mark.parametrize("lesson", [DESCENT, "sgd", "perceptron", "basis-regression"])
def test_a_comparison_keeps_what_it_compares_when_the_data_changes(ui, marks, lesson):
    go_to(ui, lesson)
    for each in [each for each in presets_of(lesson).values() if len(each.setups) > 1]:
        try_preset(ui, each.title)
        use(ui, drop(ui, marks))
        first, *others = ui.window.session.setups
        assert first.data.name == "marks.csv" and len(others) == len(each.setups) - 1
        assert all(replace(first, borrowed=other.borrowed) != other for other in others)
        if each.title == "A narrow valley":
            assert [frame.program.in_force["standardise"] for frame in ui.frames] == [False, True]


def test_a_comparison_of_a_change_in_mid_run_or_of_rates_survives_other_data(ui, marks):
    ui.press("Shift+Right", "Shift+Right", "Ctrl+P")
    set_eta(ui, 0.003)
    use(ui, drop(ui, marks))
    assert [[edit.changes for edit in run.edits] for run in ui.window.session.setups] == [[{"eta": 0.003}], []]
    rates = next(each for each in presets_of(DESCENT).values() if len(each.setups) == 3)
    try_preset(ui, rates.title)
    ui.tab("Data")
    ui.type(ui.row("n").field, "9")
    assert [run.settings["eta"] for run in ui.window.session.setups] == [run.settings["eta"] for run in rates.setups]


@pytest.mark.parametrize("restart", [False, True])
def test_an_exercise_and_the_free_copy_each_keep_their_text(start, restart):
    ui = start()
    go_to(ui, "kmeans")
    choose(ui, "Exercises", "k-means move")
    panel = ui.window.findChild(EditorPanel)
    panel.editor.insertPlainText("X[labels == j].mean(axis=0)  # my answer")
    ui.click(panel.compare)
    ui.until(lambda: panel.heading.text() == "✓ Right" and ui.setup.code)
    ui.click(panel.leave)
    if restart:
        kill(ui)
        ui = start()
    panel = edit_a_copy(ui)
    assert "my answer" not in panel.editor.toPlainText()
    panel.editor.appendPlainText("# free")
    ui.click(panel.leave)
    ui.click(showing(ui, CodeBanner).edit)
    assert "my answer" in panel.editor.toPlainText() and panel.compare.text() == "Check"
    ui.click(panel.leave)
    assert edit_a_copy(ui).editor.toPlainText().endswith("# free")


def test_the_lesson_says_that_your_code_runs_and_that_a_preset_drops_it(ui):
    code = run_own_code(ui, "# mine")
    banner = showing(ui, CodeBanner)
    try_preset(ui, "A narrow valley")
    assert ui.message == "The built-in code now runs in place of my_gradient_descent.py, which is still in the editor."
    assert banner.isHidden()
    take_offer(ui)
    assert ui.setup.code == code
    ui.click(banner.built_in)
    assert ui.setup.code is None and not ui.window.modes.editing


def test_reset_starts_afresh_and_can_be_undone_even_tomorrow(start):
    ui = start()
    set_eta(ui, 0.03)
    ui.press("Ctrl+P", "Right")
    before = screen(ui)
    ui.menu("reset lesson")
    assert "started afresh. That dropped your setting of Learning rate η and a pinned run." in ui.message
    take_offer(ui)
    assert screen(ui) == before
    ui.menu("reset lesson")
    kill(ui)
    ui = start()
    assert (ui.window.session.setups, ui.frame.step) == ((preset(DESCENT),), 0)
    choose(ui, "Earlier work", "2 runs")
    assert screen(ui) == before


def test_cleared_stops_can_be_had_back(ui):
    ui.press("Right", "Ctrl+T")
    ui.menu("clear stops")
    take_offer(ui)
    assert ui.window.playlist.demos[0].stops == ((1, 1),)

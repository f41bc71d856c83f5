"""Progress on the contents page, in a file of all the work, and in the lab report."""

import pytest
from PyQt6.QtWidgets import QFileDialog, QLineEdit

from tests.export.reading import pdf_pages, squeezed
from tests.window.features.editor.test_editing import compare, retype
from tests.window.features.editor.test_exercises import open_exercise
from tests.window.features.guide.student import Student
from tests.window.files import save, set_eta, showing
from tests.window.work.leaving import close, front, stored
from viz.files.demos.achievements import Answer, Score
from viz.runs.guides.library import guide_of
from viz.window.features.export.forms import ReportForm

DESCENT, LAB = "gradient-descent", "lab Week 2"
CODE = "def descend():\n    dm = -2 * np.dot(x, r)  # <mine>\n"


@pytest.fixture
def worked(ui, tmp_path):
    """A window in which some of a lab and an exercise have been done."""
    set_eta(ui, 0.033)
    student = Student(ui).open_lab(tmp_path)
    ui.window.session.change({"m": 1.8, "c": 3})
    ui.settle()
    student.go_to("Number").type("7")
    student.do_task()
    ui.click(student.go_to("Choice").attempt.asker.options[0])
    student.go_to("Write").do_task()
    ui.window.hooks.exercise_checked.emit("gradient", CODE, True, "It matches.")
    ui.window.hooks.exercise_checked.emit("gradient", "broken", False, "It does not.")
    return ui


def report(ui, path, untick=None):
    ui.window.messages.dismiss()
    ui.menu("report")
    form = showing(ui, ReportForm)
    assert not form.proceed.isEnabled()
    form.student.setText("Zoë <Student>")
    for box in form.parts:
        box.setChecked(box.text() != untick)
    ui.click(form.proceed)
    dialog = showing(ui, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    ui.until(lambda: ui.message)
    return "".join(pdf_pages(path))


def predict_once(ui):
    ui.menu("predict")
    while not ui.window.prediction.question:
        ui.press("Right")
    ui.click_plot("surface", ui.window.prediction.question.answer)


def test_the_report_has_the_name_answers_plots_settings_and_code(worked, tmp_path):
    text = report(worked, tmp_path / "report.pdf")
    for expected in (
        "Zoë <Student>",
        "1. Drag", "My answer: slope m = 1.8, intercept c = 3", "y = 1.8x + 3",
        "What is the new m?", "My answer: 3.16", "Right in 2 tries", "learning rate η = 0.02", "Error surface",
        "My answer: Fall", "Not right after 1 try",
        "Not done", "My answer: Because of the slope + the rate.",
        "My own run", "learning rate η = 0.033",
        "Exercise: The gradient of E", "Its check: It matches.", "dm = -2 * np.dot(x, r) # <mine>",
    ):  # fmt: skip
        assert squeezed(expected) in text
    assert text.count(squeezed("Exercise: The gradient of E")) == 1


@pytest.mark.parametrize(("c", "mark"), [(9, "✗ Not right yet"), (3, "✓ Done")])
def test_the_drags_that_make_up_one_answer_are_not_reported_as_tries(ui, tmp_path, c, mark):
    Student(ui).open_lab(tmp_path)
    ui.drag("data", (2.5, 2.5), (2.5, 4.5))
    ui.window.session.change({"m": 1.8, "c": c})
    ui.settle()
    assert squeezed(f"{mark} 1. Drag") in report(ui, tmp_path / "report.pdf")


def test_a_part_can_be_left_out_of_the_report(worked, tmp_path):
    assert "Week" not in report(worked, tmp_path / "report.pdf", untick="Week 2")


def test_with_nothing_done_the_report_points_to_the_guide(ui):
    ui.menu("report")
    assert "nothing to report yet" in ui.message


def test_the_contents_page_ticks_what_is_done(ui):
    Student(ui).open_guide()
    cards = guide_of(DESCENT).cards
    for card in cards[:2]:
        ui.window.work.progress.note_answer(Answer(DESCENT, card.title, "right"))
    ui.menu("guide")
    ui.window.hooks.exercise_checked.emit("gradient", CODE, True, "")
    predict_once(ui)
    ui.menu("contents")
    tile = ui.window.contents.tiles[DESCENT]
    assert tile.progress.text().split() == f"Guide 3/{len(cards)} · ✓ Exercise · Predict 1/1".split()
    assert not tile.picture.ticked and not ui.window.contents.tiles["sgd"].progress.isVisible()
    ui.menu("contents")
    for card in cards:
        ui.window.work.progress.note_answer(Answer(DESCENT, card.title, "right"))
    ui.menu("contents")
    assert tile.picture.ticked


def test_two_windows_lose_none_of_each_others_answers(open_window, tmp_path):
    windows = [open_window(), open_window()]
    for ui, title in zip(windows, ("Number", "Step"), strict=True):
        ui.window.activateWindow()
        ui.until(ui.window.isActiveWindow)
        ui.choose_lesson(DESCENT)
        predict_once(ui)
        Student(ui).open_lab(tmp_path).go_to(title).do_task()
    for ui in windows:
        close(ui)
    progress = open_window().window.work.progress
    assert (progress.answers(LAB).keys(), progress.score(DESCENT)) == ({"Number", "Step"}, Score(2, 2))


def test_a_file_of_all_the_work_carries_progress_to_another_computer(worked, start, tmp_path):
    worked.window.work.progress.add_to_score(DESCENT, Score(2, 3))
    save(worked, tmp_path / "all.steplab", "save all")
    assert "4 answers" in worked.message
    there = start(tmp_path / "all.steplab", computer="other")
    there.until(lambda: there.window.work.progress.answers(LAB))
    here, moved = worked.window.work.progress, there.window.work.progress
    assert (moved.answers(LAB), moved.solutions(), moved.score(DESCENT)) == (
        here.answers(LAB), here.solutions(), Score(2, 3),
    )  # fmt: skip
    assert squeezed("y = 1.8x + 3") in report(there, tmp_path / "report.pdf")


def test_a_written_answer_keeps_the_run_that_it_was_about(ui, tmp_path):
    student = Student(ui).open_lab(tmp_path).go_to("Write")
    set_eta(ui, 0.017)
    student.do_task()
    student.go_to("Drag").go_to("Write")
    assert ui.setup.settings["eta"] == 0.017 and student.attempt.field.toPlainText().startswith("Because")
    after_the_answer = report(ui, tmp_path / "report.pdf").split(squeezed("Because of the slope"))[1]
    assert squeezed("learning rate η = 0.017") in after_the_answer


def test_a_card_whose_exercise_failed_its_check_is_reported_as_tried(ui, tmp_path):
    Student(ui).open_guide().go_to("Write the gradient yourself")
    ui.window.hooks.exercise_checked.emit("gradient", "broken", False, "It does not.")
    assert squeezed("✗ Not right after 1 try") in report(ui, tmp_path / "report.pdf")


def test_code_that_was_typed_and_never_checked_is_handed_in(ui, tmp_path):
    open_exercise(ui, "kmeans-move")
    retype(open_exercise(ui, "gradient"), "...", "first_go")
    text = report(ui, tmp_path / "unchecked.pdf")
    assert squeezed("Written, but not checked") in text and "dm=first_go" in text and "k-means" not in text


def test_code_typed_since_a_failed_check_takes_its_place(ui, tmp_path):
    panel = open_exercise(ui, "gradient")
    retype(panel, "...", "first_go")
    compare(ui, panel)
    retype(panel, "first_go", "second_go")
    text = report(ui, tmp_path / "changed.pdf")
    assert "dm=second_go" in text and squeezed("Not right yet") not in text


def test_an_exercise_solved_with_its_guide_closed_settles_its_card(ui, tmp_path):
    student = Student(ui).open_guide().go_to("Write the gradient yourself")
    ui.window.hooks.exercise_checked.emit("gradient", "broken", False, "It does not.")
    student.tutor.leave()
    ui.window.hooks.exercise_checked.emit("gradient", CODE, True, "It matches.")
    ui.until(lambda: ui.window.work.progress.answers(DESCENT)["Write the gradient yourself"].done)
    assert "Notright" not in report(ui, tmp_path / "report.pdf")


def test_a_sentence_that_another_window_replaced_is_shown_on_its_card(open_window, tmp_path):
    windows = [open_window(), open_window()]
    students = [Student(front(ui)).open_lab(tmp_path).go_to("Write") for ui in windows]
    for text in ("A start", "A careful answer", "A hasty one"):
        place = int(text == "A careful answer")
        students[place].attempt.field.setPlainText(text)
        stored(windows[place])
    for ui in windows:
        close(ui)
    student = Student(open_window()).open_lab(tmp_path).go_to("Write")
    assert student.attempt.field.toPlainText() == "A hasty one" and "A careful answer" in student.reply

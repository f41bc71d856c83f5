import csv
import threading

import pytest
from PIL import Image
from PyQt6.QtCore import QPoint
from PyQt6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QMessageBox

from tests.export.reading import gif_frames, pdf_pages, svg_text
from tests.setups import preset
from tests.window.tables import MARKS, drop, use
from viz.window.features.export.forms import FilmForm, WorksheetForm
from viz.window.features.export.picture_form import PictureForm
from viz.window.playback.tasks import Task
from viz.window.widgets.toast import Waiting


class Desk:
    """A window, and a folder to export to."""

    def __init__(self, ui, folder):
        self.window, self.wait, self.choose, self.folder = ui.window, ui.until, ui.menu, folder

    def show(self, setup, steps=0):
        self.window.session.open([setup])
        self.wait(lambda: self.window.session.setups == (setup,))
        self.window.player.step(steps)
        self.wait(lambda: self.window.player.ready)

    def visible(self, kind):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def save_as(self, name):
        (dialog,) = self.visible(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.folder / name))
        dialog.accept()
        return self.folder / name

    def answer(self, text):
        (box,) = self.visible(QMessageBox)
        next(button for button in box.buttons() if text in button.text()).click()

    def finish(self):
        self.wait(lambda: not self.window.findChildren(Task))
        return self.window.messages.toast.text.text()

    def begin_picture(self):
        self.choose("export picture")
        self.visible(PictureForm)[0].proceed.click()

    def choose_on_plot(self, key, text):
        self.window.stage.canvases[key].customContextMenuRequested.emit(QPoint(80, 80))
        (menu,) = self.visible(QMenu)
        next(action for action in menu.actions() if action.text() == text).trigger()
        menu.close()

    def begin_long_film(self):
        self.show(preset("sgd"))
        self.choose("export film")
        (form,) = self.visible(FilmForm)
        form.frames.setValue(6000)
        form.proceed.click()
        self.save_as("long.gif")
        self.wait(lambda: any(file.stat().st_size for file in self.folder.iterdir()) and self.visible(Waiting))


@pytest.fixture
def desk(open_window, tmp_path):
    (tmp_path / "out").mkdir()
    desk = Desk(open_window(), tmp_path / "out")
    desk.show(preset("gradient-descent"), steps=4)
    return desk


def test_a_picture_is_of_the_step_theme_and_zoom_on_screen(desk):
    desk.choose("dark")
    desk.window.stage.canvases["data"].set_zoom((100, 110, 200, 210))
    desk.begin_picture()
    path = desk.save_as("a.svg")
    assert desk.finish() == f"Saved {path}."
    svg = path.read_text(encoding="utf-8")
    assert [text for text in ("Iteration 2 · residuals", "#11151c", ">204<") if text not in svg] == []


def test_copying(desk):
    desk.choose("copy picture")
    desk.finish()
    image = QApplication.clipboard().image()
    assert (image.width(), image.pixelColor(0, 0).name()) == (1920, "#f3f5f8")
    QApplication.clipboard().clear()


@pytest.mark.parametrize("answer", ["Cancel", "Replace"])
def test_an_added_suffix_never_overwrites_unasked(desk, answer):
    path = desk.folder / "v1.2.png"
    path.write_text("old")
    desk.begin_picture()
    desk.save_as("v1.2")
    desk.answer(answer)
    desk.finish()
    assert path.read_bytes().startswith(b"old" if answer == "Cancel" else b"\x89PNG")


def test_a_film_of_a_range(desk):
    desk.choose("export film")
    (form,) = desk.visible(FilmForm)
    form.first.setValue(3)
    form.last.setValue(2)
    assert not form.proceed.isEnabled()
    form.last.setValue(5)
    form.framing.dimensions.setCurrentIndex(0)
    form.proceed.click()
    path = desk.save_as("a.gif")
    assert "7 frames" in desk.finish()
    assert len(gif_frames(path)) == 7
    with Image.open(path) as gif:
        assert gif.size == (854, 480)


def test_the_window_works_during_a_film_which_can_be_cancelled(desk):
    desk.begin_long_film()
    desk.show(preset("kmeans"), steps=2)
    assert desk.window.player.snapshot.frame.step == 2
    (bar,) = desk.visible(Waiting)
    bar.cancel.click()
    desk.finish()
    assert list(desk.folder.iterdir()) == []


def test_closing_during_a_film_leaves_no_file_and_no_thread(desk):
    desk.begin_long_film()
    assert not desk.window.close()
    desk.answer("Cancel")
    assert desk.visible(Waiting)
    assert not desk.window.close()
    desk.answer("Close without it")
    assert not desk.window.isVisible()
    assert list(desk.folder.iterdir()) == []
    assert "steplab task" not in [thread.name for thread in threading.enumerate()]


def test_closing_can_wait_for_the_file(desk):
    desk.begin_picture()
    path = desk.save_as("a.png")
    assert not desk.window.close()
    desk.answer("Close when it is done")
    desk.wait(lambda: not desk.window.isVisible())
    assert path.read_bytes().startswith(b"\x89PNG")


def test_the_run_waits_at_the_step_that_is_offered(desk):
    desk.window.player.play()
    desk.choose("export film")
    assert not desk.window.player.playing


def test_a_trace_goes_as_far_as_the_run_was_played(desk):
    desk.show(preset("sgd", limit=2), steps=6)
    desk.window.player.step(3)
    desk.wait(lambda: desk.window.player.snapshot.frame.step == 9)
    desk.choose("export trace")
    desk.save_as("t")
    desk.finish()
    with (desk.folder / "t.csv").open(encoding="utf-8-sig") as file:
        assert [row["step"] for row in csv.DictReader(file)] == list("123456789")


def test_a_set_of_worksheets_for_the_lessons_that_have_them(desk):
    desk.choose("export worksheet")
    (form,) = desk.visible(WorksheetForm)
    form.count.setValue(3)
    form.proceed.click()
    path = desk.save_as("w.pdf")
    desk.finish()
    desk.show(preset("pca"))
    assert not desk.window.menus.actions["export worksheet"].isEnabled()
    assert (len(pdf_pages(path)), len(pdf_pages(path.with_name("w-answers.pdf")))) == (3, 4)


def test_a_failure_is_reported(desk):
    (desk.folder / "a.png").mkdir()
    desk.begin_picture()
    desk.save_as("a")
    desk.answer("Replace")
    assert "is a folder" in desk.finish()


def test_a_trace_does_not_replace_the_table_that_the_run_reads(ui, tmp_path):
    (tmp_path / "marks.csv").write_text(MARKS)
    use(ui, drop(ui, tmp_path / "marks.csv"))
    desk = Desk(ui, tmp_path)
    desk.choose("export trace")
    desk.save_as("marks")
    desk.answer("Replace")
    assert "the data that the run reads" in desk.finish() and (tmp_path / "marks.csv").read_text() == MARKS


def test_a_plot_is_exported_from_its_own_menu_with_its_zoom_at_a_typed_size(desk):
    desk.window.stage.canvases["data"].set_zoom((100, 110, 200, 210))
    desk.choose_on_plot("data", "Export this plot…")
    (form,) = desk.visible(PictureForm)
    assert form.framing.subject.currentText() == "Data and line"
    for side in form.framing.sides:
        side.setValue(900)
    desk.wait(lambda: form.preview.pixmap().size().width() == form.preview.pixmap().size().height() > 0)
    form.proceed.click()
    path = desk.save_as("a.svg")
    desk.finish()
    assert {"Data and line", "204"} <= set(svg_text(path))
    assert not {"Error surface", "Gradient descent"} & set(svg_text(path))
    desk.choose_on_plot("surface", "Copy this plot")
    assert desk.finish() == "Copied the plot, at 900 × 900."
    image = QApplication.clipboard().image()
    assert (image.width(), image.pixelColor(0, 0).name()) == (900, "#ffffff")
    QApplication.clipboard().clear()


def test_the_dialog_copies_the_plot_and_size_chosen(desk):
    desk.choose("export picture")
    (form,) = desk.visible(PictureForm)
    form.framing.subject.setCurrentText("Error surface")
    form.framing.dimensions.setCurrentText("Half a slide")
    form.copy.click()
    assert desk.finish() == "Copied the plot, at 960 × 1080."
    assert QApplication.clipboard().image().height() == 1080 and not desk.visible(QFileDialog)
    QApplication.clipboard().clear()


def test_a_film_of_one_plot(desk):
    desk.choose_on_plot("surface", "Film this plot…")
    (form,) = desk.visible(FilmForm)
    form.last.setValue(1)
    form.proceed.click()
    path = desk.save_as("a.gif")
    desk.finish()
    assert [tuple(pixels[0, 0]) for pixels, _ in gif_frames(path)] == [(255, 255, 255)] * 4


@pytest.mark.parametrize("answer", ["Cancel", "Replace"])
def test_a_class_list_and_its_answers_never_overwrite_unasked(desk, answer):
    (answers := desk.folder / "w-answers.pdf").write_text("old")
    desk.choose("export worksheet")
    (form,) = desk.visible(WorksheetForm)
    form.students.setPlainText("s1234567\nAda")
    assert "Ada" in form.problem.text() and not form.proceed.isEnabled()
    form.students.setPlainText("s1234567\n2024123456")
    form.proceed.click()
    desk.save_as("w.pdf")
    desk.answer(answer)
    desk.finish()
    assert answers.read_bytes().startswith(b"old" if answer == "Cancel" else b"%PDF")


def test_the_plot_that_was_chosen_last_is_offered_again_in_its_own_lesson(desk):
    def offered(action, kind):
        desk.choose(action)
        (form,) = desk.visible(kind)
        form.reject()
        return form.framing.subject.currentText()

    desk.choose_on_plot("data", "Export this plot…")
    desk.visible(PictureForm)[0].proceed.click()
    desk.save_as("a.png")
    desk.finish()
    assert offered("export picture", PictureForm) == offered("export film", FilmForm) == "Data and line"
    desk.show(preset("sgd"))
    assert offered("export picture", PictureForm) == "The whole page"

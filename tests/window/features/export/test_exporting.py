import csv
import threading

import pytest
from PIL import Image
from PyQt6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from tests.export.reading import gif_frames, pdf_pages
from tests.setups import preset
from tests.window.tables import MARKS, drop, use
from viz.window.features.export.forms import FilmForm, WorksheetForm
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
    desk.choose("export picture")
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
    desk.choose("export picture")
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
    form.dimensions.setCurrentIndex(0)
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
    desk.window.hooks.close_guards.clear()
    assert desk.window.close()
    assert list(desk.folder.iterdir()) == []
    assert "steplab task" not in [thread.name for thread in threading.enumerate()]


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
    assert len(pdf_pages(path)) == 6


def test_a_failure_is_reported(desk):
    (desk.folder / "a.png").mkdir()
    desk.choose("export picture")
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

"""The strip and More, the contents page, the leading plot, and where messages and code go."""

import pytest
from PyQt6.QtCore import QPoint, QRect
from PyQt6.QtWidgets import QPushButton

from tests.window.test_access import tab_to
from viz.cli import main
from viz.export import page
from viz.export.film import pixels_of
from viz.files.demos import Demo, Lecture
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.replay import save_lecture
from viz.window.panels.code_lines import LINE_HEIGHT


def box_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def plot_boxes(ui):
    return {key: box_of(canvas) for key, canvas in ui.window.stage.canvases.items()}


def largest(ui):
    boxes = plot_boxes(ui)
    return max(boxes, key=lambda key: boxes[key].width() * boxes[key].height())


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("painting", [False])
def test_each_setting_is_in_the_strip_or_behind_more_and_never_in_both(open_window, no_run_ahead, lesson):
    ui = open_window()
    window = ui.window
    ui.choose_lesson(lesson)
    ui.more()
    controls = ui.frame.program.controls()
    used = [each.name for each in lesson_named(lesson).parameters if not getattr(controls.get(each.name), "hidden", 0)]
    for width in (940, 1366, 1920):
        window.resize(width, 768)
        ui.settle()
        rows = [*window.strip.rows.items(), *window.settings.rows.items()]
        assert sorted(name for name, row in rows if row.body.isVisible()) == sorted(used)
    assert window.strip.shown == [name for name in ui.frame.program.main if name in used]


def test_a_lessons_actions_stay_in_the_strip_of_the_smallest_window(ui):
    ui.window.session.open_preset("bayes-filter", "floor")
    ui.window.resize(940, 500)
    ui.settle()
    shown = {each.text(): box_of(each) for each in ui.window.strip.findChildren(QPushButton) if each.isVisible()}
    assert {"Kidnap", "More"} <= shown.keys() and all(map(box_of(ui.window.strip).contains, shown.values()))


def test_more_and_messages_cover_nothing_and_move_no_plot(ui):
    window, before = ui.window, plot_boxes(ui)
    ui.press("Ctrl+4")
    window.messages.warn("Something is wrong. " * 8)
    ui.settle()
    assert plot_boxes(ui) == before
    cards = [box_of(each) for each in (window.settings, window.explanation, window.messages.toast, window.stage)]
    assert not any(one.intersects(other) for place, one in enumerate(cards) for other in cards[:place])


@pytest.mark.parametrize("hiding", ["present", "explanation", "contents", "edit code"])
def test_a_message_shows_whatever_is_hidden(ui, hiding):
    window, toast = ui.window, ui.window.messages.toast
    ui.menu(hiding)
    window.messages.warn("Something is wrong.")
    ui.until(lambda: toast.isVisible() and window.rect().contains(box_of(toast)))
    ui.until(lambda: not (window.stage.isVisible() and box_of(window.stage).intersects(box_of(toast))))
    ui.menu(hiding)
    assert toast.isVisible()


def test_the_contents_page_is_made_on_demand_and_has_a_picture_of_each_lesson(ui):
    assert ui.window.contents is None
    ui.click(ui.window.header.contents)
    tiles = ui.window.contents.tiles
    ui.until(lambda: all(tile.picture.image for tile in tiles.values()))
    pictures = [pixels_of(tile.picture.image) for tile in tiles.values()]
    assert len({each.tobytes() for each in pictures}) == len(LESSONS) and all(each.std() > 5 for each in pictures)
    ui.click(tiles["kmeans"])
    assert (ui.setup.lesson, ui.window.stage.isVisible()) == ("kmeans", True)


def test_the_keys_work_the_contents_page(ui):
    ui.press("Ctrl+Shift+L", "Esc")
    assert ui.window.contents.isHidden() and ui.window.stage.hasFocus()
    ui.press("Ctrl+Shift+L")
    tab_to(ui, ui.window.contents.tiles["pca"])
    ui.press("Return", "Right")
    assert (ui.setup.lesson, ui.frame.step) == ("pca", 1)


def test_a_presets_leading_plot_is_the_largest_when_presented_saved_and_exported(ui, tmp_path, monkeypatch):
    ui.window.session.open_preset("basis-regression", "bumps")
    ui.settle()
    assert largest(ui) == "fit"
    ui.window.session.open_preset("basis-regression", "overfitting")
    ui.settle()
    training, held_out = ui.window.stage.canvases["by-degree"].plot.legend
    assert largest(ui) == "by-degree" and training.ink != held_out.ink
    ui.menu("present")
    assert largest(ui) == "by-degree"

    leads, arrange = [], page.arrange

    def watched(plots, *arguments):
        leads.extend(plot.key for plot in plots if plot.lead)
        return arrange(plots, *arguments)

    monkeypatch.setattr(page, "arrange", watched)
    path = tmp_path / "demo.steplab"
    save_lecture(path, Lecture((Demo(ui.window.session.setups),)))
    main(["export", str(path), "--output", str(tmp_path / "picture.png")])
    assert leads == ["by-degree"]


def test_each_compared_run_keeps_its_held_out_curve(ui):
    ui.window.session.open_preset("basis-regression", "ridge")
    ui.settle()
    marks = ui.window.stage.canvases["by-degree"].plot.marks
    assert len({mark.ink for mark in marks if getattr(mark, "dashed", False)}) == 2


def test_the_code_has_what_the_working_leaves_and_an_open_helper_has_more(ui):
    ui.window.resize(1366, 768)
    ui.press("Right")
    working, code = ui.window.explanation.working, ui.window.explanation.code
    assert working.parentWidget().height() == working.minimumHeight()
    before = code.viewport().height()
    ui.pick(ui.row("optimiser").combo, "adam")
    ui.press("Right")
    code.lines.links[0].click()
    ui.settle()
    assert code.viewport().height() >= code.lines.height() > before > 5 * LINE_HEIGHT


def test_beside_the_editor_a_small_window_shows_two_plots_and_a_link_to_the_others(ui):
    stage = ui.window.stage

    def on_show():
        return [key for key, canvas in stage.canvases.items() if canvas.isVisible()]

    ui.window.resize(1024, 700)
    ui.window.session.open_preset("basis-regression", "overfitting")
    ui.settle()
    ui.menu("edit code")
    main = on_show()
    assert len(main) == 2 and "by-degree" in main and stage.more_plots.link.text() == "2 more plots ›"
    for key in main:
        assert stage.canvases[key].width() == stage.width() and stage.canvases[key].height() > 0.45 * stage.height()
    assert not any(plot_boxes(ui)[key].intersects(box_of(stage.more_plots.link)) for key in main)
    seen = list(main)
    for _ in range(2):
        ui.click(stage.more_plots.link)
        seen += on_show()
    assert sorted(seen) == sorted(stage.canvases)
    ui.click(stage.more_plots.link)
    assert on_show() == main
    ui.menu("edit code")
    assert len(on_show()) == 4 and not stage.more_plots.link.isVisible()


def test_no_line_breaks_within_an_equation(ui):
    sentence = ui.window.explanation.sentence
    sentence.setText("b = y")
    assert sentence.heightForWidth(25) == sentence.heightForWidth(200)

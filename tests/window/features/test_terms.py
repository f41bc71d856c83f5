"""Pointing at terms, and reaching them by keyboard, in the real window."""

import pytest
from PyQt6.QtCore import QPoint
from PyQt6.QtTest import QTest

from viz.engine.numbers import short
from viz.lessons.registry import LESSONS
from viz.runs.guides.library import card_titles
from viz.runs.guides.terms import terms_of
from viz.window.features.terms.spots import spots_in


@pytest.fixture
def explainer(ui):
    return ui.window.terms.explainer


def spot_of(ui, widget, heading):
    def found():
        return [spot for spot in spots_in(widget, ui.frame.program) if spot.term.names[0] == heading]

    ui.until(found)  # a formula takes a moment to typeset
    return found()[0]


def point_at(ui, widget, heading):
    explainer = ui.window.terms.explainer
    box = explainer.boxes(spot_of(ui, widget, heading))[0]
    QTest.mouseMove(ui.window.windowHandle(), box.center())
    ui.until(lambda: explainer.popup.isVisible() and explainer.spot.term.names[0] == heading)
    return box


def test_a_symbol_in_a_formula_gives_its_meaning_and_value_and_lights_its_marks(ui, explainer):
    point_at(ui, ui.window.explanation.working, "m")
    assert "slope" in explainer.popup.meaning.text()
    assert explainer.popup.value.text() == f"Now: {short(ui.frame.now.m)}"
    assert "fit" in ui.window.spotlight.marks[ui.window.stage.canvases["data"]]
    QTest.mouseMove(ui.window.windowHandle(), QPoint(300, 500))
    ui.until(explainer.popup.isHidden)
    assert not ui.window.spotlight.marks


def test_the_value_follows_the_run(ui, explainer):
    point_at(ui, ui.window.stage.canvases["surface"], "m")
    first = ui.frame.now.m
    ui.press("Shift+Right", "Shift+Right")
    assert ui.frame.now.m != first
    ui.until(lambda: explainer.popup.value.text() == f"Now: {short(ui.frame.now.m)}")


def test_terms_are_found_in_each_kind_of_place(ui, explainer):
    ui.press("Right", "Right")
    side, strip = ui.window.explanation, ui.window.strip
    for widget, heading in (
        (side.sentence, "gradient"),
        (side.pills, "gradient"),
        (side.working, "dE/dm"),
        (side.code, "np.dot"),
        (side.code, "yield"),
        (strip.rows["eta"].name, "Learning rate η"),
        (ui.window.stage.canvases["data"], "r"),
        (ui.window.stage.canvases["surface"], "c"),
    ):
        point_at(ui, widget, heading)
    ui.tab("History")
    point_at(ui, side.history.horizontalHeader(), "m")


def test_a_words_box_is_where_the_label_paints_it(ui):
    sentence = ui.window.explanation.sentence

    def ink(text):
        sentence.setText(text)
        image = sentence.grab().toImage()
        return {(x, y): image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}

    lead = "These words are long enough to wrap on to a second line, before the"
    without, with_it = ink(lead), ink(f"{lead} gradient")
    (box,) = spot_of(ui, sentence, "gradient").boxes
    changed = [QPoint(*at) for at in with_it if with_it[at] != without[at]]
    assert box.top() > 10 and len(changed) > 50
    assert all(box.toAlignedRect().adjusted(-1, -1, 1, 1).contains(at) for at in changed)


def test_the_keys_walk_through_every_term_and_no_pop_up_covers_what_it_lights(ui, explainer):
    ui.press("Right", "Right")
    spot_of(ui, ui.window.explanation.working, "dE/dm")
    headings, seen = [spot.term.names[0] for spot in explainer.on_screen()], []
    ui.press("F2")
    for _ in headings:
        popup = explainer.popup
        seen.append(explainer.spot.term.names[0])
        assert popup.hasFocus() and explainer.spot.term.meaning in popup.accessibleName()
        assert ui.window.rect().contains(popup.geometry())
        kept_clear = [*explainer.boxes(explainer.spot), *ui.window.spotlight.lit_boxes()]
        assert not any(map(popup.geometry().intersects, kept_clear)), seen[-1]
        ui.press("Tab")
    assert seen == headings and len(seen) > 15
    ui.press("Shift+F2")
    assert explainer.spot.term.names[0] == headings[-1]


def test_the_runs_keys_still_work_and_escape_leaves(ui, explainer):
    ui.press("F2", "Right")
    assert ui.frame.step == 1 and explainer.popup.isVisible()
    ui.press("Esc")
    assert explainer.popup.isHidden() and ui.window.stage.hasFocus()
    assert not ui.window.spotlight.targets["term"]


def test_auto_says_what_it_chose_and_why(ui, explainer):
    auto = ui.row("eta").auto
    point_at(ui, auto, "Learning rate η: auto")
    assert explainer.popup.meaning.text().startswith("You or the preset set this.")
    ui.click(auto)
    QTest.mouseMove(ui.window.windowHandle(), QPoint(300, 500))
    point_at(ui, auto, "Learning rate η: auto")
    chosen = short(ui.frame.program.in_force["eta"])
    assert explainer.popup.meaning.text().startswith(f"steplab chose {chosen} for you. It is worked out from the data")


def test_help_has_a_lessons_introduction_and_terms(ui):
    ui.menu("help lesson")
    book = next(child for child in ui.window.children() if type(child).__name__ == "HelpBook")
    page = book.page.toPlainText()
    assert LESSONS["gradient-descent"].about in page
    assert all(title in page for title in card_titles("gradient-descent"))
    assert terms_of("gradient-descent")["eta"].meaning in page
    book.turn_to("Symbols and code")
    assert "np.dot" in book.page.toPlainText()


def test_a_label_on_a_plot_is_explained(ui):
    ui.press("Right", "Right")
    canvas = ui.window.stage.canvases["surface"]
    box = point_at(ui, canvas, "−η∇E")
    assert canvas.view().area.contains(canvas.mapFrom(ui.window, box.center()).toPointF())


def test_an_axis_title_in_3d_is_explained_where_it_is_painted(ui, explainer):
    canvas = ui.window.stage.canvases["surface"]
    canvas.switch(eased=False)
    titles = {title.text: title.turn.mapRect(title.box) for title in canvas.view().titles(canvas.plot)}
    QTest.mouseMove(ui.window.windowHandle(), canvas.mapTo(ui.window, titles["intercept c"].center().toPoint()))
    ui.until(explainer.popup.isVisible)
    assert explainer.spot.term.names[0] == "c"


def test_a_logarithmic_axis_says_so_and_explains_itself(ui, explainer):
    canvas = ui.window.stage.canvases["series-error"]
    assert "log scale" not in [spot.written for spot in spots_in(canvas, ui.frame.program)]
    ui.window.session.view(log=True)
    ui.settle()
    point_at(ui, canvas, "log scale")
    assert "1 to 10 takes as much room as 10 to 100" in explainer.popup.meaning.text()

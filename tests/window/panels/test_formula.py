"""Typing a formula, and changing the surface under compared runs."""

from viz.runs.presets import preset_named


def test_a_slip_is_given_back_selected_and_can_be_mended(ui):
    ui.choose_lesson("landscapes")
    field, before = ui.row("formula").field, ui.setup
    ui.type(field, "x^2 + sqr(y)")
    ui.until(field.hasFocus)
    assert (field.text(), field.selectedText(), ui.setup) == ("x^2 + sqr(y)", "sqr", before)
    assert "Did you mean sqrt?" in ui.message
    ui.qtbot.keyClicks(field, "cos")
    ui.press("Return")
    assert ui.setup.settings["formula"] == "x^2 + cos(y)"
    assert ui.row("surface").combo.currentText() == "typed"


def test_the_field_widens_while_it_is_typed_in(ui):
    ui.choose_lesson("landscapes")
    field, shown = ui.row("formula").field, ui.window.strip.shown
    narrow = field.width()
    ui.click(field)
    ui.until(lambda: field.width() > 2 * narrow)
    ui.press("Return")
    ui.until(lambda: ui.window.strip.shown == shown and field.width() == narrow)


def test_racing_runs_change_surface_together(ui):
    ui.open(*preset_named("landscapes", "race").setups)
    ui.pick(ui.row("surface").combo, "ravine")
    runs = [(frame.program.landscape.title, frame.program.descent.rule) for frame in ui.frames]
    assert runs == [("Ravine", "plain"), ("Ravine", "momentum"), ("Ravine", "adam")]


def test_the_map_comes_on_without_losing_the_step(ui):
    ui.choose_lesson("landscapes")
    ui.press("Right", "Right")
    ui.click(ui.row("map").toggle)
    ground = ui.window.stage.canvases["surface"].plot.marks[0]
    assert (ui.frame.step, len(ground.region_inks)) == (2, 6)

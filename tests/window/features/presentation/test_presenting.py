import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMenu

from viz.engine.frame import Position
from viz.files.demos import Demo, Lecture
from viz.kit.working.lines import Formula, Remark
from viz.kit.working.painter import LaidOutWorking
from viz.lessons.registry import lesson_named
from viz.runs.asking import posed_to_class
from viz.runs.explaining import sentence_of
from viz.runs.presets import preset_named
from viz.runs.ready_lectures import READY_LECTURES
from viz.runs.replay import open_lecture
from viz.runs.setups import with_data
from viz.runs.sources import built_in
from viz.window.features.presentation import clicker
from viz.window.features.presentation.asking import Card
from viz.window.features.presentation.presenter import Presenter

LINE, DOOR = preset_named("gradient-descent").setups, preset_named("bayes-rule").setups


def present(ui, *demos):
    ui.press("F5")
    if demos:
        ui.window.lecture_files.accept(Lecture(demos), None)
        ui.settle()
    return ui.window.findChild(Presenter)


def with_stops(setups, *stops, speed=200, **more):
    return Demo(setups, "A title", stops=tuple(Position(*stop) for stop in stops), speed=speed, **more)


def click(ui, key="PgDown"):
    ui.press(key)
    ui.until(lambda: ui.window.player.ready and not ui.window.player.playing)
    ui.settle()


def test_only_plots_sentence_and_formula_show_and_leaving_puts_all_back(ui):
    window = ui.window
    chrome = window.menuBar(), window.header, window.strip, window.explanation, window.transport
    window.resize(1100, 650)
    presenter = present(ui)
    assert window.isFullScreen() and not any(widget.isVisible() for widget in (*chrome, window.sidebar))
    ui.press("PgDown", "PgDown", "PgUp")
    assert ui.frame.step == 1 and presenter.sentence.accessibleDescription() == sentence_of(ui.frame)
    assert presenter.formula.isVisible() and presenter.formula.lines
    ui.press("Ctrl+1", "Esc")
    assert not window.isFullScreen() and all(widget.isVisible() for widget in chrome) and window.sidebar.isHidden()
    assert window.preferences.value("explanation", type=bool) and not presenter.sentence.isVisible()
    assert window.stage.scale == 1 and window.stage.board is None
    assert window.height() == 650
    ui.press("PgDown", "B")
    assert ui.frame.step == 1 and presenter.blank.isHidden()


@pytest.mark.parametrize(("size", "least_pixels"), [((1024, 768), 16), ((3840, 2160), 45)])
def test_type_grows_with_the_screen(ui, size, least_pixels):
    present(ui)
    ui.window.resize(*size)
    assert all(canvas.look.font(12).pixelSize() >= least_pixels for canvas in ui.window.stage.canvases.values())


def test_a_press_plays_to_the_stop_and_a_second_jumps_there(ui):
    present(ui, with_stops(LINE, (2, 1), (50, 3), speed=0.25))
    ui.press("PgDown")
    assert ui.window.player.playing and ui.window.player.speed == 0.25
    click(ui)
    assert ui.frame.position == (2, 1)
    ui.window.player.set_speed(1000)
    click(ui)
    assert ui.frame.position == (50, 3)


@pytest.mark.parametrize(("seconds_later", "presses"), [(0.1, 2), (2, 1)])
def test_a_press_just_as_play_arrives_does_not_give_the_answer_away(ui, monkeypatch, seconds_later, presses):
    monkeypatch.setattr(clicker, "monotonic", lambda: 0)
    presenter = present(ui, with_stops(LINE, (20, 3), speed=2))
    ui.press("PgDown")
    ui.window.player.set_speed(1000)
    ui.until(lambda: not ui.window.player.playing)
    monkeypatch.setattr(clicker, "monotonic", lambda: seconds_later)
    for _ in range(presses):
        assert ui.frame.position == (20, 3) and not presenter.asking.answer_shows
        click(ui)
    assert presenter.asking.answer_shows


def test_altering_a_demo_says_how_to_go_back_but_moving_on_does_not(ui):
    hint = present(ui, Demo(DOOR), Demo(LINE)).lectern.hint
    click(ui, "Ctrl+PgDown")
    assert "goes back" not in hint.accessibleDescription()
    ui.window.session.change({"eta": 0.02})
    ui.settle()
    assert hint.isVisible() and hint.accessibleDescription() == "R goes back to the lecture."
    click(ui, "R")
    assert ui.window.session.setups == LINE


def test_the_clicker_returns_from_a_detour_and_skips_no_stop(ui):
    presenter = present(ui, with_stops(LINE, (2, 3), (9, 3)), Demo(DOOR))
    click(ui)
    ui.window.session.open_preset("inner-product", None)
    ui.settle()
    ui.run_to_end()
    click(ui)
    assert presenter.asking.answer_shows and presenter.clicker.next_press() == "Back to the lecture"
    click(ui)
    assert (ui.window.session.setups, ui.frame.position) == (LINE, (2, 3))


def test_a_change_at_the_last_stop_is_played_before_the_next_demo(ui):
    present(ui, with_stops(LINE, (2, 3), speed=5000), Demo(DOOR))
    click(ui)
    ui.window.session.change({"eta": 0.05})
    ui.settle()
    click(ui)
    assert (ui.setup.lesson, ui.frame.outcome.status) == ("gradient-descent", "converged")
    click(ui)
    assert ui.window.session.setups == DOOR


def test_a_formula_left_empty_by_fast_play_is_filled_again(ui):
    presenter = present(ui, with_stops(LINE, (200, 3), speed=20))
    ui.press("PgDown")
    presenter.formula.show_lines([])
    ui.until(lambda: presenter.formula.lines)
    assert ui.window.player.hurrying


@pytest.mark.parametrize("name", READY_LECTURES)
def test_each_ready_answer_is_shown_under_its_question(ui, name):
    board = present(ui).question
    ui.window.resize(1280, 720)
    ui.settle()
    for demo in open_lecture(READY_LECTURES[name]).demos:
        board.show_card(Card(*posed_to_class(demo.setups, demo)))
        *asked, _ = (" ".join(words.text.split()) for words in board.setting.paragraphs)
        assert asked and asked[0].endswith(board.card.question[-6:]), demo.title


def test_a_change_made_during_a_jump_lands_where_the_jump_does(ui, held_back):
    present(ui, with_stops(LINE, (8, 3), speed=0.25))
    ui.press("PgDown")
    with held_back():
        ui.qtbot.keyClick(ui.window, Qt.Key.Key_PageDown)
        ui.window.session.change({"eta": 0.02})
    ui.settle()
    assert [(edit.iteration, dict(edit.changes)) for edit in ui.setup.edits] == [(9, {"eta": 0.02})]
    assert ui.frame.iteration == 8


def test_the_clicker_goes_through_the_demos_both_ways(ui):
    presenter = present(ui, with_stops(LINE, (1, 1), (3, 3), position=Position(3, 3)), Demo(DOOR))
    places = [("gradient-descent", step) for step in (0, 1, 9)] + [("bayes-rule", step) for step in range(5)]
    onwards = [*places[1:3], *places[2:], places[-1], places[-1]]  # a press at the end of each reveals its answer
    for key, expected in (("PgDown", onwards), ("PgUp", [*places[::-1], places[0]])):
        for place in expected:
            click(ui, key)
            assert (ui.setup.lesson, ui.frame.step) == place
        assert ("The end" in presenter.heading.heading.place) == (key == "PgDown")


def test_quick_presses_each_count_once(ui):
    present(ui, Demo(DOOR), Demo(LINE), Demo(DOOR))
    for _ in range(8):
        ui.qtbot.keyClick(ui.window, Qt.Key.Key_PageDown)
    ui.until(lambda: (ui.setup.lesson, ui.frame.step) == ("gradient-descent", 2))


def test_blanking_forgets_the_presses_that_are_waiting(ui, held_back):
    present(ui)
    with held_back():
        for key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageDown, Qt.Key.Key_PageDown, Qt.Key.Key_B):
            ui.qtbot.keyClick(ui.window, key)
    ui.settle()
    assert ui.frame.step == 1


def test_a_demo_saved_beyond_its_limit_opens_there(ui):
    demo = Demo((LINE[0].with_settings({"limit": 4}),), position=Position(11, 3))
    ui.window.lecture_files.accept(Lecture((demo,)), None)
    ui.settle()
    assert ui.frame.position == (11, 3)


@pytest.mark.parametrize("speed", [200, 0.25])
def test_a_stop_that_the_run_never_passes_through_does_not_trap_the_clicker(ui, speed):
    present(ui, with_stops(LINE, (2, 7), speed=speed), Demo(DOOR))
    if speed < 1:
        ui.press("PgDown")
    click(ui)
    assert ui.frame.position == (2, 3)
    click(ui)  # for the answer
    click(ui)
    assert ui.setup.lesson == "bayes-rule"


def test_a_stop_beyond_the_limit_is_reached(ui):
    present(ui, with_stops((LINE[0].with_settings({"limit": 4}),), (11, 3)))
    click(ui)
    assert ui.frame.position == (11, 3)


@pytest.mark.parametrize("key", ["B", "."])
def test_blanking_pauses_and_the_next_press_only_brings_the_picture_back(ui, key):
    presenter = present(ui)
    ui.press("Space", key)
    step, image = ui.frame.step, ui.window.grab().toImage()
    assert not ui.window.player.playing
    assert {
        image.pixelColor(x, y).name() for x in range(0, image.width(), 40) for y in range(0, image.height(), 40)
    } == {"#000000"}
    ui.press("PgDown")
    assert presenter.blank.isHidden() and ui.frame.step == step


def test_panels_come_and_go_and_a_plot_can_be_maximised(ui):
    presenter, stage = present(ui, Demo(LINE, note="Ask first")), ui.window.stage
    assert presenter.note.isHidden()
    ui.press("N", "S", "T", "Ctrl+2")
    assert presenter.note.isVisible() and presenter.note.accessibleDescription() == "Ask first"
    assert presenter.sentence.isHidden() and ui.window.transport.isVisible()
    assert ui.window.strip.isVisible() and stage.rect().contains(presenter.formula.geometry())
    ui.press("Ctrl+2", "M")
    assert [canvas.size() for canvas in stage.canvases.values() if canvas.isVisible()] == [stage.size()]


def on_show(ui):
    """The largest first."""
    shown = {key: canvas for key, canvas in ui.window.stage.canvases.items() if canvas.isVisible()}
    return sorted(shown, key=lambda key: -shown[key].width() * shown[key].height())


def test_a_demo_presents_only_its_chosen_plots_but_the_rest_are_in_reach(ui):
    presenter = present(ui, Demo(LINE, presented=("series-error", "data")), Demo(DOOR))
    assert on_show(ui) == ["series-error", "data"] and presenter.formula.isHidden()
    ui.press("M", "M")
    assert on_show(ui) == ["surface"]
    ui.press("M", "M", "Q")
    assert len(on_show(ui)) == 3
    ui.press("Q", "F")
    assert len(on_show(ui)) == 2 and presenter.formula.isVisible()
    ui.press("F", "Esc")
    assert len(on_show(ui)) == 3
    ui.press("F5")
    assert len(on_show(ui)) == 2
    ui.press("Ctrl+PgDown")
    ui.settle()
    assert len(on_show(ui)) == 3 and presenter.formula.isVisible()


def test_a_plots_menu_chooses_what_is_presented_and_one_plot_must_stay(ui):
    def choose(key, text):
        canvas = ui.window.stage.canvases[key]
        canvas.customContextMenuRequested.emit(canvas.rect().center())
        menu = ui.window.stage.findChildren(QMenu)[-1]
        next(action for action in menu.actions() if action.text() == text).trigger()
        menu.close()

    presenter = present(ui, Demo(LINE))
    choose("data", "Present the formula")
    for key in ("surface", "series-error", "data"):
        choose(key, "Present this plot")
    assert on_show(ui) == ["data"] and presenter.formula.isHidden()
    assert ui.window.playlist.demos[0].presented == ("data",)


def test_the_editor_makes_way(ui):
    ui.menu("edit code")
    ui.window.stage.setFocus()
    present(ui)
    ui.until(lambda: ui.window.stage.width() > ui.window.width() - 40)


@pytest.mark.parametrize("name", READY_LECTURES)
def test_page_down_alone_gives_the_ready_lecture(ui, no_run_ahead, name):
    demos = open_lecture(READY_LECTURES[name]).demos
    presenter, playlist, seen = present(ui, *demos), ui.window.playlist, set()
    while "The end" not in presenter.heading.heading.place:
        ui.window.player.set_speed(10_000)
        click(ui)
        seen.add((playlist.current, ui.window.player.snapshot.position))
        assert presenter.sentence.accessibleDescription() and not ui.message
        assert {*demos[playlist.current].presented} <= {*on_show(ui), "formula"}
    assert seen >= {(place, stop) for place, demo in enumerate(demos) for stop in demo.stops}
    assert not playlist.dirty


def test_messages_grow_with_the_screen_and_shrink_again(ui):
    def pixels():
        ui.window.messages.toast.tell("Something happened.")
        return ui.window.messages.toast.text.fontInfo().pixelSize()

    usual = pixels()
    present(ui)
    ui.window.resize(3840, 2160)
    assert pixels() > 3 * usual
    ui.press("F5")
    assert pixels() == usual


@pytest.fixture
def lines_kept(monkeypatch):
    set_lines = LaidOutWorking.__init__

    def spy(working, lines, *arguments, **options):
        working.lines = list(lines)
        set_lines(working, lines, *arguments, **options)

    monkeypatch.setattr(LaidOutWorking, "__init__", spy)


def test_the_formula_keeps_as_many_asides_as_there_is_room_for(ui, lines_kept):
    board, lines = present(ui).formula, [Formula("x = 1"), *(Remark(f"Aside {n}.") for n in range(40))]
    board.show_lines(lines)
    kept = board._working.lines
    assert 2 < len(kept) < len(lines) and kept == lines[: len(kept)]
    assert 0.7 * board.height() < board._working.height < board.height()


def test_a_small_screen_keeps_the_units_and_a_sum_for_each_formula(ui, lines_kept):
    ui.window.session.change({"standardise": True})
    ui.settle()
    board = present(ui).formula
    ui.window.resize(1024, 768)
    ui.press("Right", "Right")
    ui.until(lambda: board._working.complete)
    assert [type(line).__name__ for line in board._working.lines] == ["Remark", "Formula", "Sum", "Formula", "Sum"]


@pytest.mark.parametrize(
    ("lesson", "name"), [("gradient-descent", "optimisers"), ("pca", "tilted"), ("pca", "iris"), ("kmeans", None)]
)
def test_the_leading_plot_has_the_full_height(ui, lesson, name):
    ui.window.session.open_preset(lesson, name)
    ui.settle()
    presenter, stage = present(ui), ui.window.stage
    (lead,) = (canvas for canvas in stage.canvases.values() if canvas.plot.lead)
    assert presenter.formula.isVisible() and lead.height() == stage.height()


def test_the_class_sees_the_link_that_resets_a_view_only_under_the_pointer(ui):
    present(ui, open_lecture(READY_LECTURES["supervised"]).demos[2])
    canvas = ui.window.stage.canvases["surface"]

    def link_shows(under_pointer):
        canvas.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, under_pointer)
        image = canvas.grab(canvas.reset_link()[1].toRect().adjusted(0, 6, 0, 0)).toImage()
        return len({image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}) > 1

    assert link_shows(under_pointer=True) and not link_shows(under_pointer=False)
    ui.press("Esc")
    assert link_shows(under_pointer=False)


def test_r_undoes_a_pan_and_other_data_keeps_the_demos_plots(ui):
    present(ui, Demo(LINE, presented=("data",)))
    stage = ui.window.stage
    stage.canvases["data"].set_zoom((0, 1, 0, 1))
    click(ui, "R")
    assert not stage.view().zooms
    ui.open(with_data(LINE[0], built_in("outliers", lesson_named("gradient-descent"))))
    assert [key for key, canvas in stage.canvases.items() if canvas.isVisible()] == ["data"]


def test_the_clicker_enters_a_setting_that_was_being_typed(ui):
    present(ui, Demo(LINE))
    ui.press("C")
    field = ui.row("eta").field
    ui.click(field)
    field.selectAll()
    ui.qtbot.keyClicks(field, "0.02")
    click(ui)
    assert ui.frame.program.in_force["eta"] == 0.02 and not field.hasFocus()

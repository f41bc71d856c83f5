import pytest

from viz.window.syntax import tokens_of


@pytest.fixture
def ui(open_window):
    driver = open_window()
    driver.choose_lesson("kmeans")
    return driver


def links(ui):
    return {link.text(): link for link in ui.window.explanation.code.lines.links}


def shown(ui):
    return "\n".join(ui.window.explanation.code.shown.lines)


def test_a_click_opens_a_helper_and_back_retraces_the_way(ui):
    code = ui.window.explanation.code
    assert list(links(ui)) == ["nearest_centre", "cluster_means"]
    assert not code.back.isVisible()
    ui.click(links(ui)["nearest_centre"])
    assert "def nearest_centre(X, centres):" in shown(ui)
    assert list(links(ui)) == ["squared_distances"]
    ui.click(links(ui)["squared_distances"])
    assert code.back.text() == "← Back to nearest_centre"
    ui.click(code.back)
    assert "def nearest_centre" in shown(ui)
    ui.click(code.back)
    assert "yield Assign" in shown(ui)
    assert not code.back.isVisible()


def test_stepping_leaves_an_open_helper_alone_and_back_shows_the_present_phase(ui):
    code = ui.window.explanation.code
    ui.click(links(ui)["cluster_means"])
    before, scrolled = shown(ui), code.verticalScrollBar().value()
    ui.press("Right", "Right", "Right")
    assert ui.frame.phase == "move"
    assert (shown(ui), code.verticalScrollBar().value()) == (before, scrolled)
    assert not code.lines.lit_rows
    ui.click(code.back)
    assert code.lit_text()[-1] == "yield Move(centres, sizes)"
    assert code.lines.lit_rows


def test_the_keys_open_a_helper_and_come_back_to_its_link(ui):
    code = ui.window.explanation.code
    code.setFocus()
    ui.press("Tab")
    assert ui.window.focusWidget().text() == "nearest_centre"
    ui.press("Return")
    assert "def nearest_centre" in shown(ui)
    assert code.back.hasFocus()
    ui.press("Return")
    assert "yield Assign" in shown(ui)
    ui.press("Space")
    assert "def nearest_centre" in shown(ui)


def test_another_lesson_closes_the_helper(ui):
    ui.click(links(ui)["nearest_centre"])
    ui.choose_lesson("factor-analysis")
    assert "yield Expect" in shown(ui)
    assert list(links(ui)) == ["at_peak", "leap"]


def test_an_open_optimiser_follows_the_setting(ui):
    ui.choose_lesson("gradient-descent")
    ui.pick(ui.row("optimiser").combo, "adam")
    ui.click(links(ui)["optimiser"])
    assert "def adam(" in shown(ui)
    ui.pick(ui.row("optimiser").combo, "momentum")
    assert shown(ui).startswith("beta = 0.9\n\ndef momentum(g, memory, t):")


def test_only_code_is_coloured_as_code():
    line = 'x.leap(leap, "if", 2.5)  # for leap'
    tokens, open_quote = tokens_of(line)
    assert [(line[start:end], kind) for start, end, kind in tokens] == [
        ("x", "name"),
        ("leap", "name"),
        ('"if"', "string"),
        ("2.5", "number"),
        ("# for leap", "comment"),
    ]
    assert not open_quote


def test_a_long_string_runs_over_lines():
    assert tokens_of('if """for') == ([(0, 2, "keyword"), (3, 9, "string")], '"""')
    assert tokens_of('for""" if', '"""') == ([(0, 6, "string"), (7, 9, "keyword")], "")

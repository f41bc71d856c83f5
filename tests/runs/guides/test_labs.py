"""A lecturer's own guide: its check on the command line, and the marking of numbers."""

import re
from pathlib import Path

import pytest

from tests.window.features.guide.student import LAB
from viz.cli import main
from viz.engine.errors import InputError
from viz.files.guides import guide_from
from viz.runs.guides.library import guide_of
from viz.runs.guides.marking import mark_number
from viz.runs.guides.worked import WorkedCard


@pytest.fixture
def check(tmp_path, capsys, qapp):
    def checked(text, *options, encoding="utf-8"):
        (tmp_path / "lab.toml").write_bytes(text.encode(encoding))
        code = main(["guide", str(tmp_path / "lab.toml"), *options])
        printed = capsys.readouterr()
        return code, " ".join((printed.out + printed.err).split())

    return checked


def test_the_check_prints_each_card_with_its_answer(check):
    code, printed = check(LAB, "--names")
    assert code == 0
    for expected in ("2. Number The gradient for m is −108.", "Right: 3.16", "Wrong: −1.16 → Take", "dc = −40"):
        assert expected in printed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_lab_reads_the_same_however_it_was_saved(check, encoding):
    text = LAB.replace("Five iterations.", "£5 a café.")
    assert check(text.replace("\n", "\r\n"), encoding=encoding) == check(text)


def test_the_manuals_lab_and_a_copy_of_a_guide_pass(check, capsys):
    manual = (Path(__file__).parents[3] / "docs" / "guides.md").read_text(encoding="utf-8")
    assert check(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])[0] == 0
    assert main(["guide", "gradient-descent", "--source"]) == 0
    assert check(capsys.readouterr().out)[0] == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('format = "steplab guide"', "", "is not a guide"),
        ("version = 1", "version = 9", "newer steplab"),
        ('title = "Step"', 'title = "Step', "at line"),
        ('title = "Step"', 'title = "Drag"', "Two cards"),
        ("until = 5", "untill = 5", "Card 5, “Step”: It cannot have a field called untill."),
        ('kind = "number"', 'kind = "sum"', "Card 2, “Number”, in task.kind: Invalid value 'sum'. The kinds are step,"),
        ('answer = "until.m"', "answer = 3", "in task.answer: Expected text in quotes, got a whole number."),
        ('answer = "until.m"', "", "Card 2, “Number”, in task: It lacks the field answer."),
        ('done = "error < 4"', 'done = "m = 2"', "write ==."),
        ("until = 5", "", "Card 5, “Step”: A task of stepping needs"),
        ("until = 5", 'until = "soon"', "soon is no place"),
        ('until = "1 update"', 'until = "1 move"', "The phases are: residuals, gradient, update"),
        ('lesson = "gradient-descent"', 'lesson = "descent"', "There is no lesson called descent"),
        ('example = "too-large"', 'example = "huge"', "no example called huge"),
        ("eta = 0.02,", "eta = -1,", "must be"),
        ("eta = 0.02,", "rate = 1,", "no setting called rate"),
        ("data.table", "data.tabel", "no data set"),
        ('plots = ["data"]', 'plots = ["dots"]', "There is no plot called dots"),
        ('plots = ["data"]', 'light = ["data/dots"]', "There is no data/dots to light"),
        ('plots = ["data"]', 'hide = ["data/dots"]', "There is no mark data/dots to hide"),
        ('plots = ["data"]', 'hide = ["data"]', "There is no mark data to hide"),
        ('plots = ["data"]', 'claims = ["error < 1"]', "claim that error < 1 is false"),
        ('done = "error < 4"', 'done = "error < 400"', "true before anything is changed"),
        ("m = 2, c = 2.5", "m = 2", "not true after its solution"),
        ("end.error < error", "end.error > 0", "One of its options must be right, and 2 are"),
        ("m + eta * dm", "m - eta * dm", "would be marked right"),
        ('answer = "until.m"', 'answer = "1 / 0"', "does not come to a number"),
        ('answer = "until.m"', "answer = \"__import__('os')\"", "is not arithmetic"),
        ("{dm}", "{settings}", "does not come to a number"),
        ('at = "1 gradient"\ntext = "Where', 'text = "Where', "nothing to predict"),
    ],
)
def test_a_slip_in_a_lab_is_named(check, old, new, cause):
    assert old in LAB
    code, printed = check(LAB.replace(old, new))
    assert code == 2 and cause in printed


def test_a_sum_without_its_brackets_is_told_what_it_came_to():
    assert "That comes to 1.135, since it divides before it adds" in marked("0.4", "0.09/0.09+0.135").text
    assert "divides" not in marked("0.4", "0.09/(0.09+0.5)").text


def test_every_card_with_a_slip_is_named_at_once(check):
    code, printed = check(LAB.replace("{dm}", "{dn}").replace("m = 2, c = 2.5", "m = 2"))
    assert code == 2 and "Card 1, “Drag”" in printed and "Card 2, “Number”" in printed


def marked(answer, typed):
    guide = guide_from(LAB.replace('"until.m"', f'"{answer}"'), "lab")
    return mark_number(WorkedCard(guide, guide.cards[1]), guide.cards[1].task, typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("-1/3", "−0.333"), ("-1/3", "-1/3"), ("-1/3", "-0,333"), ("-1/3", "m = -.333."), ("1250", "1,250"),
        ("1.25", "1,25"), ("0.16", "16%"), ("16", "16 %"), ("0.1 + 0.2 - 0.3", "0"), ("2.5e-9", "2.5×10⁻⁹"),
        ("[1, -2]", "1, -2"), ("[1, -2]", "(1 -2)"), ("[1, -2]", "[1,-2]"), ("[1.5, 2]", "1,5; 2"), ("3", "£3"),
        ("5", "05"),
    ],
)  # fmt: skip
def test_a_number_is_right_however_it_is_typed(answer, typed):
    assert marked(answer, typed).right


@pytest.mark.parametrize(
    ("answer", "typed", "hint"),
    [
        ("1/3", "0.33", "That is close."),
        ("1/3", "-0.333", "not the sign"),
        ("400", "401", "Multiply"),
        ("0", "1", "Mul"),
    ],
)
def test_a_wrong_number_is_told_how_it_is_wrong(answer, typed, hint):
    verdict = marked(answer, typed)
    assert not verdict.right and hint in verdict.text


@pytest.mark.parametrize(("answer", "typed"), [("1", ""), ("1", "nan"), ("1", "1/0"), ("[1, 2]", "1"), ("1", "1 > 0")])
def test_what_is_no_answer_is_not_marked(answer, typed):
    with pytest.raises(InputError, match="Type"):
        marked(answer, typed)


def test_a_unit_from_the_card_and_x_for_times_are_understood():
    guide = guide_of("moments")
    worked, task = WorkedCard(guide, guide.cards[0]), guide.cards[0].task
    assert mark_number(worked, task, "7 minutes").right and mark_number(worked, task, "3.5 x 2").right
    with pytest.raises(InputError):
        mark_number(worked, task, "7 hours")


def test_a_percentage_without_its_sign_is_asked_for_it():
    assert marked("0.2", "20") == (False, "If that is a percentage, type % after it.")

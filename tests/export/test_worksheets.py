"""The answers are checked by working each sheet in exact fractions, from what the student is given."""

from fractions import Fraction

import numpy as np
import pytest

from tests.export.reading import pdf_layout, pdf_pages, squeezed
from viz.engine.errors import InputError
from viz.export.class_list import MOST_SHEETS, class_list, numbered_from
from viz.export.flow import a4_pdf
from viz.export.marking_key import paint_key
from viz.export.worksheet import distinct_sheets, write_class_set, write_worksheet
from viz.kit.worksheets import written
from viz.lessons.registry import LESSONS, has_worksheet, worksheet_of

CORE = "perceptron", "gradient-descent", "sgd", "kmeans"
each_seed = pytest.mark.parametrize("seed", range(6))


def printed(cells):
    return [Fraction(written(cell).replace("−", "-")) for cell in cells]


def points(sheet):
    return np.array([printed(row[1:]) for row in sheet.data.rows])


@each_seed
def test_perceptron_answers(seed):
    sheet, w = worksheet_of("perceptron", seed), np.zeros(3, int)
    for _, point, score, margin, mistake, *new in sheet.table.rows:
        *x, y = points(sheet)[point - 1]
        s = w @ [*x, 1]
        w = w + y * np.array([*x, 1]) * int(y * s <= 0)
        assert (printed([score, margin, *new]), mistake) == ([s, y * s, *w], "yes" if y * s <= 0 else "no")
    assert all(y * (w @ [*x, 1]) > 0 for *x, y in points(sheet))


@each_seed
@pytest.mark.parametrize("lesson", ["gradient-descent", "sgd"])
def test_descent_answers(lesson, seed):
    sheet = worksheet_of(lesson, seed)
    m, c, eta = printed(sheet.setup.settings[name] for name in ("m", "c", "eta"))
    for row in sheet.table.rows:
        x, y = (points(sheet)[[row[1] - 1]] if lesson == "sgd" else points(sheet)).T
        r = y - m * x - c
        dm, dc = -2 * x @ r, -2 * r.sum()
        m, c = m - eta * dm, c - eta * dc
        assert printed(row[sheet.table.given :]) == [*r, dm, dc, m, c]
        assert all(100 % value.denominator == 0 for value in (*r, dm, dc, m, c))
    x, y = points(sheet).T
    assert printed([sheet.answer.split()[-1].rstrip(".")]) == [((y - m * x - c) ** 2).sum()]


@each_seed
def test_kmeans_answers(seed):
    sheet = worksheet_of("kmeans", seed)
    X, centres = points(sheet), [printed(centre) for centre in sheet.setup.settings["centres"]]
    for first in range(0, 9, 3):
        *distances, clusters = sheet.table.rows[first : first + 3]
        squares = np.array([((X - centre) ** 2).sum(axis=1) for centre in centres])
        assert [printed(row[2:-1]) for row in distances] == squares.tolist()
        assert printed(clusters[2:-1]) == list(squares.argmin(axis=0) + 1)
        before, centres = centres, [list(X[squares.argmin(axis=0) == j].mean(axis=0)) for j in (0, 1)]
        assert [printed(row[-1][6:-1].split(", ")) for row in distances] == centres
    assert centres == before


@pytest.mark.parametrize("lesson", CORE)
def test_each_seed_gives_its_own_sheet_every_time(lesson):
    sheets = [worksheet_of(lesson, seed) for seed in (*range(12), 0)]
    assert len({repr((sheet.data, sheet.task)) for sheet in sheets}) == 12
    assert sheets[0].table == sheets[-1].table


@pytest.mark.parametrize("lesson", CORE)
def test_the_answers_are_on_their_own_page(export, lesson):
    questions, answers = pdf_pages(export("w.pdf", lesson, "--worksheet", "--seed", 5))
    sheet = worksheet_of(lesson, 5)
    row = squeezed("".join(map(written, sheet.table.rows[0])))
    assert "Sheet5" in questions
    assert squeezed(sheet.task) in questions
    for secret in (row, squeezed(sheet.answer)):
        assert (secret in questions, secret in answers) == (False, True)


def key_rows(path):
    """The marking key's lines, as each sheet's number and its results."""
    lines = [line.split() for line in pdf_layout(path, page=1).splitlines()]
    return {words[0]: words[1:] for words in lines if words and words[0][-1].isdigit()}


def test_a_class_set_keeps_its_answers_in_another_file_after_the_key(export, tmp_path):
    questions = pdf_pages(export("w.pdf", "sgd", "--worksheet", "--count", 3, "--seed", 2024123459))
    key, *answers = pdf_pages(tmp_path / "w-answers.pdf")
    assert "markingkey" in key
    for seed, asked, answered in zip(range(2024123459, 2024123462), questions, answers, strict=True):
        sheet = worksheet_of("sgd", seed)
        assert f"Sheet{seed}" in asked and f"Sheet{seed}" in answered
        assert (squeezed(sheet.answer) in asked, squeezed(sheet.answer) in answered) == (False, True)
        (m, c), (x, y) = printed(sheet.table.rows[-1][-2:]), points(sheet).T
        assert printed(key_rows(tmp_path / "w-answers.pdf")[str(seed)]) == [m, c, ((y - m * x - c) ** 2).sum()]


@pytest.mark.parametrize("lesson", [*filter(has_worksheet, LESSONS)])
def test_the_key_gives_numbers_that_are_on_the_answer_page(export, tmp_path, lesson):
    assert len(pdf_pages(export("w.pdf", lesson, "--worksheet", "--count", 1))) == 1
    _, answers = pdf_pages(tmp_path / "w-answers.pdf")
    numbers = [word.strip("(,)") for word in key_rows(tmp_path / "w-answers.pdf")["1"]]
    assert numbers and [number for number in numbers if number not in answers] == []


@pytest.mark.parametrize("lesson", ["kmeans", "multiple-regression", "logistic-regression"])
def test_the_key_of_the_largest_class_is_one_page(qapp, tmp_path, lesson):
    some = [worksheet_of(lesson, seed) for seed in range(4)]
    sheets = {seed: some[seed % 4] for seed in range(1, MOST_SHEETS + 1)}
    (tmp_path / "key.pdf").write_bytes(a4_pdf("Key", lambda flow: paint_key(flow, lesson, sheets)))
    (page,) = pdf_pages(tmp_path / "key.pdf")
    assert all(squeezed(f"{seed}{''.join(map(written, sheets[seed].results.values()))}") in page for seed in sheets)


def test_a_class_list_gives_each_student_their_own_sheet(export, tmp_path):
    (tmp_path / "class.txt").write_text(f"S1234567\r\n0042, {'7' * 100}\r\n", encoding="utf-8-sig")
    pages = pdf_pages(export("w.pdf", "kmeans", "--worksheet", "--students", tmp_path / "class.txt"))
    assert list(key_rows(tmp_path / "w-answers.pdf")) == ["S1234567", "0042", "7" * 100]
    for page, (written_as, seed) in zip(pages, [("S1234567", "s1234567"), ("0042", "42")], strict=False):
        own, _ = pdf_pages(export("own.pdf", "kmeans", "--worksheet", "--seed", seed))
        assert page.replace(written_as, seed) == own
    assert "7" * 100 in pages[2]


def test_ids_count_up_in_their_last_digits():
    assert numbered_from("cs21-099x", 2) == ["cs21-099x", "cs21-100x"]


def test_a_class_list_may_have_a_heading_and_names():
    assert class_list('Name\tID\n"Lee, Ann"\t0042\tal2@example.org\n\nBo Wu\ts77\n') == ["0042", "s77"]


def test_no_two_sheets_of_a_set_are_alike_and_each_number_gives_its_sheet_again():
    sheets = distinct_sheets("mixture", range(1, 101))
    assert len({repr((sheet.task, sheet.data)) for sheet in sheets.values()}) == 100
    assert [number.split("-")[0] for number in sheets] == [str(number) for number in range(1, 101)]
    spares = [number for number in sheets if "-" in number]
    assert spares and all(worksheet_of("mixture", number).table == sheets[number].table for number in spares)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7 8 007", "7 is in the list twice"),
        ("Ann 7\nBo", "“Bo” has no student number"),
        ("Ann, 7, 2", "more than one number"),
        ("7 8.5", "“8.5” is not"),
    ],
)
def test_a_faulty_class_list_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        class_list(text)


def test_the_questions_are_not_written_if_the_answers_cannot_be(qapp, tmp_path):
    (tmp_path / "w-answers.pdf").mkdir()
    with pytest.raises(InputError, match="is a folder"):
        write_class_set(tmp_path / "w.pdf", "sgd", [7, 8])
    assert not (tmp_path / "w.pdf").exists()


def test_the_answers_work_both_weights_when_their_sums_read_alike(tmp_path):
    write_worksheet(tmp_path / "w.pdf", "gradient-descent", 2)
    assert pdf_pages(tmp_path / "w.pdf")[1].count(squeezed("−1 − 0.05 × (−20) = 0")) == 2

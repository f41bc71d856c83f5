"""The answers are checked by working each sheet in exact fractions, from what the student is given."""

from fractions import Fraction

import numpy as np
import pytest

from tests.export.reading import pdf_pages, squeezed
from viz.export.worksheet import write_worksheets
from viz.kit.worksheets import written
from viz.lessons.registry import worksheet_of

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


def test_a_class_set_has_all_its_questions_first(qapp, tmp_path):
    write_worksheets(tmp_path / "w.pdf", "sgd", [7, 8])
    pages = [("answers" in page, "Sheet7" in page) for page in pdf_pages(tmp_path / "w.pdf")]
    assert pages == [(False, True), (False, False), (True, True), (True, False)]

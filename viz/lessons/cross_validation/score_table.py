"""The folds as a strip, which heads a table of scores: a column for each fold, and a row for each degree."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from algorithms.arrays import Floats
from algorithms.cross_validation import Average, Choose, Hold, Start, Test
from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.marks.points import Look
from viz.canvas.marks.shapes import Boxes, Handle
from viz.canvas.marks.table_cells import Cells
from viz.canvas.plot import Axis, Changes, Mark, Plot
from viz.canvas.style import BEST, CHANGE, HELD_OUT, MUTED, TEXT, class_shape
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.lessons.cross_validation.error_plot import open_row
from viz.lessons.cross_validation.model import CrossValidation
from viz.lessons.cross_validation.settings import MOST_FOLDS

# None is the fit's, the held-out ring's or the test's.
_FOLD_INKS = "class7", "class9", "class5", "class0", "class8", "class4", "class6"
_MOST_WIDE = 6  # columns
_MOST_COLUMNS = 12  # of numbers; more folds are only shaded
# The folds run from 0 to 1 across, and degree d from −d − 1 to −d up.
_LEFT, _MEAN, _TEST = -0.2, (1.03, 1.25), (1.28, 1.5)
_STRIP = 0.15, 1.25


def fold_looks(k: int) -> tuple[Look, ...]:
    """One for each of a few folds, or one for them all."""
    if k > len(_FOLD_INKS):
        return ((MUTED, "circle"),)
    return tuple((ink, class_shape(fold)) for fold, ink in enumerate(_FOLD_INKS[:k]))


def score_table(frame: Frame[CrossValidation], now: Start) -> Plot:
    lesson = frame.program
    right = _TEST[1] if len(lesson.folds.test_rows) else _MEAN[1]
    return Plot(
        "scores",
        "Scores",
        x=Axis("", _LEFT, right + 0.01, shown=False),
        y=Axis("", -max(lesson.degree + 1, 3) - 0.1, _STRIP[1] + 0.1, shown=False),
        marks=[*_scores(lesson, now), *_strip(lesson), *_margins(frame, now), *_outlines(frame)],
        hint="Drag the right edge of fold 1 for more folds, or fewer.",
    )


def _cell(k: int, degree: int, fold: int) -> list[float]:
    return [fold / k, -degree - 1, (fold + 1) / k, -degree]


def _down(left: float, right: float, degrees: Sequence[int]) -> Floats:
    return np.array([[left, -degree - 1, right, -degree] for degree in degrees], float).reshape(-1, 4)


def _heading(left: float, right: float) -> Floats:
    return np.array([[left, _STRIP[0], right, _STRIP[1]]])


def _strip(lesson: CrossValidation) -> Iterator[Mark]:
    k, looks = lesson.k, fold_looks(lesson.k)
    if k > _MOST_COLUMNS:
        yield Boxes(_heading(0, 1), ink=MUTED, alpha=0.25, shows="strip")
        yield Cells(_heading(0, 1), [f"{k:,} folds"], bold=True, ink=TEXT)
    else:
        edges = np.vstack([_heading(fold / k + 0.004, (fold + 1) / k - 0.004) for fold in range(k)])
        for fold in range(k):
            yield Boxes(edges[fold : fold + 1], ink=looks[fold % len(looks)][0], alpha=0.4, shows="strip")
        word = "fold " if k <= 5 else ""
        yield Cells(edges, [f"{word}{fold + 1}" for fold in range(k)], bold=True, ink=TEXT)

    def resized(across: float, _: float) -> Changes:
        most = min(lesson.folds.n, MOST_FOLDS)
        return {"folds": max(round(1 / max(across, 1 / most)), 2)}

    yield Handle((1 / k, sum(_STRIP) / 2), resized)


def _scores(lesson: CrossValidation, now: Start) -> Iterator[Mark]:
    """The higher a score, the deeper its shade."""
    k, rows, scores = lesson.k, lesson.degree + 1, np.append(now.table, open_row(now))
    typical = lesson.origin.folds.scores.mean(axis=1)
    low = float(typical.min()) / 3 or float(typical[0]) / 1000 or 1.0
    shades = np.full(rows * k, np.nan)
    shades[: len(scores)] = np.log(np.maximum(scores[: rows * k], low) / low) + 0.4
    deepest = float(np.log(max(typical[0] / low, 10))) + 1.5
    yield Boxes(np.array([[0, -rows, 1, 0]], float), ink="grid", alpha=0.6)
    yield Heatmap(shades.reshape(rows, k), (0, 1, -rows, 0), high=deepest, ink=HELD_OUT, alpha=0.45, shows="scores")
    if k <= _MOST_COLUMNS and len(scores):
        edges = np.array([_cell(k, *divmod(place, k)) for place in range(len(scores))])
        yield Cells(edges, _written(scores, k, float(typical.min())), ink=TEXT, shows="scores")


def _written(scores: Floats, k: int, least: float) -> list[str]:
    """With as many digits as the columns have room for. Narrow ones stop where the least mean's second digit is."""
    if k <= _MOST_WIDE:
        return [_brief(score, _digits(k)) for score in scores]
    decimals = 1 - math.floor(math.log10(least or 1))
    texts = [_brief(round(score, decimals), 2) for score in scores]
    return [text[1:] if text.startswith("0.") else text for text in texts]


def _digits(k: int) -> int:
    return 4 if k <= 3 else 3


def _brief(score: float, digits: int) -> str:
    """As a calculator writes it, where the usual form is too long for a cell."""
    text = short(score, digits)
    if "×" not in text:
        return text
    mantissa, exponent = f"{score:.1e}".split("e")
    return f"{mantissa}e{int(exponent)}".replace("-", "−")


def _margins(frame: Frame[CrossValidation], now: Start) -> Iterator[Mark]:
    lesson, errors = frame.program, frame.program.errors(now)
    degrees = range(lesson.degree + 1)
    yield Cells(_heading(_LEFT, 0), ["degree"], ink=MUTED)
    yield Cells(_down(_LEFT, 0, degrees), [str(degree) for degree in degrees], ink=MUTED)
    yield Cells(_heading(*_MEAN), ["mean"], bold=True, ink=HELD_OUT, shows="means")
    means = [_brief(error, _digits(lesson.k)) for error in errors]
    yield Cells(_down(*_MEAN, range(len(means))), means, bold=True, ink=HELD_OUT, shows="means")
    if len(lesson.folds.test_rows):
        tested = frame.find(Test)
        yield Boxes(_heading(*_TEST), ink=BEST if tested else MUTED, alpha=0.25, shows="test")
        yield Cells(_heading(*_TEST), ["test"], bold=True, ink=TEXT)
        if tested:
            yield Cells(_down(*_TEST, [frame.latest(Choose).best]), [_brief(tested.test_error, 3)], True, ink=BEST)


def _outlines(frame: Frame[CrossValidation]) -> Iterator[Mark]:
    k, held = frame.program.k, frame.find(Hold)
    if chosen := frame.find(Choose):
        yield Boxes(_down(_LEFT + 0.01, _MEAN[1], [chosen.best]), hollow=True, ink=BEST, shows="best")
    elif held and isinstance(frame.state, Average):
        yield Boxes(_down(0, _MEAN[1], [held.degree]), hollow=True, ink=CHANGE)
    elif held:
        edges = np.vstack([_heading(held.fold / k, (held.fold + 1) / k), _cell(k, *held)])
        yield Boxes(edges, hollow=True, ink=CHANGE, shows="held")

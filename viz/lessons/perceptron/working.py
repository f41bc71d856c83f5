"""The perceptron's steps, for a pencil."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.perceptron import Gradient, Mistakes, Pick, Pocket, Test, Update
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, vector
from viz.kit.working.expressions import MOST_TERMS, Expression, exact, num, products, total
from viz.kit.working.lines import MOST_TABLE_ROWS, Fold, Formula, Line, PointTable, Remark, units_remarks
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.perceptron.definition import Perceptron, wrong_now
from viz.lessons.perceptron.sentences import shown_score

_WEIGHTS = "w₁", "w₂"


def working(frame: Frame[Perceptron]) -> list[Line]:
    lines = units_remarks(frame)
    return [*lines, *_phase(frame), *_boundary(*frame.program.shown(frame.now.w, frame.now.b))]


def _phase(frame: Frame[Perceptron]) -> list[Line]:
    lesson, start = frame.program, _start(frame)
    match frame.state:
        case Pick():
            return [Formula(r"\hat y = \mathrm{sign}(\model{w} \cdot \change{x} + \model{b})")]
        case Test(i):
            score = shown_score(frame)
            margin = lesson.y[i] * score
            return [
                Formula(r"s = \model{w} \cdot \change{x} + \model{b}"),
                Sum("s", _score(start.w, start.b, lesson.X[i]), score),
                Formula(r"\text{wrong if } \; \change{y} \, s \le 0"),
                Sum(
                    "y s",
                    exact(lesson.y[i], "change") * num(score),
                    margin,
                    remark="> 0" if margin > 0 else "≤ 0",
                ),
            ]
        case Mistakes():
            error = Formula(r"E = -\sum_{\text{wrong}} y \, (\model{w} \cdot x + \model{b})")
            if len(lesson.y) > MOST_TABLE_ROWS or not frame.measures["errors"]:
                return [error]
            scores = _over_wrong(frame, _scores(lesson.X, *start))
            return [error, Sum("E", scores, frame.measures["error"]), *_by_class(frame)]
        case Gradient(dw, db):
            return _batch_gradient(frame, dw, db)
        case Update():
            w, b = lesson.shown(*frame.state)
            return _batch_update(frame, w, b) if lesson.rule == "batch" else _update(frame, w, b)
        case Pocket():
            return [Formula(r"\best{\text{pocket}} \leftarrow (\model{w}, \model{b}) \; \text{ if fewer are wrong}")]
    if lesson.first_row is None or frame.step:
        return []
    x, y = lesson.X[lesson.first_row], lesson.y[lesson.first_row]
    sums = [Sum(name, exact(y) * num(x[j], "change"), start.w[j], "model") for j, name in enumerate(_WEIGHTS)]
    return [Formula(r"\model{w} = y \, \change{x}, \quad \model{b} = y"), *sums]


def _start(frame: Frame[Perceptron]) -> Update:
    """The weights that this iteration began with."""
    return Update(*frame.program.shown(frame.start.w, frame.start.b))


def _score(w: Floats, b: float, x: Floats) -> Expression:
    return products(w, x, ("model", "change")) + num(b, "model")


def _scores(X: Floats, w: Floats, b: float) -> Floats:
    """As a pencil has them: 0 where the terms cancel."""
    scores = X @ w + b
    return np.where(np.abs(scores) < 1e-14 * (np.abs(X) @ np.abs(w) + abs(b)), 0.0, scores)


def _update(frame: Frame[Perceptron], w: Floats, b: float) -> list[Line]:
    lesson, start, i = frame.program, _start(frame), frame.states[0].i
    x, push = lesson.X[i], exact(lesson.settings["eta"]) * exact(lesson.y[i], "change")
    score = float(_scores(x, w, b))
    return [
        Formula(r"w \leftarrow w + \eta \, \change{y \, x}"),
        *(Sum(name, num(start.w[j]) + push * num(x[j], "change"), w[j], "model") for j, name in enumerate(_WEIGHTS)),
        Formula(r"b \leftarrow b + \eta \, \change{y}"),
        Sum("b", num(start.b) + push, b, "model"),
        Remark(f"Point {i + 1:,} scored {short(shown_score(frame))}. With the new weights:"),
        Sum("s", _score(w, b, x), score, remark="(still wrong)" if wrong_now(frame)[i] else "(now right)"),
    ]


def _over_wrong(frame: Frame[Perceptron], values: Floats) -> Expression:
    """−Σ y × value over the wrong points: term by term for a few, and class by class for more."""
    y, wrong = frame.program.y, frame.states[0].wrong
    if frame.measures["errors"] <= MOST_TERMS:
        return exact(-1) * total(exact(y[i]) * num(values[i]) for i in np.flatnonzero(wrong))
    return exact(-1) * (num(values[wrong & (y > 0)].sum()) - num(values[wrong & (y < 0)].sum()))


def _by_class(frame: Frame[Perceptron]) -> list[Line]:
    y, errors = frame.program.y, int(frame.measures["errors"])
    if errors <= MOST_TERMS or len(y) > MOST_TABLE_ROWS:
        return []
    positives = int(np.count_nonzero(y[frame.states[0].wrong] > 0))
    first = counted(positives, "wrong point")
    return [Remark(f"The totals are over {first} with y = +1, then {errors - positives} with y = −1. See Points.")]


def _batch_gradient(frame: Frame[Perceptron], dw: Floats, db: float) -> list[Line]:
    lesson = frame.program
    lines: list[Line] = [Formula(r"\change{\frac{\mathrm{d}E}{\mathrm{d}w}} = -\sum_{\text{wrong}} y \, x")]
    for j, name in enumerate(_WEIGHTS if len(lesson.y) <= MOST_TABLE_ROWS and frame.measures["errors"] else ()):
        lines.append(Sum(f"dE/d{name}", _over_wrong(frame, lesson.X[:, j]), dw[j], "change"))
    lines.append(Formula(r"\change{\frac{\mathrm{d}E}{\mathrm{d}b}} = -\sum_{\text{wrong}} y"))
    positives = (frame.measures["errors"] - db) / 2
    lines.append(Sum("dE/db", exact(-1) * (exact(positives) - exact(positives + db)), db, "change"))
    why = Remark("While the same points stay wrong, E is linear in w and b, so its slopes are just their coefficients.")
    return [*lines, *_by_class(frame), Fold("Where this comes from", [why])]


def _batch_update(frame: Frame[Perceptron], w: Floats, b: float) -> list[Line]:
    start, (dw, db), eta = _start(frame), frame.states[1], exact(frame.program.settings["eta"])
    return [
        Formula(r"w \leftarrow w - \eta \, \change{\frac{\mathrm{d}E}{\mathrm{d}w}}"),
        *(Sum(name, num(start.w[j]) - eta * num(dw[j], "change"), w[j], "model") for j, name in enumerate(_WEIGHTS)),
        Formula(r"b \leftarrow b - \eta \, \change{\frac{\mathrm{d}E}{\mathrm{d}b}}"),
        Sum("b", num(start.b) - eta * num(db, "change"), b, "model"),
    ]


def _boundary(w: Floats, b: float) -> list[Line]:
    if not w.any():
        return [Remark("With w = 0 there is no boundary.")]
    second, third = (f"{'−' if value < 0 else '+'} {short(abs(value))}" for value in (w[1], b))
    return [Remark(f"The boundary is {short(w[0])} x₁ {second} x₂ {third} = 0.")]


def point_table(frame: Frame[Perceptron]) -> PointTable:
    lesson, picked = frame.program, frame.find(Pick)
    columns = {
        "x₁": lesson.X[:, 0],
        "x₂": lesson.X[:, 1],
        "y": lesson.y,
        "score": _scores(lesson.X, *lesson.shown(frame.now.w, frame.now.b)),
    }
    lit = [picked.i] if picked else np.flatnonzero(wrong_now(frame)).tolist() if frame.states else []
    return PointTable({**columns, "wrong?": np.where(wrong_now(frame), "wrong", "")}, lit)


def question(frame: Frame[Perceptron]) -> Question | None:
    lesson = frame.program
    match frame.upcoming:
        case Test(i, score):
            wrong = lesson.y[i] * score <= 0
            why = f"Its score is {short(score)} and y is {lesson.y[i]:+.0f}, so y × s {'≤' if wrong else '>'} 0."
            prompt = f"Will point {i + 1:,} cause an update?"
            return MultipleChoice(prompt, ("Yes", "No"), 0 if wrong else 1, why.replace("-", "−"), hide=("flagged",))
        case Update(_, b) if lesson.rule == "batch":
            dw, db = frame.states[1]
            why = f"The gradient is {vector(dw)} for w and {short(db)} for b, and each moves against its own."
            answer = 0 if b > frame.start.b else 1 if b < frame.start.b else 2
            return MultipleChoice("What will b do?", ("Rise", "Fall", "Stay"), answer, why)
    return None

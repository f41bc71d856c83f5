"""The perceptron's steps, for a pencil."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.perceptron import Gradient, Mistakes, Pick, Pocket, Test, Update
from viz.engine.frame import Frame
from viz.engine.numbers import short, vector
from viz.lessons.arithmetic import Expression, Sum, exact, num, total
from viz.lessons.perceptron.definition import Perceptron, wrong_now
from viz.lessons.study import MOST_TERMS, Choose, Fold, Formula, Line, PointTable, Question, Remark

_WEIGHTS = "w₁", "w₂"


def working(frame: Frame[Perceptron]) -> list[Line]:
    lines: list[Line] = [Remark("In standardised units.")] * frame.program.units.standardised
    return [*lines, *_phase(frame), *_boundary(frame.now.w, frame.now.b)]


def _phase(frame: Frame[Perceptron]) -> list[Line]:
    lesson, start = frame.program, frame.start
    match frame.state:
        case Pick():
            return [Formula(r"\hat y = \mathrm{sign}(\model{w} \cdot \change{x} + \model{b})")]
        case Test(i, score):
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
        case Mistakes(wrong):
            error = Formula(r"E = -\sum_{\text{wrong}} y \, (\model{w} \cdot x + \model{b})")
            if not 0 < frame.measures["errors"] <= MOST_TERMS:
                return [error]
            terms = (exact(lesson.y[i]) * num(start.w @ lesson.X[i] + start.b) for i in np.flatnonzero(wrong))
            return [error, Sum("E", exact(-1) * total(terms), frame.measures["error"])]
        case Gradient(dw, db):
            return _batch_gradient(frame, dw, db)
        case Update(w, b):
            return _batch_update(frame, w, b) if lesson.rule == "batch" else _update(frame, w, b)
        case Pocket():
            return [Formula(r"\best{\text{pocket}} \leftarrow (\model{w}, \model{b}) \; \text{ if fewer are wrong}")]
    if lesson.first_row is None or frame.step:
        return []
    x, y = lesson.X[lesson.first_row], lesson.y[lesson.first_row]
    sums = [Sum(name, exact(y) * num(x[j], "change"), start.w[j], "model") for j, name in enumerate(_WEIGHTS)]
    return [Formula(r"\model{w} = y \, \change{x}, \quad \model{b} = y"), *sums]


def _score(w: Floats, b: float, x: Floats) -> Expression:
    return total(num(w[j], "model") * num(x[j], "change") for j in (0, 1)) + num(b, "model")


def _update(frame: Frame[Perceptron], w: Floats, b: float) -> list[Line]:
    lesson, start, i = frame.program, frame.start, frame.states[0].i
    x, push = lesson.X[i], exact(lesson.settings["eta"]) * exact(lesson.y[i], "change")
    score = float(w @ x + b)
    return [
        Formula(r"w \leftarrow w + \eta \, \change{y \, x}"),
        *(Sum(name, num(start.w[j]) + push * num(x[j], "change"), w[j], "model") for j, name in enumerate(_WEIGHTS)),
        Formula(r"b \leftarrow b + \eta \, \change{y}"),
        Sum("b", num(start.b) + push, b, "model"),
        Remark(f"Point {i + 1:,} scored {short(frame.states[1].score)}. With the new weights:"),
        Sum("s", _score(w, b, x), score, remark="(now right)" if lesson.y[i] * score > 0 else "(still wrong)"),
    ]


def _batch_gradient(frame: Frame[Perceptron], dw: Floats, db: float) -> list[Line]:
    lesson = frame.program
    rows = np.flatnonzero(frame.states[0].wrong).tolist() if 0 < frame.measures["errors"] <= MOST_TERMS else []
    lines: list[Line] = [Formula(r"\change{\frac{\mathrm{d}E}{\mathrm{d}w}} = -\sum_{\text{wrong}} y \, x")]
    for j, name in enumerate(_WEIGHTS if len(rows) else ()):
        terms = total(exact(lesson.y[i]) * num(lesson.X[i, j]) for i in rows)
        lines.append(Sum(f"dE/d{name}", exact(-1) * terms, dw[j], "change"))
    lines.append(Formula(r"\change{\frac{\mathrm{d}E}{\mathrm{d}b}} = -\sum_{\text{wrong}} y"))
    positives = (frame.measures["errors"] - db) / 2
    lines.append(Sum("dE/db", exact(-1) * (exact(positives) - exact(positives + db)), db, "change"))
    why = Remark("While the same points stay wrong, E is linear in w and b, so its slopes are just their coefficients.")
    return [*lines, Fold("Where this comes from", [why])]


def _batch_update(frame: Frame[Perceptron], w: Floats, b: float) -> list[Line]:
    start, (dw, db), eta = frame.start, frame.states[1], exact(frame.program.settings["eta"])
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
        "score": lesson.X @ frame.now.w + frame.now.b,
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
            return Choose(prompt, ("Yes", "No"), 0 if wrong else 1, why.replace("-", "−"), hide=("flagged",))
        case Update(_, b) if lesson.rule == "batch":
            dw, db = frame.states[1]
            why = f"The gradient is {vector(dw)} for w and {short(db)} for b, and each moves against its own."
            answer = 0 if b > frame.start.b else 1 if b < frame.start.b else 2
            return Choose("What will b do?", ("Rise", "Fall", "Stay"), answer, why)
    return None

"""The pictures of a basis regression: the fit, the weighted functions that sum to it, the weights and the error."""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Floats
from algorithms.basis_regression import Expand, Gradient, Solve, Update
from algorithms.gradient_descent import Residuals
from algorithms.optimisers import Direction
from algorithms.sgd import Pick
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import Points, point_size
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Segments, bars, sloping
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Changes, DataAxes, Key, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.kit.plots.arrows import magnification, magnified
from viz.kit.plots.data import column_axis, thinned
from viz.kit.plots.series import Series
from viz.lessons.basis_regression.definition import BasisRegression
from viz.lessons.basis_regression.error_plot import error_plot
from viz.lessons.basis_regression.problem import Problem

# A function and its weight's bar share a colour. None is the model's, the change's, the optimum's or run B's.
_TERM_INKS = ("class6", "class7", "class9", "class5", "class8", "class4")
_CROWD = 300
_MOST_WIDE_TERMS = 11


def draw(frame: Frame[BasisRegression]) -> list[Plot | Series]:
    reach = _weight_reach(frame)
    return [_fit(frame), _terms(frame, reach), _weights(frame, reach), error_plot(frame)]


def _term_ink(j: int) -> str:
    return _TERM_INKS[0 if j == 0 else 1 + (j - 1) % (len(_TERM_INKS) - 1)]


def _curves(problem: Problem, w: Floats) -> Floats:
    return problem.fit(problem.degree_of(w)).curves


def _x_axis(problem: Problem) -> Axis:
    return spanning(problem.raw.names[0], problem.places[0], problem.places[-1], 0.03)


def _far_from_zero(problem: Problem) -> bool:
    """Whether w₀ would dwarf every other weight."""
    return abs(problem.y_mean) > 5 * problem.y_spread


def _fit(frame: Frame[BasisRegression]) -> Plot:
    lesson, problem, w = frame.program, frame.program.problem, frame.now.w
    (x, y), places, crowd = lesson.data.values.T, problem.places, len(lesson.data) > _CROWD
    looks = (("shade", "circle"), ("class0", "circle")) if crowd else ((TEXT, "circle"), (TEXT, "ring"))
    points = Points(x, y, problem.held.view(np.uint8) if problem.held_count else None, looks, ink=TEXT, key="data")
    marks: list[Mark] = [points] * crowd
    legend = [Key("fit", MODEL), *[Key("held out", *looks[1])] * bool(problem.held_count)]
    if (truth := lesson.data.truth) is not None:
        along, heights = truth.T
        if len(truth) == 2:  # a line, which goes on beyond its two points
            along, heights = places, np.polyval(np.polyfit(along, heights, 1), places)
        marks.append(Curve(along, heights, 1.4, dashed=True, ink=MUTED))
        legend.append(Key("true curve", MUTED, "dashed"))
    if not lesson.exact:
        marks.append(Curve(places, lesson.best.curves @ lesson.best.w, 1.6, ink=BEST))
        legend.append(Key("exact fit", BEST))
    if frame.find(Solve) or frame.find(Update):
        marks.append(Curve(places, _curves(problem, frame.start.w) @ frame.start.w, 1.8, alpha=0.3))
    marks += [*_residuals(frame), Curve(places, _curves(problem, w) @ w, 2.8, key="fit"), *[points] * (not crowd)]
    note = f"degree {problem.degree_of(w)}   E = {short(frame.measures['error'])}"
    return Plot(
        "fit", "Data and fit", _x_axis(problem), column_axis(problem.raw, 1, 0.1 if crowd else 0.25), marks, note,
        tuple(legend), overlay=True, data=DataAxes(),
        on_point=(lambda row: {} if problem.held[row] else {"pick": row}) if lesson.stochastic else None,
        hint="Click a training point to take it next." * lesson.stochastic,
    )  # fmt: skip


def _residuals(frame: Frame[BasisRegression]) -> list[Mark]:
    lesson, problem, picked = frame.program, frame.program.problem, frame.find(Pick)
    measuring = isinstance(frame.state, Residuals | Pick)
    if not frame.states or isinstance(frame.state, Solve):
        return []
    rows = thinned(len(lesson.data))
    if picked:
        rows = problem.rows[np.ravel(picked.i)[thinned(np.size(picked.i))]]
    elif not (lesson.exact and measuring):  # held-out points score a fit, but never pull on it
        rows = rows[~problem.held[rows]]
    x, y = (at := lesson.data.values[rows]).T
    ends = np.column_stack([x, problem.predict(x, frame.now.w)])
    key = "" if picked or lesson.exact else "residuals"
    marks: list[Mark] = [Segments(at, ends, 2.2 if measuring else 1.3, ink=CHANGE, alpha=0.9, key=key)]
    if picked:
        size = point_size(len(lesson.data)) + 10
        marks.append(Points(x, y, looks=((CHANGE, "ring"),), size=size, rows=False, ink=CHANGE, key="picked"))
    return marks


def _weight_reach(frame: Frame[BasisRegression]) -> float:
    """Room for the best weights, which grows by round jumps as the degree does. Dragging never alters it."""
    lesson, problem = frame.program, frame.program.problem
    best = problem.fit(problem.degree_of(frame.now.w)).w if lesson.exact else lesson.origin.best.w
    largest = float(np.abs(best[_far_from_zero(problem) :]).max(initial=0))
    largest = largest if lesson.exact else min(largest, 12 * problem.y_spread)  # descent seldom gets further
    return round_up(max(largest, 1.5 * problem.y_spread), (1, 1.5, 2, 3, 5, 10))


def _terms(frame: Frame[BasisRegression], reach: float) -> Plot:
    problem, w = frame.program.problem, frame.now.w
    first, adding = int(_far_from_zero(problem)), isinstance(frame.state, Expand)
    # Stroking these is most of a frame's work, and a few functions bend too gently to need every place.
    size = len(frame.program.best.w)
    drawn = slice(None, None, 4 if size <= 4 else 2 if size <= _MOST_WIDE_TERMS else 1)
    Phi, places = _curves(problem, w)[drawn], problem.places[drawn]
    terms = Phi * w
    width, alpha = 1.8 if len(w) <= _MOST_WIDE_TERMS else 1, 0.35 if adding else 1.0
    marks: list[Mark] = [
        Curve(places, terms[:, j], width, ink=_term_ink(j), alpha=alpha, key=f"term{j}") for j in range(first, len(w))
    ]
    fit = terms[:, first:].sum(axis=1)
    marks.append(Curve(places, fit, 2.8, alpha=alpha, key="sum"))
    top = min(reach, 6 * problem.y_spread)  # huge terms leave the plot, so that their sum can still be seen
    top = top if first else max(top, abs(problem.raw.low[1]), abs(problem.raw.high[1]))
    factor = magnification(0.5 / top, 0.15, 0.45)
    legend = [Key("sum, less w₀" if first else "sum", MODEL), Key("each wφ", _TERM_INKS[1])]
    if frame.program.exact:
        legend.append(Key("new φ", CHANGE, "dashed"))
    elif len(w) <= _MOST_WIDE_TERMS:  # a descent starts with no weight on them, and they would not show
        marks[:0] = [Curve(places, factor * Phi[:, j], 1, ink=_term_ink(j), alpha=0.3) for j in range(1, len(w))]
        legend.append(Key(magnified("faint: φ", factor), "edge"))
    note = "w₀ = " + short(w[0]) if first else ""
    if adding:
        Phi = problem.fit(frame.state.degree).curves[drawn]
        new = Phi[:, 1:] if problem.kind == "gaussian" else Phi[:, -problem.per_degree :]
        marks += [Curve(places, factor * phi, 2.2, dashed=True, ink=CHANGE) for phi in new.T]
        note = note if factor == 1 else magnified("new φ", factor)
    return Plot(
        "terms", "Weighted basis functions", _x_axis(problem), spanning("", -top, top, 0.04), marks, note,
        tuple(legend), overlay=True,
    )  # fmt: skip


def _weights(frame: Frame[BasisRegression], reach: float) -> Plot:
    lesson, w, state = frame.program, frame.now.w, frame.state
    size, places = len(lesson.best.w), np.arange(len(w))
    edges, tips, dot = bars(places, w), np.column_stack([places, w]), float(np.clip(90 / size, 3, 9))
    marks: list[Mark] = [Line(*sloping(0, 0), 1, ink=MUTED)]
    marks += [Boxes(edges[j : j + 1], ink=_term_ink(j), key=f"bar{j}") for j in range(len(w))]
    if not lesson.exact:
        best = bars(places, lesson.best.w, 0.95)
        marks.append(Segments(best[:, [0, 3]], best[:, 2:], 2, ink=BEST))
    note = ""
    if isinstance(state, Gradient | Direction) and not lesson.code:
        decay = lesson.settings["decay"] * lesson.stochastic
        step = -lesson.settings["eta"] / (1 + decay * (frame.start.t - 1)) * state[0]
        factor = magnification(float(np.abs(step).max()) / (2 * reach), 0.12, 0.3)
        marks += [
            Arrow(tip, (tip[0], tip[1] + factor * step[j]), "", 2, ink=CHANGE, key=f"next step {j}")
            for j, tip in enumerate(tips)
        ]
        note = magnified("−ηd" if isinstance(state, Direction) else "−ηg", factor)
    marks += [Marker(tips, dot, key="tips"), *(Handle(tip, _dragging(w, j)) for j, tip in enumerate(tips))]
    return Plot(
        "weights", "Weights", Axis("basis function", -0.7, size - 0.3, whole=True), spanning("", -reach, reach), marks,
        note, small=True, overlay=True, hint="Drag the tip of a bar.",
    )  # fmt: skip


def _dragging(w: Floats, j: int) -> Callable[[float, float], Changes]:
    return lambda _, height: {"w": [*w[:j].tolist(), float(height), *w[j + 1 :].tolist()]}

"""The pictures of a basis regression: the fit, the weighted functions that sum to it, the weights and the error."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.basis_regression import Expand, Solve
from algorithms.descent import Gradient, Pick, Residuals, Update
from algorithms.optimisers import Direction
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import CROWD, Points
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Segments, bars, sloping
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Changes, DataAxes, Legend, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short, subscripted
from viz.kit.descent.steps import uphill
from viz.kit.plots.arrows import magnification, magnification_caption, magnified
from viz.kit.plots.data import column_axis, thinned
from viz.kit.plots.descent_arrows import step_magnification
from viz.kit.plots.fits import among_points, residual_marks, true_curve
from viz.kit.plots.series import Scene
from viz.lessons.basis_regression.error_plot import error_plot
from viz.lessons.basis_regression.model import BasisRegression
from viz.lessons.basis_regression.problem import Problem

# A function and its weight's bar share a colour. None is the model's, the change's, the optimum's or run B's.
_TERM_INKS = ("class6", "class7", "class8", "class5", "class9")
_MOST_WIDE_TERMS = 11
_MOST_NAMED = 7  # any more names pile up at the ends, where most functions are tallest
_LEAST_NAMED = 0.05  # of the plot's reach; flatter terms lie on top of one another


def draw(frame: Frame[BasisRegression]) -> Scene:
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
    lesson, problem = frame.program, frame.program.problem
    (x, y), crowd = lesson.data.values.T, len(lesson.data) > CROWD
    looks = (("shade", "circle"), ("class0", "circle")) if crowd else ((TEXT, "circle"), (TEXT, "ring"))
    points = Points(x, y, looks=looks, ink=TEXT, key="data")
    if problem.held_count:
        points = replace(points, classes=problem.held.view(np.uint8), names=("", "held out"), rank=-1)

    def pick(row: int) -> Changes:
        return {} if problem.held[row] else {"pick": row}

    return Plot(
        "fit",
        "Data and fit",
        x=_x_axis(problem),
        y=column_axis(problem.raw, 1, 0.1 if crowd else 0.25),
        marks=among_points(points, list(_fitted_curves(frame))),
        note=f"degree {problem.degree_of(frame.now.w)}   E = {short(frame.measures['error'])}",
        overlay=True,
        data=DataAxes(),
        on_point=pick if lesson.stochastic else None,
        hint="Click a training point to take it next." if lesson.stochastic else "",
    )


def _fitted_curves(frame: Frame[BasisRegression]) -> Iterator[Mark]:
    lesson, problem, places = frame.program, frame.program.problem, frame.program.problem.places
    if (truth := lesson.data.truth) is not None:
        yield true_curve(truth, places)
    if not lesson.exact:
        yield Curve(places, lesson.best.curves @ lesson.best.w, width=1.6, ink=BEST, label="best fit")
    if frame.find(Solve) or frame.find(Update):
        yield Curve(places, _curves(problem, frame.start.w) @ frame.start.w, width=1.8, alpha=0.3, shows="before")
    if frame.states and not isinstance(frame.state, Solve):
        yield from _residuals(frame)
    yield Curve(places, _curves(problem, frame.now.w) @ frame.now.w, width=2.8, key="fit", label="fit", rank=-2)


def _residuals(frame: Frame[BasisRegression]) -> Iterator[Mark]:
    lesson, problem, picked = frame.program, frame.program.problem, frame.find(Pick)
    measuring, rows = isinstance(frame.state, Residuals | Pick), thinned(len(lesson.data))
    if picked:
        rows = problem.rows[np.ravel(picked.i)[thinned(np.size(picked.i))]]
    elif not (lesson.exact and measuring):  # held-out points score a fit, but never pull on it
        rows = rows[~problem.held[rows]]
    predict = partial(problem.predict, w=frame.now.w)
    key = "" if picked or lesson.exact else "residuals"
    width = 2.2 if measuring else 1.3
    return residual_marks(lesson.data.values, rows, predict, width=width, picked=bool(picked), key=key)


def _weight_reach(frame: Frame[BasisRegression]) -> float:
    """Room for the best weights, which grows by round jumps as the degree does. Dragging never alters it."""
    lesson, problem = frame.program, frame.program.problem
    best = problem.fit(problem.degree_of(frame.now.w)).w if lesson.exact else lesson.origin.best.w
    if _far_from_zero(problem):
        best = best[1:]
    largest = float(np.abs(best).max(initial=0))
    largest = largest if lesson.exact else min(largest, 12 * problem.y_spread)  # descent seldom gets further
    return round_up(max(largest, 1.5 * problem.y_spread), (1, 1.5, 2, 3, 5, 10))


def _terms(frame: Frame[BasisRegression], reach: float) -> Plot:
    lesson, problem, w, state = frame.program, frame.program.problem, frame.now.w, frame.state
    # Stroking these is most of a frame's work, and a few functions bend too gently to need every place.
    stride = next((stride for most, stride in ((4, 4), (_MOST_WIDE_TERMS, 2)) if len(lesson.best.w) <= most), 1)
    Phi, places, first = _curves(problem, w)[::stride], problem.places[::stride], int(_far_from_zero(problem))
    top = min(reach, 6 * problem.y_spread)  # huge terms leave the plot, so that their sum can still be seen
    top = top if first else max(top, abs(problem.raw.low[1]), abs(problem.raw.high[1]))
    factor, few = magnification(0.5 / top, 0.15, 0.45), len(w) <= _MOST_WIDE_TERMS
    terms = Phi * w
    alpha = 0.35 if isinstance(state, Expand) else 1.0
    marks: list[Mark] = [Legend(ink=_TERM_INKS[1], label="each wφ", hidden=len(w) < 2)]
    if lesson.exact:
        marks.append(Legend(shape="dashed", ink=CHANGE, label="new φ", hidden=not isinstance(state, Expand)))
    elif few:  # a descent starts with no weight on them, and they would not show
        marks.append(Legend(ink="edge", label=magnified("faint: φ", factor)))
        marks += [Curve(places, factor * Phi[:, j], width=1, ink=_term_ink(j), alpha=0.3) for j in range(1, len(w))]
    for j in range(first, len(w)):
        ink = _term_ink(j)
        width = 1.8 if few else 1
        marks.append(Curve(places, terms[:, j], width=width, ink=ink, alpha=alpha, key=f"term{j}", shows="terms"))
    label, note = ("sum without w₀", f"w₀ = {short(w[0])}") if first else ("sum", "")
    marks.append(Curve(places, terms[:, first:].sum(axis=1), width=2.8, alpha=alpha, key="sum", label=label, rank=-1))
    if len(w) <= _MOST_NAMED and not isinstance(state, Expand):
        marks += _term_names(places, Phi, w, first, top)
    if isinstance(state, Expand):
        Phi = problem.fit(state.degree).curves[::stride]
        new = Phi[:, 1:] if problem.kind == "gaussian" else Phi[:, -problem.per_degree :]
        marks += [Curve(places, factor * phi, width=2.2, dashed=True, ink=CHANGE) for phi in new.T]
        note = note if factor == 1 else magnified("new φ", factor)
    x_axis, y_axis = _x_axis(problem), spanning("", -top, top, 0.04)
    return Plot("terms", "Weighted basis functions", x=x_axis, y=y_axis, marks=marks, note=note, overlay=True)


def _term_names(places: Floats, Phi: Floats, w: Floats, first: int, top: float) -> Iterator[Mark]:
    """Each where its curve is tallest on the plot, so that it can be matched to its bar without colour."""
    for j in range(first, len(w)):
        term = w[j] * Phi[:, j]
        heights = np.where(np.abs(term) <= top, np.abs(Phi[:, j]).round(6), -1)  # rounded, so that ties hold still
        at = int(heights.argmax())
        if _LEAST_NAMED * top <= abs(term[at]) <= top:
            name = subscripted("w", j) + subscripted("φ", j)
            yield Marker((places[at], term[at]), size=4, text=name, rim=None, ink=_term_ink(j), key=f"name{j}")


def _weights(frame: Frame[BasisRegression], reach: float) -> Plot:
    lesson, w, state = frame.program, frame.now.w, frame.state
    size, places = len(lesson.best.w), np.arange(len(w))
    edges, tips, dot = bars(places, w), np.column_stack([places, w]), float(np.clip(90 / size, 3, 9))
    marks: list[Mark] = [Line(*sloping(0, 0), width=1, ink=MUTED)]
    marks += [Boxes(edges[j : j + 1], ink=_term_ink(j), key=f"bar{j}", shows="bars") for j in range(len(w))]
    if not lesson.exact:
        best = bars(places, lesson.best.w, 0.95)
        marks.append(Segments(best[:, [0, 3]], best[:, 2:], width=2, ink=BEST, label="best fit"))
    note = ""
    if isinstance(state, Gradient | Direction) and not lesson.code:
        step = -lesson.descent.rate_at(frame.start.t) * uphill(frame)
        factor = _step_magnification(frame, reach)
        marks += magnification_caption(factor, clear_of=(0, 0))
        for j, end in enumerate(w + factor * step):
            marks.append(Arrow(tips[j], (j, end), width=2, ink=CHANGE, key=f"step {j}", gives_away="next step"))
        note = magnified("−ηd" if isinstance(state, Direction) else "−ηg", factor)
    marks += [Marker(tips, size=dot, key="tips"), *(Handle(tip, _dragging(w, j)) for j, tip in enumerate(tips))]
    return Plot(
        "weights",
        "Weights",
        x=Axis("basis function", -0.7, size - 0.3, whole=True),
        y=spanning("", -reach, reach),
        marks=marks,
        note=note,
        small=True,
        overlay=True,
        hint="Drag the tip of a bar.",
    )


def _step_magnification(frame: Frame[BasisRegression], reach: float) -> float:
    best, rows = frame.program.best, frame.program.descent.objective.rows
    largest_function = float(np.sqrt(np.square(best.R).sum(axis=0).max() / rows))

    def share(step: Floats) -> float:
        return float(np.abs(step).max()) / (2 * reach)

    def scatter(w: Floats) -> float:
        return np.sqrt(frame.program.problem.error(w) / rows) * largest_function / reach

    def gradient(w: Floats) -> Floats:
        return 2 * best.R.T @ (best.R @ (w - best.w))

    return step_magnification(frame, gradient, share, scatter if frame.program.stochastic else None)


def _dragging(w: Floats, j: int) -> Callable[[float, float], Changes]:
    return lambda _, height: {"w": [*w[:j].tolist(), float(height), *w[j + 1 :].tolist()]}

"""The pictures of Bayes' rule: probabilities as areas, as bars, and as cases that can be counted."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.bayes_rule import Posterior, Product, Sum
from viz.canvas.marks.shapes import Boxes, Handle, Marker, Segments, Text, bars
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Changes, Mark, Plot
from viz.canvas.style import CHANGE, CLASS_INKS, MUTED, TEXT, class_ink
from viz.engine.frame import Frame
from viz.kit.data.probabilities import chance_text
from viz.kit.plots.series import Scene
from viz.kit.working.phrases import shortened
from viz.lessons.bayes_rule.model import BayesRule

_MOST_LABELLED = 6
_MOST_HANDLED = 12
_MOST_OUTLINED = 40
_NOTCH = 0.01  # dragging moves in steps that suit a pencil
_ACROSS, _UP = 50, 20
_CASES = _ACROSS * _UP
_CORNERS = np.column_stack(np.divmod(np.arange(_CASES), _UP)) * (1.0, -1.0)
_TILES = np.hstack([_CORNERS + np.array([0.1, -0.9]), _CORNERS + np.array([0.9, -0.1])])


def draw(frame: Frame[BayesRule]) -> Scene:
    return [_areas(frame), _beliefs(frame), _cases(frame)]


def _by_state(edges: Floats, key: str, alpha: float = 1.0) -> list[Mark]:
    """A box for each state, in its own colour."""
    inks = len(CLASS_INKS)
    return [
        Boxes(edges[x::inks], ink=class_ink(x), alpha=alpha, key=f"{key} {x}", shows=key)
        for x in range(min(len(edges), inks))
    ]


def _areas(frame: Frame[BayesRule]) -> Plot:
    lesson, prior, product = frame.program, frame.start.belief, frame.find(Product)
    likelihood, rights = lesson.likelihood, prior.cumsum()
    lefts, middles, zeros = rights - prior, rights - prior / 2, np.zeros_like(prior)
    marks = _by_state(np.column_stack([lefts, zeros, rights, zeros + 1]), "column", 0.24 if frame.states else 0.12)
    marks += _by_state(np.column_stack([lefts, zeros, rights, likelihood if product else zeros]), "area", 0.9)
    tops = np.column_stack([lefts, likelihood]), np.column_stack([rights, likelihood])
    marks.append(Segments(*tops, width=2.5 if product else 1.2, dashed=not product, ink=CHANGE, key="likelihood"))
    marks += _area_labels(frame, middles)
    grips, few = np.column_stack([middles, likelihood]), len(prior) <= _MOST_HANDLED
    marks.append(Marker(grips, size=11, ink=CHANGE, key="heights", label=f"chance of “{lesson.seen}”", hidden=not few))
    if few:
        marks += [Handle(at, partial(_heightened, lesson, x)) for x, at in enumerate(grips)]
    hint = "Drag a dot to change a likelihood." if few else ""
    if few and frame.start.t == 1:
        hint = "Drag a dot to change a likelihood, or a diamond to change the prior."
        grips = np.column_stack([rights, zeros])[:-1]
        marks.append(Marker(grips, size=11, shape="diamond", key="borders"))
        marks += [Handle(at, partial(_widened, lesson, x)) for x, at in enumerate(grips)]
    summed = frame.find(Sum)
    return Plot(
        "areas",
        "Probability as area",
        x=Axis("prior P(x)", -0.03, 1.03),
        y=Axis("likelihood P(z | x)", -0.05, 1.099),
        marks=marks,
        note=f"solid area = {chance_text(summed.evidence, 4)}" if summed else "",
        hint=hint,
    )


def _area_labels(frame: Frame[BayesRule], middles: Floats) -> Iterator[Mark]:
    """The name and the area of each state that is wide enough."""
    lesson, prior, product = frame.program, frame.start.belief, frame.find(Product)
    narrowest = 0.16 if len(prior) > 2 else 0
    for x in np.flatnonzero(prior >= narrowest).tolist():
        # Of two states, each keeps to its own end, where its labels fit however narrow it is.
        across, side = (middles[x], 0) if len(prior) != 2 or prior.min() > 0.2 else (x, 1 - 2 * x)
        name = shortened(lesson.states[x], 18 if len(prior) <= 2 else int(40 * prior[x]))
        yield Text((across, 1.012), name, towards=(side, 1), bold=True, ink=TEXT, key=f"name {x}")
        if product and prior[x]:  # a column of no width would have its 0 inside its neighbour
            height = lesson.likelihood[x]
            up, towards = (height / 2, (side, 0)) if height > 0.12 else (height + 0.03, (side, 1))
            area = chance_text(product.joint[x], 3 if len(prior) <= 4 else 2)
            yield Text((across + 0.03 * side, up), area, towards=towards, size=13, bold=True, plate=True, ink=TEXT)


def _notched(value: float, low: float = _NOTCH, high: float = 1.0) -> float:
    return round(min(max(round(value, 2), low), high), 12)


def _heightened(lesson: BayesRule, x: int, across: float, up: float) -> Changes:
    likelihood = lesson.likelihood.copy()
    likelihood[x] = _notched(up, 0)
    if likelihood @ lesson.prior < 1e-100:  # the observation must stay possible
        likelihood[x] = _NOTCH
    return {"likelihood": likelihood.tolist()}


def _widened(lesson: BayesRule, x: int, across: float, up: float) -> Changes:
    """Move the border between state x and the next."""
    prior = lesson.prior.tolist()
    both = prior[x] + prior[x + 1]
    least = min(_NOTCH, both / 2)
    prior[x] = _notched(across - sum(prior[:x]), least, both - least)
    prior[x + 1] = round(both - prior[x], 12) + 0.0
    return {"prior": prior}


def _beliefs(frame: Frame[BayesRule]) -> Plot:
    lesson, prior, product = frame.program, frame.start.belief, frame.find(Product)
    posterior, n = frame.find(Posterior), len(prior)
    heights, title = prior, "Prior P(x)"
    if product:
        heights, title = (posterior.belief, "Posterior P(x | z)") if posterior else (product.joint, "Joint P(x, z)")
    hollow = n <= _MOST_OUTLINED
    before = Boxes(
        bars(range(n), prior), hollow=hollow, ink=MUTED, alpha=0.9 if hollow else 0.25, key="prior", label="prior"
    )
    now = _by_state(bars(range(n), heights), "bar", 0.9 if frame.states else 0.35)
    marks = [*now, before] if hollow else [before, *now]  # a bar that has grown would hide its outline
    if n > _MOST_HANDLED:
        top = round_up(max(prior.max(), heights.max()))
        x_axis, y_axis = Axis("state", -1, n, names=tuple(map(str, range(1, n + 1)))), Axis("", 0, 1.05 * top)
    else:
        marks += _stack(frame, heights)
        x_axis, y_axis = Axis("", -0.6, n + 0.6, names=(*lesson.states, "sum")), Axis("", -0.05, 1.099)
    if n <= _MOST_LABELLED and frame.states:
        for x in range(n):
            marks.append(_height_label(x, heights[x], chance_text(heights[x], 3 if n <= 3 else 2)))
    note = f"observation {frame.start.t} of {lesson.limit:,}" if lesson.limit > 1 else ""
    return Plot("beliefs", title, x=x_axis, y=y_axis, marks=marks, note=note)


def _stack(frame: Frame[BayesRule], heights: Floats) -> list[Mark]:
    """The bars piled up. They wait behind themselves until they are added, and then slide across."""
    n, edges = len(heights), bars(range(len(heights)), heights)
    if frame.phase in ("start", "product"):
        return _by_state(edges, "pile", 0)
    edges = bars([n] * n, heights.cumsum())
    edges[:, 1] = edges[:, 3] - heights
    return [*_by_state(edges, "pile", 0.9), _height_label(n, heights.sum(), chance_text(heights.sum()))]


def _height_label(x: int, height: float, text: str) -> Text:
    return Text((x, height + 0.01), text, towards=(0, 1), bold=True, plate=True, ink=TEXT, key=f"height {x}")


def _cases(frame: Frame[BayesRule]) -> Plot:
    """Each state has its share of the tiles, and those in which z is seen stay solid."""
    lesson, prior, product = frame.program, frame.start.belief, frame.find(Product)
    ends = np.rint(prior.cumsum() * _CASES).astype(int).clip(0, _CASES)
    firsts = np.append(0, ends[:-1])
    solid = np.rint((ends - firsts) * lesson.likelihood).astype(int) if product else ends - firsts
    state = ends[:-1].searchsorted(np.arange(_CASES), side="right")
    seen, ink = np.arange(_CASES) < (firsts + solid)[state], state % len(CLASS_INKS)
    marks: list[Mark] = []
    for x, name in enumerate(lesson.states[: len(CLASS_INKS)]):
        count = f"{solid[x]:,} of {ends[x] - firsts[x]:,}" if product else f"{solid[x]:,}"
        label = f"{shortened(name, 10)}: {count}" if len(prior) <= 3 else ""
        tiles = partial(Boxes, oval=x % 2 == 0, ink=class_ink(x))
        marks += [
            tiles(_TILES[seen & (ink == x)], alpha=1 if product else 0.45, label=label),
            tiles(_TILES[~seen & (ink == x)], alpha=0.06 if frame.find(Posterior) else 0.2),
        ]
    return Plot(
        "cases",
        f"Of {_CASES:,} cases",
        x=Axis("", 0, _ACROSS, shown=False),
        y=Axis("", -_UP, 0, shown=False),
        marks=marks,
        note=f"about {solid.sum():,} give “{lesson.seen}”" if product else "",
        equal=True,
        small=True,
    )

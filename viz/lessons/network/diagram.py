"""The network's diagram: its weights and maps, what this step sends through it, and what a hand can do there."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from algorithms.arrays import Floats
from algorithms.network import Backward, Forward, Update
from viz.canvas.marks.network import ABOVE, BELOW, Grips, Headings, UnitAdders, UnitMaps, Wires, strength_of
from viz.canvas.marks.network_signals import Captions, Flow, Outlines, Spots, WireTags
from viz.canvas.paint.network_layout import MOST_DRAWN
from viz.canvas.plot import Axis, Changes, Legend, Mark, Plot
from viz.canvas.style import CHANGE, MODEL, MUTED, PAPER, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short, subscripted
from viz.engine.remembered import remembered
from viz.kit.classifier.plots import looks_of
from viz.kit.classifier.problem import Problem
from viz.kit.plots.data import column_axis
from viz.lessons.network.model import Network
from viz.lessons.network.settings import MOST_LAYERS
from viz.lessons.network.shape import Part
from viz.lessons.network.signals import signals_of, subject_of
from viz.lessons.network.steps import changed_part
from viz.lessons.network.working import capitalised

_BLANK = Axis("", 0, 1, shown=False)
_FEW_WEIGHTS = 9  # so few that each has its number
_MOST_TAGS = 6
_MOST_CAPTIONED = 8  # units of a layer; more never have the room
_MOST_GRIDS = 4


def diagram(frame: Frame[Network]) -> Plot:
    lesson, state = frame.program, frame.state
    shape, widths = lesson.shape, lesson.shape.widths
    busy = None
    if isinstance(state, Forward | Backward):
        busy = state.layer if isinstance(state, Forward) else state.layer + 1
    inks = [ink for ink, _ in looks_of(lesson)]
    output_inks = ((inks[0], inks[1]),) if lesson.problem.binary else tuple((PAPER, ink) for ink in inks[: widths[-1]])
    marks = [
        Wires(widths, shape.layers.split(frame.now.w)[0], busy, shows="weights"),
        UnitMaps(widths, partial(_responses, frame), output_inks, shows="units"),
        UnitAdders(widths, shows="add-unit"),
        Headings(widths, MOST_LAYERS, shows="buttons"),
        *_names(lesson),
        *_flows(frame),
        *_blame_rings(frame),
        *_singled_out(frame),
        *_readings(frame),
        _grips(frame),
    ]
    return Plot(
        "network",
        "Network",
        x=_BLANK,
        y=_BLANK,
        marks=marks,
        diagram=True,
        hint="Click a unit or a weight to follow it. Drag it up or down, or double-click to type.",
        on_click=lambda x, y: {"follow": None} if lesson.settings.follow else {},
    )


# Maps


def _corners(lesson: Network) -> tuple[Axis, Axis]:
    across, up = (column_axis(lesson.origin.problem.units, column) for column in lesson.problem.pair)
    return across, up


@remembered
def _grids(problem: Problem) -> dict[int, tuple[Any, Any]]:
    return {}


def _grid(lesson: Network, n: int) -> tuple[Any, Any]:
    """The inputs at each place of a map, and the same from −1 to 1."""
    grids, units = _grids(lesson.problem), lesson.problem.units
    if n not in grids:
        (across, up), shares = _corners(lesson), (np.arange(n) + 0.5) / n
        xs, ys = across.low + shares * (across.high - across.low), up.high - shares * (up.high - up.low)
        columns = lesson.problem.whole_rows(np.column_stack([np.tile(xs, n), np.repeat(ys, n)])).T
        largest = np.maximum(units.magnitude, 1e-300)[:MOST_DRAWN, None]
        if len(grids) >= _MOST_GRIDS:
            grids.clear()
        grids[n] = (
            columns.astype(np.float32, order="C"),
            (columns[:MOST_DRAWN] / largest).clip(-1, 1).astype(np.float32),
        )
    return grids[n]


def _responses(frame: Frame[Network], n: int) -> list[Any]:
    lesson = frame.program
    columns, inputs = _grid(lesson, n)
    _, *hidden, scores = lesson.shape.rough_layers(frame.now.w, columns)
    if lesson.settings.activation == "sigmoid":
        hidden = [2 * a - 1 for a in hidden]
    elif lesson.settings.activation == "relu":  # it has no top, so each map is scaled to its own
        hidden = [a / np.maximum(a.max(axis=1, keepdims=True), 1e-30) for a in hidden]
    outputs = np.tanh(scores / 2) if lesson.problem.binary else lesson.shape.output(scores.T).T
    return [inputs, *hidden, outputs]


# This step's signals


def _flows(frame: Frame[Network]) -> Iterator[Mark]:
    state, widths = frame.state, frame.program.shape.widths
    yield Legend(shape="arrow", label="values forward", hidden=not isinstance(state, Forward), fleeting=True)
    yield Legend(shape="arrow", ink=CHANGE, label="blame back", hidden=not isinstance(state, Backward), fleeting=True)
    carried = np.zeros(widths[:2])
    layer, signals = 1, signals_of(frame)
    if isinstance(state, Forward):
        layer = state.layer
        carried = signals.a[layer - 1][0][:, None] * signals.W[layer - 1]
    elif isinstance(state, Backward):
        layer = state.layer + 1
        carried = signals.W[layer - 1] * signals.delta[layer][0]
    back = isinstance(state, Backward)
    # It is there at every step, carrying nothing if need be, since only a mark that was there before can ease.
    yield Flow(widths, layer, carried, back, ink=CHANGE if back else MODEL, key="flow", shows="flow", fleeting=True)


def _wires_of(frame: Frame[Network], subject: Part) -> tuple[list[Part], str]:
    """The weights in the subject's working, and the ink of what they carry."""
    signals, widths, (layer, unit) = signals_of(frame), frame.program.shape.widths, subject[:2]
    blamed = layer in signals.delta
    ink = CHANGE if blamed else MODEL
    if len(subject) == 3:
        return [subject], ink
    if layer and not blamed:
        return [(layer, unit, source) for source in range(min(widths[layer - 1], MOST_DRAWN))], ink
    if layer == len(widths) - 1 or isinstance(frame.state, Update):
        return [], ink
    return [(layer + 1, later, unit) for later in range(widths[layer + 1])], ink


def _blame_rings(frame: Frame[Network]) -> Iterator[Mark]:
    """Round each unit that the blame has just reached, and heavier where there is more."""
    if isinstance(frame.state, Backward) and (most := np.abs(frame.state.delta[0]).max()):
        shares = np.abs(frame.state.delta[0]) / most
        blamed: dict[Part, float] = {(frame.state.layer, unit): share for unit, share in enumerate(shares.tolist())}
        yield Outlines(frame.program.shape.widths, blamed, ink=CHANGE, alpha=0.55, shows="blame", fleeting=True)


def _singled_out(frame: Frame[Network]) -> Iterator[Mark]:
    """The subject of the working, with its wires and their numbers. In a very small network, every number is shown."""
    shape, subject = frame.program.shape, subject_of(frame) or changed_part(frame)
    W, fleeting = shape.layers.split(frame.now.w)[0], frame.program.followed is None
    wires, ink = _wires_of(frame, subject) if subject else ([], MODEL)
    by_ink: defaultdict[str, dict[Part, float]] = defaultdict(dict)
    for wire in wires:
        weight = _weight(W, wire)
        sign_ink = ABOVE if weight >= 0 else BELOW  # the model's blue would read as a weight above 0
        strength = 1.0 if wire == subject else 0.3 + 0.7 * strength_of(np.array(weight)).item()
        by_ink[sign_ink if ink == MODEL else ink][wire] = strength
    if subject and len(subject) == 2:
        by_ink[ink][subject] = 1.0
    for own, parts in by_ink.items():
        yield Outlines(shape.widths, parts, ink=own, shows="followed", fleeting=fleeting)
    tagged = dict.fromkeys(wires if len(wires) <= _MOST_TAGS else (), TEXT if ink == MODEL else ink)
    few = shape.layers.is_weight.sum() <= _FEW_WEIGHTS
    if few:
        every = [(k, unit, source) for k, own in enumerate(W, 1) for source, unit in np.ndindex(own.shape)]
        tagged |= {wire: MUTED for wire in every if wire not in tagged}
        yield _biases(frame)
    texts = {wire: (_brief(_weight(W, wire)), own) for wire, own in tagged.items()}
    yield WireTags(shape.widths, texts, crossing=few, shows="numbers", fleeting=fleeting and not few)


def _biases(frame: Frame[Network]) -> Mark:
    shape = frame.program.shape
    biases = enumerate(shape.layers.split(frame.now.w)[1], 1)
    texts: dict[Part, str] = {(k, unit): f"b = {_brief(b)}" for k, own in biases for unit, b in enumerate(own)}
    return Captions(shape.widths, texts, [-1] * len(shape.widths), ink=MUTED, shows="numbers")


def _weight(W: list[Floats], wire: Part) -> float:
    layer, unit, source = wire
    return float(W[layer - 1][source, unit])


def _brief(value: float) -> str:
    """About six characters, however small it is."""
    if abs(value) >= 0.1:
        return short(value, 3)
    return short(value, 2 if abs(value) >= 0.001 else 1)


def _symbol(lesson: Network, layer: int, unit: int) -> str:
    if layer == 0:
        return subscripted("x", unit + 1)
    return "p" if layer == lesson.shape.last else "a"


def _names(lesson: Network) -> Iterator[Mark]:
    """Of the columns and the classes."""
    shape, columns = lesson.shape, lesson.data.columns[:MOST_DRAWN]
    if lesson.problem.units.standardised:  # the inputs are then no longer in a column's own unit, such as (cm)
        columns = tuple(re.sub(r" \([^()]*\)$", "", name) for name in columns)
    names: dict[Part, str] = {(0, unit): name for unit, name in enumerate(columns)}
    classes = lesson.problem.names[1:] if lesson.problem.binary else lesson.problem.names
    # "class +1" under an output would read as the network's verdict on the point.
    names |= {(shape.last, unit): f"is it {name}?" if len(name) < 4 else name for unit, name in enumerate(classes)}
    yield Captions(shape.widths, names, [0] * len(shape.widths), ink=MUTED)


def _readings(frame: Frame[Network]) -> Iterator[Mark]:
    lesson, signals = frame.program, signals_of(frame)
    shape = lesson.shape
    if not signals.a:
        return
    across, up = _corners(lesson)
    x, y = signals.a[0][0, list(lesson.problem.pair)]
    at = np.array([(x - across.low) / (across.high - across.low), (up.high - y) / (up.high - up.low)])
    yield Spots(shape.widths, at, ink=TEXT, shows="point", fleeting=True)
    first_lines = [1, *[0] * len(shape.hidden), 1]
    yield Captions(shape.widths, _texts(frame, signals.a), first_lines, shows="values", fleeting=True)
    blames = _texts(frame, signals.delta, "δ ")
    yield Captions(shape.widths, blames, [line + 1 for line in first_lines], ink=CHANGE, shows="blame", fleeting=True)


def _reading_name(lesson: Network, layer: int, unit: int) -> str:
    """Nothing, under a column whose name is that very symbol."""
    symbol = _symbol(lesson, layer, unit)
    return "" if layer == 0 and symbol == lesson.data.columns[unit] else f"{symbol} "


def _verb(frame: Frame[Network], layer: int) -> str:
    """After the update, the maps are of the new weights, but a point's numbers are still those that led to it."""
    return "was" if layer and isinstance(frame.state, Update) else "="


def _texts(frame: Frame[Network], signal: dict[int, Floats], symbol: str = "") -> dict[Part, str]:
    return {
        (layer, unit): f"{symbol or _reading_name(frame.program, layer, unit)}{_verb(frame, layer)} {_brief(value)}"
        for layer, values in signal.items()
        if values.shape[1] < _MOST_CAPTIONED
        for unit, value in enumerate(values[0].tolist())
    }


# By hand


def _grips(frame: Frame[Network]) -> Grips:
    lesson, shape, w = frame.program, frame.program.shape, frame.now.w

    def value(part: Part) -> float | None:
        return float(w[shape.layers.place(*part)]) if part[0] else None

    def set_value(part: Part, new: float) -> Changes:
        changed = w.copy()
        changed[shape.layers.place(*part)] = new
        return shape.in_data_units(changed)

    def describe(part: Part) -> str:
        (layer, unit), signals = part[:2], signals_of(frame)
        if len(part) == 3:
            return f"w = {short(value(part) or 0.0)}"
        name = capitalised(shape.name(part)) if layer else lesson.data.columns[unit]
        readings = [f"bias {_brief(value(part) or 0.0)}"] if layer else []
        for symbol, signal in ((_symbol(lesson, layer, unit), signals.a), ("δ", signals.delta)):
            if layer in signal:
                readings.append(f"{symbol} {_verb(frame, layer)} {_brief(signal[layer][0, unit])}")
        return f"{name}: {', '.join(readings)}" if readings else name

    return Grips(
        shape.widths,
        describe=describe,
        follow=lambda part: {"follow": [part[0], *(unit + 1 for unit in part[1:])]},
        value=value,
        set_value=set_value,
        set_hidden=lambda hidden: {"hidden": hidden},
    )

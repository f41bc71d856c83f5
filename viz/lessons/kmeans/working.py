"""The steps of k-means, for a pencil."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.clusters import plus_plus_chances, squared_distances
from algorithms.kmeans import Assign, Choose, Move
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted, vector
from viz.engine.remembered import remembered
from viz.kit.working import lines as study
from viz.kit.working.expressions import Sum, exact, num, total
from viz.kit.working.lines import (
    MOST_TABLE_ROWS,
    MOST_TERMS,
    Formula,
    Line,
    PointTable,
    Question,
    Remark,
    units_remarks,
)
from viz.lessons.kmeans.definition import KMeans

_MOST_CENTRES_SHOWN = 6
_SAMPLE = 2000  # rows in which to look for an interesting point


def working(frame: Frame[KMeans]) -> list[Line]:
    lines = units_remarks(frame)
    match frame.state:
        case Choose(rows, centres) if frame.program.settings["init"] == "kmeans++" and len(centres) > 1:
            return [*lines, *_chance(frame.program.X, int(rows[0]), centres[:-1])]
        case Choose(rows, centres):
            chosen = zip(rows[:_MOST_CENTRES_SHOWN], centres, strict=False)
            return [
                *lines,
                *(Remark(f"{_mu(j)} = point {i + 1:,} = {vector(at)}") for j, (i, at) in enumerate(chosen)),
            ]
        case Assign():
            return [*lines, *_distances(frame)]
        case Move():
            return [*lines, *_means(frame)]
    return [*lines, Formula(r"\text{inertia} = \sum_i \| x_i - \model{\mu}_{\text{cluster}(i)} \|^2")]


def _mu(centre: int) -> str:
    return subscripted("μ", centre + 1)


def _chance(X: Floats, row: int, earlier: Floats) -> list[Line]:
    lines: list[Line] = [
        Formula(r"P(x) = \frac{\change{D(x)^2}}{\sum_i D(x_i)^2}"),
        Remark("D is the distance to the nearest centre so far."),
    ]
    if len(X) > _SAMPLE:
        return lines
    squares = squared_distances(X, earlier).min(axis=0)
    return [
        *lines,
        Sum("P", num(squares[row], "change") / num(squares.sum()), plus_plus_chances(X, earlier)[row]),
    ]


@remembered
def telling_point(frame: Frame[KMeans]) -> int:
    """A point that these centres take from another cluster, or else one for which it is a fairly close call."""
    X, centres, previous = frame.program.X[:_SAMPLE], frame.now.centres, frame.now.previous
    squares = squared_distances(X, centres)
    ranked = np.sort(squares, axis=0)
    closeness = ranked[0] / (ranked[min(1, len(centres) - 1)] + 1e-300)
    if previous is not None:
        changes = squares.argmin(axis=0) != squared_distances(X, previous).argmin(axis=0)
        if changes.any():  # the clearest of them, so that the eye can tell
            return int(np.where(changes, closeness, 2).argmin())
    return int(np.abs(closeness - 0.6).argmin())


def _distances(frame: Frame[KMeans]) -> list[Line]:
    centres = frame.start.centres
    i = telling_point(frame)
    x, label = frame.program.X[i], int(frame.state.labels[i])
    squares = squared_distances(x[None], centres)[:, 0]
    lines: list[Line] = [
        Formula(r"\text{cluster}(x) = \mathrm{argmin}_j \, \| \change{x} - \model{\mu_j} \|^2"),
        Remark(f"For point {i + 1:,}, the squared distances are:"),
    ]
    for j in sorted(np.argsort(squares, kind="stable")[:_MOST_CENTRES_SHOWN]):
        if len(x) > MOST_TERMS:
            lines.append(Remark(f"to {_mu(j)}: {short(squares[j])}"))
            continue
        terms = total((num(own, "change") - num(place, "model")) ** 2 for own, place in zip(x, centres[j], strict=True))
        lines.append(Sum(f"to {_mu(j)}", terms, squares[j], remark="(nearest)" if j == label else ""))
    return lines


def _means(frame: Frame[KMeans]) -> list[Line]:
    lesson, labels, (centres, sizes) = frame.program, frame.states[0].labels, frame.state
    lines: list[Line] = [Formula(r"\model{\mu_j} = \frac{1}{n_j} \sum_{\text{cluster } j} \change{x}")]
    for j, size in enumerate(sizes[:_MOST_CENTRES_SHOWN]):
        if not size:
            lines.append(Remark(f"Cluster {j + 1} is empty, so {_mu(j)} stays."))
            continue
        for column in dict.fromkeys(lesson.pair):
            if size <= MOST_TERMS and len(labels) <= MOST_TABLE_ROWS:
                added = total(num(value, "change") for value in lesson.X[labels == j, column])
            else:
                added = num(centres[j, column] * size, "change")
            lines.append(
                Sum(
                    f"{_mu(j)}, {lesson.data.columns[column]}",
                    added / exact(size),
                    centres[j, column],
                    "model",
                )
            )
    return lines


def point_table(frame: Frame[KMeans]) -> PointTable:
    lesson, assigned = frame.program, frame.find(Assign)
    centres = frame.start.centres if assigned else frame.now.centres
    columns = {lesson.data.columns[column]: lesson.X[:, column] for column in lesson.pair}
    columns |= {f"d² to {_mu(j)}": squares for j, squares in enumerate(squared_distances(lesson.X, centres))}
    if not assigned:
        return PointTable(columns, frame.state.rows.tolist() if frame.states else ())
    changed = () if assigned.before is None else np.flatnonzero(assigned.labels != assigned.before).tolist()
    return PointTable({**columns, "cluster": assigned.labels + 1}, changed)


def question(frame: Frame[KMeans]) -> Question | None:
    lesson, centres, pair = frame.program, frame.now.centres, list(frame.program.pair)
    if isinstance(move := frame.upcoming, Move):
        j = int(np.hypot(*(move.centres - centres)[:, pair].T).argmax())
        (x0, y0), (x1, y1) = centres[j, pair], move.centres[j, pair]
        why = f"The mean of its {counted(move.sizes[j], 'point')} is {vector((x1, y1))}."
        return study.Point(f"Click where centre {j + 1} will land.", "clusters", (x0, y0), (x1, y1), why)
    if lesson.next_phase(frame) != "assign" or len(centres) < 2:
        return None
    i = telling_point(frame)
    squares = squared_distances(lesson.X[i][None], centres)[:, 0]
    shown = sorted(np.argsort(squares, kind="stable")[:_MOST_CENTRES_SHOWN].tolist())
    why = f"Its distances are {', '.join(f'{short(squares[j] ** 0.5, 3)} to centre {j + 1}' for j in shown)}."
    options = [str(j + 1) for j in shown]
    return study.Choose(
        f"Which centre will take point {i + 1:,}?", options, shown.index(squares.argmin()), why, i, ("regions",)
    )

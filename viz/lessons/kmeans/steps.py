"""The steps of k-means, in words and for a pencil."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.clusters import plus_plus_chances, squared_distances
from algorithms.kmeans import Assign, Choose, Move, Start
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted, vector
from viz.engine.remembered import remembered
from viz.kit.data.rounding import zero_below
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, added, exact, num, total
from viz.kit.working.lines import MOST_TABLE_ROWS, Fold, Formula, PointTable, Remark, Working, and_so_on, units_remarks
from viz.kit.working.phrases import in_units
from viz.kit.working.questions import ClickOnPlot, MultipleChoice, Question
from viz.kit.working.shortlists import largest
from viz.kit.working.sums import Sum
from viz.lessons.kmeans.model import KMeans

_MOST_CENTRES_SHOWN = 6
_MEANS_UNFOLDED = 3  # a projector has room to work no more
_SAMPLE = 2000  # rows in which to look for an interesting point


class Starting(StartStep[KMeans, Start]):
    def sentence(self) -> str:
        n, k = len(self.lesson.X), self.lesson.k
        if self.state.t:
            return f"Start from the {counted(k, 'centre')} given. Each will gather a cluster: the points nearest to it."
        aim = f"The aim is k = {counted(k, 'cluster')}: groups of nearby points, each round a centre."
        return f"Start with {counted(n, 'point')} and no centres. {aim}"

    def edit_sentence(self) -> str:
        before, k = self.frame.before, self.lesson.k
        if before is None or "centres" not in self.frame.changes or len(before.centres) == k:
            return super().edit_sentence()
        did = f"added centre {k}" if k > len(before.centres) else "removed a centre"
        if abs(k - len(before.centres)) > 1:
            did = "gave new centres"
        return f"You {did}, so k is now {k}. The run carries on from here."

    def working(self) -> Working:
        yield Formula(r"\text{WCSS} = \sum_i \| x_i - \model{\mu}_{\text{cluster}(i)} \|^2")
        yield Remark("x is a point, μ is its cluster's centre, and ‖x − μ‖ is the distance between them.")
        yield Remark("Square these and add them up for the within-cluster sum of squares, WCSS. Lower is better.")


class Choosing(Step[KMeans, Choose]):
    def sentence(self) -> str:
        rows, centres = self.state
        if len(rows) > 1:
            return f"Put {len(rows)} centres on different data points, chosen at random."
        how = "at random"
        if len(centres) > 1:
            how = "with a chance that grows with its squared distance from the nearest centre so far"
        return f"Put centre {len(centres)} on point {rows[0] + 1:,}, chosen {how}."

    def working(self) -> Working:
        X, (rows, centres) = self.lesson.X, self.state
        if self.lesson.settings.init == "random" or len(centres) == 1:
            places, shown = self.lesson.shown(centres), rows[:_MOST_CENTRES_SHOWN]
            for j, i in enumerate(shown):
                yield Remark(f"{_mu(j)} = point {i + 1:,} = {vector(places[j])}")
            yield from and_so_on(len(shown), len(rows), "centre")
            return
        yield Formula(r"P(x) = \frac{\change{D(x)^2}}{\sum_i D(x_i)^2}")
        yield Remark("P is a point's chance of being chosen, and D its distance to the nearest centre so far.")
        if len(X) <= _SAMPLE:
            squares, chances = squared_distances(X, centres[:-1]).min(axis=0), plus_plus_chances(X, centres[:-1])
            yield Sum("P", num(squares[rows[0]], "change") / num(squares.sum()), chances[rows[0]])


class Assigning(Step[KMeans, Assign]):
    def sentence(self) -> str:
        words = "Give each point to its nearest centre."
        if self.state.before is not None:
            changed = self.frame.measures["changed"]
            words += f" {counted(changed, 'point') if changed else 'No point'} changed cluster."
        return f"{words} {self.lesson.inertia_text(self.frame.measures)}"

    def working(self) -> Working:
        (i, squares, nearest), centres = self._example(), self.lesson.shown(self.frame.now.centres)
        x = self.lesson.shown(self.lesson.X[i])
        which = "" if len(nearest) == len(centres) else f" to the nearest {len(nearest)} centres"
        yield Formula(r"\text{cluster}(x) = \mathrm{argmin}_j \, \| \change{x} - \model{\mu_j} \|^2")
        yield Remark(f"For point {i + 1:,}, the squared distances{which} are:")
        for j in nearest:
            if len(x) > MOST_TERMS:
                yield Remark(f"to {_mu(j)}: {short(squares[j])}")
                continue
            gaps = (num(own, "change") - num(place, "model") for own, place in zip(x, centres[j], strict=True))
            remark = "(nearest)" if j == self.state.labels[i] else ""
            yield Sum(f"to {_mu(j)}", total(gap**2 for gap in gaps), squares[j], remark=remark)
        if np.count_nonzero(squares == squares.min()) > 1:
            yield Remark("A tie goes to the centre with the lowest number.")
        yield Remark("argmin means: choose the centre for which this is least.")

    def question(self) -> Question | None:
        if len(self.frame.now.centres) < 2:
            return None
        i, squares, nearest = self._example()
        least, next_least = (short(square**0.5, 3) for square in np.sort(squares)[:2])
        if least == next_least:  # too close a call to ask about
            return None
        distances = ", ".join(f"{short(squares[j] ** 0.5, 3)} to centre {j + 1}" for j in nearest)
        return MultipleChoice(
            f"Which centre will take point {i + 1:,}?",
            options=[str(j + 1) for j in nearest],
            answer=nearest.index(int(squares.argmin())),
            why=f"Its distances{in_units(self.lesson.units)} are {distances}.",
            row=i,
            hide="answer",
        )

    def _example(self) -> tuple[int, Floats, list[int]]:
        """A point, its squared distance to each centre, and the few centres that are nearest."""
        i = telling_point(self.frame)
        squares = _shown_squares(self.lesson, self.lesson.X[i][None], self.frame.now.centres)[:, 0]
        return i, squares, largest(-squares, _MOST_CENTRES_SHOWN)


class Moving(Step[KMeans, Move]):
    def sentence(self) -> str:
        words = "Move each centre to the mean of its points."
        empty = [str(number + 1) for number in np.flatnonzero(self.state.sizes == 0)]
        if len(empty) == 1:
            words += f" Cluster {empty[0]} is empty, so it keeps its centre."
        elif empty:
            words += f" Clusters {', '.join(empty)} are empty, so they keep their centres."
        return f"{words} {self.lesson.inertia_text(self.frame.measures)}"

    def working(self) -> Working:
        k = len(self.state.sizes)
        yield Formula(r"\model{\mu_j} = \frac{1}{n_j} \sum_{\text{cluster } j} \change{x}")
        yield from self._means(range(min(k, _MEANS_UNFOLDED)))
        yield from and_so_on(_MEANS_UNFOLDED, k, "cluster")
        if more := range(_MEANS_UNFOLDED, min(k, _MOST_CENTRES_SHOWN)):
            title = f"Clusters {more.start + 1} to {more.stop}" if len(more) > 1 else f"Cluster {more.stop}"
            yield Fold(title, list(self._means(more)))

    def _means(self, clusters: range) -> Working:
        lesson, labels = self.lesson, self.frame.latest(Assign).labels
        centres, sizes = lesson.shown(self.state.centres), self.state.sizes
        points = lesson.shown(lesson.X) if len(labels) <= MOST_TABLE_ROWS else None
        for j in clusters:
            if not (size := sizes[j]):
                yield Remark(f"Cluster {j + 1} is empty, so {_mu(j)} stays.")
                continue
            for column in dict.fromkeys(lesson.pair):
                mean = centres[j, column]
                own = points[labels == j, column] if points is not None else [mean * size]
                expression = added(own, "change", whole=mean * size) / exact(size)
                yield Sum(f"{_mu(j)} for {lesson.data.columns[column]}", expression, mean, "model")

    def question(self) -> Question | None:
        lesson = self.lesson
        old, new = (lesson.shown(centres)[:, lesson.pair] for centres in (self.frame.now.centres, self.state.centres))
        j = int(np.hypot(*(new - old).T).argmax())
        if np.array_equal(old[j], new[j]):
            return None
        why = f"The mean of its {counted(self.state.sizes[j], 'point')} is {vector(new[j])}{in_units(lesson.units)}."
        return ClickOnPlot(f"Click where centre {j + 1} will land.", "clusters", tuple(old[j]), tuple(new[j]), why)


def _shown_squares(lesson: KMeans, points: Floats, centres: Floats) -> Floats:
    """Squared distances, with 0 where only rounding parts a point from a centre."""
    rounding = lesson.units.rounding
    squares = squared_distances(points, centres)
    for own, centre in zip(squares, centres, strict=True):
        own[~zero_below(points - centre, rounding).any(axis=1)] = 0
    return squares


def _mu(centre: int) -> str:
    return subscripted("μ", centre + 1)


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
    return int(np.abs(closeness - 0.65).argmin())


def _point_table(frame: Frame[KMeans]) -> PointTable:
    lesson, assigned, chosen = frame.program, frame.find(Assign), frame.find(Choose)
    centres = frame.start.centres if assigned else frame.now.centres
    columns = {lesson.data.columns[column]: lesson.shown(lesson.X)[:, column] for column in lesson.pair}
    distances = {f"d² to {_mu(j)}": squares for j, squares in enumerate(_shown_squares(lesson, lesson.X, centres))}
    columns |= distances
    if not assigned:
        return PointTable(columns, chosen.rows.tolist() if chosen else (), answers=list(distances))
    changed = () if assigned.before is None else np.flatnonzero(assigned.labels != assigned.before).tolist()
    return PointTable({**columns, "cluster": assigned.labels + 1}, changed)


STEPS = Steps(Starting, [Choosing, Assigning, Moving], above=units_remarks, point_table=_point_table)

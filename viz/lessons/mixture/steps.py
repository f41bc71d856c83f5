"""The steps of expectation–maximisation, in words and for a pencil."""

import math

import numpy as np

from algorithms.arrays import Floats
from algorithms.mixture import Expect, Maximise, Start
from algorithms.mixtures import of_kind, whitening
from viz.engine.frame import Frame
from viz.engine.numbers import counted, percent, short, subscripted, vector
from viz.engine.remembered import remembered
from viz.kit.data.rounding import zero_below
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, Expression, added, call, exact, num, products, total
from viz.kit.working.lines import Fold, Formula, PointTable, Remark, Working, units_remarks
from viz.kit.working.phrases import change, in_units
from viz.kit.working.questions import ClickOnPlot, MultipleChoice, Question
from viz.kit.working.shortlists import largest
from viz.kit.working.sums import Sum
from viz.lessons.mixture.model import Mixture
from viz.lessons.mixture.problem import log_joint, responsibilities

_SAMPLE = 500  # rows in which to look for an interesting point
_MOST_SHOWN = 4  # components
_NEGLIGIBLE = 1e-9  # a share that is shown as 0
_UNCOUNTED = 1e-7  # a share that is left out of a point's working
_ROUNDING = 1e-5  # in a point's log density, under a collapsed component
_BEYOND_A_CALCULATOR = 220  # a logarithm: exp of it is about 10⁹⁶
_KIND_RULES = {
    "diagonal": "Diagonal: the variances are kept, and the covariances between columns are set to 0.",
    "spherical": "Spherical: every column is given the average of the variances, and there is no tilt.",
    "shared": "Shared: every component is given the average of their Σ, weighted by w.",
}


class Starting(StartStep[Mixture, Start]):
    def sentence(self) -> str:
        shape = "bell curve" if self.lesson.X.shape[1] == 1 else "bell-shaped hill"
        return (
            f"Start with a guess at {counted(self.lesson.k, 'component')}, each a Gaussian: a {shape}. "
            f"The aim is for them together to match the {counted(len(self.lesson.X), 'point')}."
        )

    def edit_sentence(self) -> str:
        before, now = self.frame.before, self.state
        if before is None or "data" in self.frame.changes or before.means.shape != now.means.shape:
            return super().edit_sentence()
        spread = self.lesson.units.spread
        moved = np.abs((now.means - before.means) / spread).max(axis=1) > 1e-9
        reshaped = not np.allclose(now.covariances, before.covariances, atol=0)
        did = f"moved mean {moved.argmax() + 1}" if moved.sum() == 1 and not reshaped else "changed the mixture"
        *_, earlier, reached = self.frame.history["log_likelihood"]
        return f"You {did}, and the log-likelihood {change(earlier, reached)}. The run carries on from here."

    def working(self) -> Working:
        model, alone = self.state, self.lesson.X.shape[1] == 1
        yield Formula(r"p(x) = \sum_j \model{w_j} \, N_j(x)")
        width = "variance σ²" if alone else "covariance Σ"
        yield Remark(f"Each component has a mean μ, a {width} and a weight w. N is its height at the point x.")
        for j in range(min(self.lesson.k, _MOST_SHOWN)):
            mean = self.lesson.shown(model.means[j])
            words = f"{_named('w', j)} = {short(model.weights[j])}"
            if alone:
                words += (
                    f",  {_named('μ', j)} = {short(mean[0])},  {_named('σ', j)}² = {short(model.covariances[j, 0, 0])}"
                )
            elif len(mean) <= MOST_TERMS:
                words += f",  {_named('μ', j)} = {vector(mean)}"
            yield Remark(words)
        yield Formula(r"\ln L = \sum_i \ln p(x_i)")
        yield Remark("The log-likelihood, ln L, says how well the mixture p fits all the points. Higher is better.")


class Expecting(Step[Mixture, Expect]):
    def sentence(self) -> str:
        i = telling_point(self.frame)
        j = int(self.state.r[i].argmax())
        return (
            "Share each point among the components, by how likely each is to have made it. "
            f"Component {j + 1} takes {percent(self.state.r[i, j])} of point {i + 1:,}."
        )

    def working(self) -> Working:
        i, model = telling_point(self.frame), self.frame.start
        x, r, log_p = self.lesson.shown(self.lesson.X[i]), self.state.r[i], self.state.log_density[i]
        logs = log_joint(self.lesson.X[i][None], model)[0]
        shown = [j for j in largest(logs, _MOST_SHOWN) if r[j] > _UNCOUNTED]
        yield Formula(r"\change{r_j} = \frac{\model{w_j} N_j}{p}, \quad p = \sum_j \model{w_j} N_j")
        place = short(x[0]) if len(x) == 1 else vector(x)
        where = f", at {place}" if len(x) <= 3 else ""
        yield Remark(f"Bayes' rule for point {i + 1:,}{where}:")
        if abs(log_p) > _BEYOND_A_CALCULATOR:
            yield Remark("The heights are beyond a calculator, so use logarithms: r = exp(ln(w N) − ln p).")
            yield from (Sum(_named("r", j), call("exp", num(logs[j]) - num(log_p)), r[j], "change") for j in shown)
            return
        joint, p = np.exp(logs), math.exp(log_p)
        heights = {j: joint[j] / model.weights[j] for j in shown}
        terms = [num(model.weights[j], "model") * num(height) for j, height in heights.items()]
        others = np.delete(joint, shown)
        lumped = others.sum() > _UNCOUNTED * p
        if lumped:
            terms.append(num(others.sum()))
        brief = len(x) == 1 and len(shown) <= 2  # or else the heights are folded away
        if brief:
            yield from self._heights(x, heights)
        yield Sum("p", total(terms), p)
        for j, term in zip(shown, terms, strict=False):
            yield Sum(_named("r", j), term / num(p), r[j], "change")
        if lumped:
            yield Remark(f"The last term of p is for the other {counted(len(others), 'component')}.")
        elif len(others):
            yield Remark("Any other component's height here is too small to count.")
        if not brief:
            yield Fold("Where the heights N come from", list(self._heights(x, heights)))

    def _heights(self, x: Floats, heights: dict[int, float]) -> Working:
        means, covariances = self.lesson.shown(self.frame.start.means), self.frame.start.covariances
        if len(x) == 1:
            yield Formula(
                r"N_j = \frac{\exp(-0.5 \, (x - \model{\mu_j})^2 / \model{\sigma_j^2})}{Z_j}, \quad "
                r"Z_j = \sqrt{2\pi \model{\sigma_j^2}}"
            )
            for j, height in heights.items():
                variance, gap = num(covariances[j, 0, 0], "model"), num(x[0]) - num(means[j, 0], "model")
                z = math.sqrt(math.tau * covariances[j, 0, 0])
                yield Sum(_named("Z", j), call("√", num(math.tau) * variance), z)
                yield Sum(_named("N", j), call("exp", exact(-0.5) * gap**2 / variance) / num(z), height)
            return
        yield Formula(r"N_j = \exp(-D_j^2 / 2) / Z_j")
        yield Remark("D is the point's distance from the mean, counted in that ellipse's standard deviations.")
        yield Formula(r"D_j^2 = (x - \model{\mu_j})^\top \model{\Sigma_j}^{-1} (x - \model{\mu_j})")
        yield Formula(r"Z_j = \sqrt{(2\pi)^d \, \det \model{\Sigma_j}}")
        whiten, log_dets = whitening(covariances)
        for j, height in heights.items():
            squared = float(np.square(whiten[j] @ (x - means[j])).sum())
            log_z = (log_dets[j] + len(x) * math.log(math.tau)) / 2
            if abs(log_z) < _BEYOND_A_CALCULATOR:
                if len(x) == 2 and j not in self.lesson.problem.collapsed(covariances):
                    yield from _in_two_columns(j, x - means[j], covariances[j], squared, math.exp(log_z))
                yield Sum(_named("N", j), call("exp", exact(-0.5) * num(squared)) / num(math.exp(log_z)), height)

    def question(self) -> Question | None:
        i = telling_point(self.frame)
        r = responsibilities(self.lesson.X[i][None], self.frame.now)[0]
        likeliest, shares = largest(r, _MOST_SHOWN), np.sort(r)
        if len(r) < 2 or shares[-1] - shares[-2] < 0.05:  # too close a call to ask about
            return None
        why = ", ".join(f"{percent(r[j])} to component {j + 1}" for j in likeliest)
        return MultipleChoice(
            f"Which component will take the largest share of point {i + 1:,}?",
            options=[str(j + 1) for j in likeliest],
            answer=likeliest.index(int(r.argmax())),
            why=f"It goes {why}. Each share follows that component's weight times its height there.",
            row=i,
        )


class Maximising(Step[Mixture, Maximise]):
    def sentence(self) -> str:
        before, after = float(self.frame.latest(Expect).log_density.sum()), self.frame.measures["log_likelihood"]
        thin = self._collapsed()
        if thin and 0 < before - after < _ROUNDING * len(self.lesson.X):
            before = after
        words = "Refit each component to its shares of the points."
        words += f" The log-likelihood {change(before, after)}{in_units(self.lesson.units)}."
        return (
            f"{words} Component {thin[0] + 1} has collapsed, and is held at the least width allowed." if thin else words
        )

    def working(self) -> Working:
        lesson, state, thin = self.lesson, self.state, self._collapsed()
        j = thin[0] if thin else self._example()
        r, size, n = self.frame.latest(Expect).r[:, j], state.sizes[j], len(lesson.X)
        if n <= MOST_TERMS:
            r = zero_below(r, _NEGLIGIBLE * min(size, 1))
        yield Formula(
            r"n_j = \sum_i \change{r_{ij}}, \quad \model{w_j} = \frac{n_j}{n}, \quad "
            r"\model{\mu_j} = \frac{1}{n_j} \sum_i \change{r_{ij}} \, x_i"
        )
        if n <= MOST_TERMS:
            yield Remark(f"For component {j + 1}:")
            yield Sum(_named("n", j), added(r, "change"), size)
        else:
            yield Remark(f"Component {j + 1}'s shares of the points add up to {_named('n', j)} = {short(size)}.")
        yield Sum(_named("w", j), num(size) / exact(n), state.weights[j], "model")
        mean = lesson.shown(state.means[j])
        for column in lesson.shown_columns:
            x = lesson.shown(lesson.X)[:, column] if n <= MOST_TERMS else lesson.X[:, column]
            weighted = products(r, x, ("change", ""), whole=mean[column] * size)
            yield Sum(self._in_column(_named("μ", j), column), weighted / num(size), mean[column], "model")
        yield from self._covariance(j, r)

    def _covariance(self, j: int, r: Floats) -> Working:
        lesson, state, columns = self.lesson, self.state, self.lesson.shown_columns
        alone, kind, first = lesson.X.shape[1] == 1, lesson.problem.kind, lesson.pair[0]
        if alone:
            yield Formula(r"\model{\sigma_j^2} = \frac{1}{n_j} \sum_i \change{r_{ij}} \, (x_i - \model{\mu_j})^2")
        else:
            yield Formula(
                r"\model{\Sigma_j} = \frac{1}{n_j} \sum_i \change{r_{ij}} \, "
                r"(x_i - \model{\mu_j})(x_i - \model{\mu_j})^\top"
            )
        name = f"{_named('σ', j)}²" if alone else _named("Σ", j)
        entries = [(column, column) for column in columns]
        if len(columns) == 2 and kind in ("full", "shared"):
            entries.append(lesson.pair)
        if j in lesson.problem.collapsed(state.covariances):
            yield Remark(f"That leaves it next to no width, so {name} is held at the least that is allowed.")
            return
        for a, b in entries:
            entry = self._in_column(name, a) if a == b else f"{name}, both"
            yield Sum(entry, self._scatter(j, r, a, b) / num(state.sizes[j]), state.own[j, a, b], "model")
        ruled, own = of_kind(state.own, state.weights, kind)[j, first, first], state.own[:, first, first]
        if kind == "shared" or (kind != "full" and not alone):
            yield Remark(_KIND_RULES[kind].replace("Σ", "σ²") if alone else _KIND_RULES[kind])
        if kind == "shared":
            yield Sum(self._in_column("σ²" if alone else "Σ", first), products(state.weights, own), ruled, "model")
        elif kind == "spherical" and not alone:
            yield Sum(f"{_named('σ', j)}²", added(state.own[j].diagonal()) / exact(len(state.own[j])), ruled, "model")

    def _scatter(self, j: int, r: Floats, a: int, b: int) -> Expression:
        X, mean = self.lesson.X, self.state.means[j]
        if len(X) > MOST_TERMS or a != b:
            return num(self.state.own[j, a, b] * self.state.sizes[j])
        gaps = (num(x) - num(mean[a], "model") for x in X[:, a])
        return total(num(share, "change") * gap**2 for share, gap in zip(r, gaps, strict=True))

    def _in_column(self, name: str, column: int) -> str:
        return name if self.lesson.X.shape[1] == 1 else f"{name} for {self.lesson.data.columns[column]}"

    def _collapsed(self) -> list[int]:
        """An empty component has no width either, but that is another fault."""
        return [j for j in self.lesson.problem.collapsed(self.state.covariances) if self.state.sizes[j] > 0.5]

    def _example(self) -> int:
        """The component whose mean moves the most, of those that have any share."""
        columns = self.lesson.shown_columns
        moves = np.square((self.state.means - self.frame.start.means) / self.lesson.units.spread)[:, columns]
        return int(np.where(self.state.sizes > 1e-100, moves.sum(axis=1), -1).argmax())

    def question(self) -> Question | None:
        lesson, j = self.lesson, self._example()
        old, new = (lesson.shown(means[j])[list(lesson.pair)] for means in (self.frame.now.means, self.state.means))
        if vector(old) == vector(new):
            return None
        prompt, why = f"Click where mean {j + 1} will land.", "The average of the points, weighted by its shares, is"
        if len(lesson.shown_columns) == 1:
            why += f" {short(new[0])}{in_units(lesson.units)}."
            return ClickOnPlot(prompt, "clusters", (old[0], 0.0), (new[0], 0.0), why, coordinates=("x",))
        return ClickOnPlot(prompt, "clusters", tuple(old), tuple(new), f"{why} {vector(new)}{in_units(lesson.units)}.")


def _in_two_columns(j: int, gap: Floats, covariance: Floats, squared: float, z: float) -> Working:
    """D² and Z, with the inverse and the determinant written out."""
    (a, b), (_, c) = ([num(entry, "model") for entry in row] for row in covariance)
    across, up, det = num(gap[0]), num(gap[1]), (z / math.tau) ** 2
    yield Remark(f"x − {_named('μ', j)} = {vector(gap)}")
    yield Sum(f"det {_named('Σ', j)}", a * c - b**2, det)
    yield Sum(f"{_named('D', j)}²", (c * across**2 - exact(2) * b * across * up + a * up**2) / num(det), squared)
    yield Sum(_named("Z", j), num(math.tau) * call("√", num(det)), z)


def _named(letter: str, component: int) -> str:
    return subscripted(letter, component + 1)


@remembered
def telling_point(frame: Frame[Mixture]) -> int:
    """One that the coming or present Expect shares out about two to one."""
    r = responsibilities(frame.program.X[:_SAMPLE], frame.now)
    return int(np.abs(r.max(axis=1) - 0.65).argmin())


def _point_table(frame: Frame[Mixture]) -> PointTable:
    lesson, expected = frame.program, frame.find(Expect)
    columns = {lesson.data.columns[column]: lesson.shown(lesson.X)[:, column] for column in lesson.pair}
    if expected is None:
        return PointTable(columns)
    columns |= {_named("r", j): zero_below(shares, _NEGLIGIBLE) for j, shares in enumerate(expected.r.T)}
    return PointTable(
        {**columns, "ln p": expected.log_density}, [telling_point(frame)] if frame.state is expected else ()
    )


STEPS = Steps(Starting, [Expecting, Maximising], above=units_remarks, point_table=_point_table)

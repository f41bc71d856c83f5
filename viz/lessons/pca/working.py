"""The steps of principal component analysis, for a pencil."""

from algorithms.arrays import Floats
from algorithms.directions import length, squarings
from algorithms.pca import Centre, Covariance, Deflate, Multiply, Normalise, Project, Retry
from viz.engine.frame import Frame
from viz.engine.numbers import short, vector
from viz.kit.data.covariance import subscript
from viz.kit.working.expressions import MOST_TERMS, call, exact, num, products, squares, total
from viz.kit.working.lines import Fold, Formula, Line, PointTable, Remark, units_remarks
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.pca.definition import PrincipalComponents
from viz.lessons.pca.sentences import percent

Step = Frame[PrincipalComponents]

_MOST_TABLE_COLUMNS = 6
_WHY = Fold(
    "Why multiplying works",
    (
        Formula(r"\model{v} = a_1 \best{e_1} + a_2 e_2 + \dots"),
        Formula(r"S^t \model{v} = a_1 \lambda_1^t \best{e_1} + a_2 \lambda_2^t e_2 + \dots"),
        Remark("S stretches each eigenvector e by its variance λ, so the part with the largest λ outgrows the rest."),
    ),
)


def working(frame: Step) -> list[Line]:
    phases = {
        Centre: _means, Covariance: _covariances, Multiply: _product, Normalise: _scaling,
        Retry: _lesser_axis, Project: _projection, Deflate: _deflation,
    }  # fmt: skip
    return [*units_remarks(frame), *phases.get(type(frame.state), _aim)(frame)]


def _shown(frame: Step) -> list[int]:
    return sorted(set(frame.program.pair))


def _aim(frame: Step) -> list[Line]:
    lines: list[Line] = [Formula(r"\text{variance} = \frac{1}{n} \sum_i (\model{v} \cdot (x_i - \bar{x}))^2")]
    if frame.program.d <= MOST_TERMS:
        lines.append(Remark(f"v = {vector(frame.now.v)}"))
    variance, best = frame.program.variance_along(frame.now), frame.program.best_variances[0]
    return [*lines, Remark(f"The variance along v is {short(variance)}. The most possible is {short(best)}.")]


def _means(frame: Step) -> list[Line]:
    X, mean = frame.program.X, frame.state.mean
    lines: list[Line] = [Formula(r"\change{\bar{x}} = \frac{1}{n} \sum_i x_i")]
    for j in _shown(frame):
        added = total(map(num, X[:, j])) if len(X) <= MOST_TERMS else num(mean[j] * len(X))
        lines.append(Sum(f"mean{subscript(j)}", added / exact(len(X)), mean[j], "change"))
    return lines


def _covariances(frame: Step) -> list[Line]:
    X, mean, S, shown = frame.program.X, frame.program.mean, frame.state.S, _shown(frame)
    lines: list[Line] = [Formula(r"\change{S_{jk}} = \frac{1}{n} \sum_i (x_{ij} - \bar{x}_j)(x_{ik} - \bar{x}_k)")]
    for j, k in ((j, k) for j in shown for k in shown if j <= k):
        added = products(X[:, j] - mean[j], X[:, k] - mean[k]) if len(X) <= MOST_TERMS else num(S[j, k] * len(X))
        lines.append(Sum(f"S{subscript(j, k)}", added / exact(len(X)), S[j, k], "change"))
    if 2 < len(S) <= MOST_TERMS:
        lines.append(Fold("Every row of S", [Remark(vector(row)) for row in S]))
    return lines


def _product(frame: Step) -> list[Line]:
    (u, tries), S, v = frame.state, frame.start.S, frame.start.v
    if times := squarings(tries):
        how = f"Squaring S {times} times gives p = {short(2.0**times, 5)}. It is scaled down to keep it in range."
        return [Formula(r"\change{u} \propto S^p \model{v}"), Remark(how), *_entries(frame, "u", u), _WHY]
    lines: list[Line] = [Formula(r"\change{u} = S \model{v}")]
    if len(v) > MOST_TERMS:
        return [*lines, *_entries(frame, "u", u), _WHY]
    sums = (Sum(f"u{subscript(j)}", products(S[j], v, ("", "model")), u[j], "change") for j in _shown(frame))
    return [*lines, *sums, *_entries(frame, "u", u) * (len(v) > 2), _WHY]


def _entries(frame: Step, name: str, values: Floats) -> list[Line]:
    if len(values) <= MOST_TERMS:
        return [Remark(f"{name} = {vector(values)}")]
    shown = ", ".join(f"{name}{subscript(j)} = {short(values[j])}" for j in _shown(frame))
    return [Remark(f"Of its {len(values)} entries, {shown}.")]


def _scaling(frame: Step) -> list[Line]:
    u, (v, variance) = frame.states[0].u, frame.state
    lines: list[Line] = [Formula(r"\model{v} = \change{u} \, / \, \| \change{u} \|")]
    if not (size := length(u)):
        return [*lines, Remark("u is 0, so v stays as it is.")]
    if len(v) <= MOST_TERMS:
        lines.append(Sum("‖u‖", call("√", squares(u, "change")), size))
    lines += [Sum(f"v{subscript(j)}", num(u[j], "change") / num(size), v[j], "model") for j in _shown(frame)]
    lines.append(Formula(r"\lambda = \model{v} \cdot S \model{v}"))
    if len(v) > MOST_TERMS:
        return [*lines, Remark(f"λ = {short(variance)}")]
    return [*lines, Sum("λ", products(v, frame.start.S @ v, ("model", "")), variance)]


def _lesser_axis(frame: Step) -> list[Line]:
    return [Formula(r"S v = \lambda v"), Remark("This holds along every component, so S cannot turn v off one.")]


def _projection(frame: Step) -> list[Line]:
    lesson, (v, _, variances) = frame.program, frame.state
    x = lesson.X[0] - lesson.mean
    lines: list[Line] = [Formula(r"z = \model{v} \cdot (x - \bar{x})")]
    if len(v) <= MOST_TERMS:
        lines.append(Sum("z of point 1", products(v, x, ("model", "")), v @ x))
    lines.append(Formula(r"\text{share} = \lambda \, / \, \text{total variance}"))
    return [*lines, Sum("share", num(variances[-1], "model") / num(lesson.total), variances[-1] / lesson.total)]


def _deflation(frame: Step) -> list[Line]:
    old, new, v, variance = frame.start.S, frame.state.S, frame.now.found[-1], frame.now.variances[-1]
    lines: list[Line] = [Formula(r"\change{S} \leftarrow S - \lambda \, \model{v} \model{v}^{\top}")]
    for j in _shown(frame):
        if new[j, j] < 1e-3 * old[j, j]:  # the subtraction would need more digits than v has settled to
            lines.append(Remark(f"S{subscript(j, j)} falls from {short(old[j, j])} to {short(new[j, j])}."))
            continue
        rest = num(old[j, j]) - num(variance) * num(v[j], "model") ** 2
        lines.append(Sum(f"S{subscript(j, j)}", rest, new[j, j], "change"))
    return [*lines, Remark(f"The variance left is {short(new.trace())}, the mean squared length of the residuals.")]


def point_table(frame: Step) -> PointTable:
    lesson, now = frame.program, frame.now
    centred = lesson.X - lesson.mean
    columns = {lesson.data.columns[j]: lesson.X[:, j] for j in lesson.pair}
    if frame.step:
        columns |= {f"{lesson.data.columns[j]} − mean": centred[:, j] for j in lesson.pair}
    if not now.t:
        return PointTable(columns)
    columns |= {f"z{subscript(j)}": centred @ axis for j, axis in enumerate(now.found[:_MOST_TABLE_COLUMNS])}
    residuals = centred - centred @ now.found.T @ now.found
    if not frame.find(Project):
        columns["z along v"] = centred @ now.v
        residuals -= columns["z along v"][:, None] * now.v
    return PointTable({**columns, "residual²": (residuals**2).sum(axis=1)}, [0] * isinstance(frame.state, Project))


def question(frame: Step) -> Question | None:
    lesson, (a, b) = frame.program, frame.program.pair
    if isinstance(frame.upcoming, Covariance) and a != b:
        value, names = frame.upcoming.S[a, b], lesson.data.columns
        answer = 2 if abs(value) <= 0.1 * lesson.units.spread[a] * lesson.units.spread[b] else int(value < 0)
        how = ("tends to rise", "tends to fall", "hardly changes")[answer]
        why = f"It is {short(value)}: as {names[a]} rises, {names[b]} {how}."
        prompt = f"What will the covariance of {names[a]} and {names[b]} be?"
        return MultipleChoice(prompt, ("Positive", "Negative", "Near 0"), answer, why)
    if isinstance(frame.upcoming, Project):
        share = frame.upcoming.variances[-1] / lesson.total
        options = ("Under 25%", "25 to 50%", "50 to 75%", "Over 75%")
        why = f"It holds {short(frame.upcoming.variances[-1])} of {short(lesson.total)}, which is {percent(share)}."
        return MultipleChoice(
            "What share of the variance will this component hold?", options, min(int(share * 4), 3), why
        )
    if lesson.next_phase(frame) != "multiply" or a == b:
        return None
    v, u = frame.now.v, frame.now.S @ frame.now.v
    turn = (v[a] * u[b] - v[b] * u[a]) / (length(u) or 1.0)
    if abs(turn) < 0.01:  # too slight to see
        return None
    why = f"In the plot, v is {vector(v[[a, b]], 3)} and Sv is {vector(u[[a, b]], 3)}: it leans to the wider spread."
    return MultipleChoice("Which way will multiplying by S turn v?", ("Anticlockwise", "Clockwise"), int(turn < 0), why)

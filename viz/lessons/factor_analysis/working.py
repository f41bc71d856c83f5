"""The steps of factor analysis, for a pencil. The sums follow one column, and the first factor."""

import math

import numpy as np

from algorithms.factor_analysis import Expect, Leap, Maximise
from algorithms.factors import LEAST_NOISE, likelihood_terms
from viz.engine.frame import Frame
from viz.engine.numbers import short, telling_apart, vector
from viz.kit.data.covariance import subscript
from viz.kit.working.expressions import MOST_TERMS, exact, num, products, squares, total
from viz.kit.working.lines import Fold, Formula, Line, PointTable, Remark
from viz.kit.working.phrases import change
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.factor_analysis.definition import FactorAnalysis

Step = Frame[FactorAnalysis]

_MOST_TABLE_COLUMNS = 8


def working(frame: Step) -> list[Line]:
    lesson = frame.program
    phases = {Expect: _expectation, Maximise: _maximisation, Leap: _leap}
    about = Remark(f"In standardised units, for column {lesson.column + 1}: {lesson.data.columns[lesson.column]}.")
    return [about, *phases.get(type(frame.state), _model)(frame), _likelihood(frame)]


def _model(frame: Step) -> list[Line]:
    j, (_, W, psi, _) = frame.program.column, frame.now
    lines: list[Line] = [
        Formula(r"x = \model{W} z + \text{noise}"),
        Formula(r"\model{\Sigma} = \model{W} \model{W}^{\top} + \Psi"),
        Remark("W holds the loadings, and the diagonal of Ψ each column's noise variance ψ."),
    ]
    if W.shape[1] <= MOST_TERMS:
        variance = squares(W[j], "model") + num(psi[j])
        lines.append(Sum(f"Σ{subscript(j, j)}", variance, W[j] @ W[j] + psi[j], "model", "(the data's is 1)"))
    return lines


def _expectation(frame: Step) -> list[Line]:
    lesson, (_, W, psi, _), (G, B, xz, zz) = frame.program, frame.start, frame.state
    j, few = lesson.column, lesson.d <= MOST_TERMS
    lines: list[Line] = [Formula(r"G = (I + \model{W}^{\top} \Psi^{-1} \model{W})^{-1}")]
    if lesson.k == 1 and few:
        precisions = (num(w, "model") ** 2 / num(noise) for w, noise in zip(W[:, 0], psi, strict=True))
        lines.append(Sum("G", exact(1) / total([exact(1), *precisions]), G[0, 0]))
    lines.append(Formula(r"\change{z} = B x, \quad B = G \, \model{W}^{\top} \Psi^{-1}"))
    if lesson.k <= MOST_TERMS:
        lines.append(Sum(f"B{subscript(0, j)}", products(G[0], W[j], ("", "model")) / num(psi[j]), B[0, j]))
    averages: list[Line] = [
        Formula(r"\change{\langle xz \rangle} = S B^{\top}, \quad \change{\langle zz \rangle} = G + B S B^{\top}")
    ]
    if few:
        x = lesson.standardised(0)
        averages.append(Sum(f"⟨xz⟩{subscript(j, 0)}", products(lesson.S[j], B[0]), xz[j, 0], "change"))
        averages.append(Sum("⟨zz⟩₁₁", num(G[0, 0]) + products(B[0], xz[:, 0]), zz[0, 0], "change"))
        averages.append(Sum("z₁ of point 1", products(B[0], x), B[0] @ x, "change"))
    return [*lines, Fold("The means ⟨ ⟩ that the M step needs", averages)]


def _maximisation(frame: Step) -> list[Line]:
    j, (_, _, xz, zz), (W, psi, _) = frame.program.column, frame.states[0], frame.state
    fit = Formula(r"\model{W} = \change{\langle xz \rangle} \; \change{\langle zz \rangle}^{-1}")
    rest = Formula(r"\psi_j = 1 - \model{W_j} \cdot \change{\langle xz \rangle_j}")
    if len(zz) > MOST_TERMS:
        return [fit, rest, Remark(f"ψ{subscript(j)} = {short(psi[j])}")]
    if len(zz) == 1:
        slope = num(xz[j, 0], "change") / num(zz[0, 0], "change")
    else:
        slope = products(xz[j], np.linalg.inv(zz)[:, 0].round(15), ("change", "change"))
    noise: Line = Sum(f"ψ{subscript(j)}", exact(1) - products(W[j], xz[j], ("model", "change")), psi[j])
    if psi[j] <= LEAST_NOISE:
        noise = Remark(f"ψ{subscript(j)} is held at its least, {short(LEAST_NOISE)}.")
    doubt = Remark("⟨ ⟩ is a mean over the points. ⟨zz⟩ includes G, the doubt about z, which flattens the line.")
    return [fit, Sum(f"W{subscript(j, 0)}", slope, W[j, 0], "model"), rest, noise, doubt]


def _leap(frame: Step) -> list[Line]:
    j = frame.program.column
    return [
        Formula(r"\model{W} = \Psi^{1/2} \, U \, (\Lambda - I)^{1/2}"),
        Remark("U and Λ are the top eigenvectors and eigenvalues of S, with each column scaled to noise 1."),
        Remark(f"ψ{subscript(j)} {change(frame.states[1].psi[j], frame.state.psi[j])}."),
    ]


def _likelihood(frame: Step) -> Fold:
    lesson = frame.program
    spread, misfit = likelihood_terms(lesson.S, frame.now.W, frame.now.psi)
    terms = exact(-0.5) * (exact(lesson.d) * num(math.log(math.tau)) + num(spread) + num(misfit))
    formula = r"L = -\frac{1}{2} ( d \ln 2\pi + \ln |\model{\Sigma}| + \mathrm{tr} \, \model{\Sigma}^{-1} \best{S} )"
    return Fold("The log-likelihood per point", (Formula(formula), Sum("L", terms, frame.measures["likelihood"])))


def point_table(frame: Step) -> PointTable:
    lesson, expected = frame.program, frame.find(Expect)
    X = lesson.standardised(slice(None))
    shown = sorted({*range(min(lesson.d, _MOST_TABLE_COLUMNS)), lesson.column})
    columns = {lesson.data.columns[j]: X[:, j] for j in shown}
    if expected:
        columns |= {f"factor z{subscript(f)}": X @ weights for f, weights in enumerate(expected.B)}
    return PointTable(columns, [0] * isinstance(frame.state, Expect))


def question(frame: Step) -> Question | None:
    lesson, (t, W, psi, _) = frame.program, frame.now
    if isinstance(frame.upcoming, Maximise):
        j = int(np.abs(frame.upcoming.psi - psi).argmax())
        was, now = telling_apart(psi[j], frame.upcoming.psi[j])
        if was == now:
            return None
        falls = bool(frame.upcoming.psi[j] < psi[j])
        why = f"The new fit leaves {'less' if falls else 'more'} of it unexplained: ψ goes from {was} to {now}."
        return MultipleChoice(
            f"Will the noise of {lesson.data.columns[j]} rise or fall?", ("Rise", "Fall"), int(falls), why
        )
    if frame.upcoming or lesson.k > 1 or not W.any():
        return None
    trust = np.abs(W[:, 0]) / psi
    shown = sorted(np.argsort(-trust)[:MOST_TERMS].tolist())
    if t % 4 != 1 or np.sort(trust)[-2] > 0.99 * trust.max():  # its answer seldom changes, so it is seldom asked
        return None
    why = f"A column's weight is its loading over its noise. In order, those are {vector(trust[shown], 3)}."
    options = [lesson.data.columns[j] for j in shown]
    return MultipleChoice("Which column will count most in inferring z?", options, shown.index(trust.argmax()), why)

"""The steps of factor analysis, in words and for a pencil. The sums follow one column, and the first factor."""

import math

import numpy as np

from algorithms.arrays import Floats
from algorithms.factor_analysis import PATIENCE, STILL, Expect, Leap, Maximise, Start
from algorithms.factors import LEAST_NOISE, inv, likelihood_terms, log_likelihood
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, telling_apart, vector
from viz.kit.data.rounding import zero_below
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, exact, num, products, squares, total
from viz.kit.working.lines import Fold, Formula, PointTable, Remark, Working
from viz.kit.working.phrases import change, subscript
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.shortlists import largest
from viz.kit.working.sums import Sum
from viz.lessons.factor_analysis.model import FactorAnalysis

_MOST_TABLE_COLUMNS = 8
_LEAST_NOISE_WORKED = 0.01  # below this, taking it from 1 would need too many digits

# With one factor the matrices are plain numbers, and school algebra will do.
_POSTERIOR = Formula(r"G = (I + \model{W}^{\top} \Psi^{-1} \model{W})^{-1}")
_POSTERIOR_OF_ONE = Formula(r"G = 1 / (1 + \model{W_1}^2 / \psi_1 + \model{W_2}^2 / \psi_2 + \dots)")
_ESTIMATE = Formula(r"\change{z} = B x, \quad B = G \, \model{W}^{\top} \Psi^{-1}")
_ESTIMATE_OF_ONE = Formula(r"\change{z} = B_1 x_1 + B_2 x_2 + \dots, \quad B_j = G \, \model{W_j} / \psi_j")


class Starting(StartStep[FactorAnalysis, Start]):
    def sentence(self) -> str:
        aim = f"explain how the {self.lesson.d} columns vary together by {counted(self.lesson.k, 'hidden factor')}"
        return f"Start from a guess. The aim is to {aim}, with each column's own noise on top."

    def edit_sentence(self) -> str:
        frame = self.frame
        if frame.before and frame.changes.get("loadings") and "data" not in frame.changes:
            return f"You moved the model by hand. {_likelihood_change(frame, frame.before)}"
        return super().edit_sentence()

    def working(self) -> Working:
        j, W, psi = self.lesson.column, _shown(self.state.W), self.state.psi
        yield Formula(r"x = \model{W} z + \text{noise}")
        hidden = _factors(self.lesson)
        yield Remark(f"x is a point, z its hidden {hidden}, and W the loadings: how strongly each column follows z.")
        yield Formula(r"\model{\Sigma} = \model{W} \model{W}^{\top} + \Psi")
        yield Remark("Σ is the covariance that this model predicts. Ψ holds each column's noise variance, ψ.")
        if self.lesson.k <= MOST_TERMS:
            variance = squares(W[j], "model") + num(psi[j])
            yield Sum(f"Σ{subscript(j, j)}", variance, W[j] @ W[j] + psi[j], "model", "(the data's is 1)")


class Expecting(Step[FactorAnalysis, Expect]):
    def sentence(self) -> str:
        hidden = _factors(self.lesson)
        return f"E step: estimate each point's hidden {hidden} from its columns. Noise makes a column count for less."

    def working(self) -> Working:
        lesson, W, psi = self.lesson, _shown(self.frame.start.W), self.frame.start.psi
        G = zero_below(self.state.G, STILL * self.state.G.diagonal().min())
        B, j = _shown(self.state.B), lesson.column
        yield _POSTERIOR_OF_ONE if lesson.k == 1 else _POSTERIOR
        if lesson.k == 1 and lesson.d <= MOST_TERMS:
            precisions = (num(w, "model") ** 2 / num(noise) for w, noise in zip(W[:, 0], psi, strict=True))
            yield Sum("G", exact(1) / total([exact(1), *precisions]), G[0, 0])
        yield Remark("G is the posterior variance: how uncertain z still is, once the point is seen.")
        yield _ESTIMATE_OF_ONE if lesson.k == 1 else _ESTIMATE
        if lesson.k <= MOST_TERMS:
            entry = subscript(j) if lesson.k == 1 else subscript(0, j)
            yield Sum(f"B{entry}", products(G[0], W[j], ("", "model")) / num(psi[j]), B[0, j])
        yield Remark("B is each column's weight in estimating z.")
        yield Fold("The means ⟨ ⟩ that the M step needs", list(self._means(G, B)))

    def _means(self, G: Floats, B: Floats) -> Working:
        lesson, j = self.lesson, self.lesson.column
        yield Formula(r"\change{\langle xz \rangle} = S B^{\top}, \quad \change{\langle zz \rangle} = G + B S B^{\top}")
        if lesson.d <= MOST_TERMS:
            x, xz, zz = lesson.standardised(0), _shown(self.state.xz), _shown(self.state.zz)
            yield Sum(f"⟨xz⟩{subscript(j, 0)}", products(_shown(lesson.S[j]), B[0]), xz[j, 0], "change")
            yield Sum("⟨zz⟩₁₁", num(G[0, 0]) + products(B[0], xz[:, 0]), zz[0, 0], "change")
            yield Sum("z₁ of point 1", products(B[0], x), float(_shown(B[0] @ x)), "change")

    def question(self) -> Question | None:
        t, W, psi, _ = self.frame.now
        if self.lesson.k > 1 or not W.any() or t % 4 != 1:  # its answer seldom changes, so it is seldom asked
            return None
        trust = np.abs(W[:, 0]) / psi
        if np.sort(trust)[-2] > 0.85 * trust.max():  # too close to tell by eye
            return None
        shown = largest(trust, MOST_TERMS)
        weights = vector(_shown(trust[shown]), 3)
        return MultipleChoice(
            "Which column will count most in estimating z?",
            options=[self.lesson.data.columns[j] for j in shown],
            answer=shown.index(int(trust.argmax())),
            why=f"A column's weight is its loading over its noise. In order, those are {weights}.",
        )


class Maximising(Step[FactorAnalysis, Maximise]):
    def sentence(self) -> str:
        how = f"fit each column to the {_factors(self.lesson)}, and call the rest noise"
        return f"M step: {how}. {_likelihood_change(self.frame, self.frame.start)}"

    def working(self) -> Working:
        j, expected, psi = self.lesson.column, self.frame.latest(Expect), self.state.psi
        xz, zz, W = _shown(expected.xz), expected.zz, _shown(self.state.W)
        yield Formula(r"\model{W} = \change{\langle xz \rangle} \; \change{\langle zz \rangle}^{-1}")
        rest = Formula(r"\psi_j = 1 - \model{W_j} \cdot \change{\langle xz \rangle_j}")
        if len(zz) > MOST_TERMS:
            yield rest
            yield Remark(f"ψ{subscript(j)} = {short(psi[j])}")
            return
        if len(zz) == 1:
            slope = num(xz[j, 0], "change") / num(zz[0, 0], "change")
        else:
            slope = products(xz[j], _shown(inv(zz)[:, 0]), ("change", "change"))
        entry = subscript(j) if len(zz) == 1 else subscript(j, 0)
        yield Sum(f"W{entry}", slope, W[j, 0], "model")
        yield rest
        if psi[j] <= LEAST_NOISE:
            yield Remark(f"ψ{subscript(j)} is held at its least, {short(LEAST_NOISE)}.")
        elif psi[j] < _LEAST_NOISE_WORKED:
            yield Remark(f"ψ{subscript(j)} {change(self.frame.start.psi[j], psi[j])}.")
        else:
            yield Sum(f"ψ{subscript(j)}", exact(1) - products(W[j], xz[j], ("model", "change")), psi[j])
        yield Remark("⟨xz⟩ is the mean of x × z over the points. ⟨zz⟩ is that of z × z, plus the posterior variance G.")

    def question(self) -> Question | None:
        old, new = self.frame.now.psi, self.state.psi
        j = int(np.abs(new - old).argmax())
        was, now = telling_apart(old[j], new[j])
        if was == now:
            return None
        falls = bool(new[j] < old[j])
        return MultipleChoice(
            f"Will the noise of {self.lesson.data.columns[j]} rise or fall?",
            options=("Rise", "Fall"),
            answer=int(falls),
            why=f"The new fit leaves {'less' if falls else 'more'} of it unexplained: ψ goes from {was} to {now}.",
        )


class Accelerating(Step[FactorAnalysis, Leap]):
    def sentence(self) -> str:
        maximised = self.frame.latest(Maximise)
        why = f"EM is past {PATIENCE} iterations" if maximised.tries > PATIENCE else "EM has stalled"
        how = "solve for the loadings, then the noise"
        return f"{why}, so {how}. {_likelihood_change(self.frame, maximised)}"

    def working(self) -> Working:
        j = self.lesson.column
        yield Remark("This short cut is not part of EM, and does the work of many of its iterations.")
        yield Remark("It finds the best W for the present noise, and then the best noise for that W.")
        yield Formula(r"\model{W} = \Psi^{1/2} \, U \, (\Lambda - I)^{1/2}")
        yield Remark("U and Λ are the top eigenvectors and eigenvalues of S, with each column scaled to noise 1.")
        yield Remark(f"ψ{subscript(j)} {change(self.frame.latest(Maximise).psi[j], self.state.psi[j])}.")


def _shown(values: Floats) -> Floats:
    """Standardised numbers, with 0 for those below the run's tolerance."""
    return zero_below(values, STILL)


def _factors(lesson: FactorAnalysis) -> str:
    return "factor" if lesson.k == 1 else "factors"


def _likelihood_change(frame: Frame[FactorAnalysis], earlier: Start | Maximise) -> str:
    before = log_likelihood(frame.program.S, earlier.W, earlier.psi)
    return f"The log-likelihood {change(before, frame.measures['likelihood'])} in standardised units."


def _followed_column(frame: Frame[FactorAnalysis]) -> Working:
    j = frame.program.column
    yield Remark(f"In standardised units, for column {j + 1}: {frame.program.data.columns[j]}.")


def _likelihood(frame: Frame[FactorAnalysis]) -> Working:
    lesson = frame.program
    spread, misfit = zero_below(np.array(likelihood_terms(lesson.S, frame.now.W, frame.now.psi)), STILL)
    terms = exact(-0.5) * (exact(lesson.d) * num(math.log(math.tau)) + num(spread) + num(misfit))
    formula = r"L = -\frac{1}{2} ( d \ln 2\pi + \ln |\model{\Sigma}| + \mathrm{tr} \, \model{\Sigma}^{-1} \best{S} )"
    yield Fold("The log-likelihood per point", (Formula(formula), Sum("L", terms, frame.measures["likelihood"])))


def _point_table(frame: Frame[FactorAnalysis]) -> PointTable:
    lesson, expected = frame.program, frame.find(Expect)
    X = lesson.standardised(slice(None))
    shown = sorted({*range(min(lesson.d, _MOST_TABLE_COLUMNS)), lesson.column})
    columns = {lesson.data.columns[j]: X[:, j] for j in shown}
    if expected:
        columns |= {f"factor z{subscript(f)}": _shown(X @ weights) for f, weights in enumerate(expected.B)}
    return PointTable(columns, lit=[0] if isinstance(frame.state, Expect) else [])


STEPS = Steps(
    Starting, [Expecting, Maximising, Accelerating], above=_followed_column, below=_likelihood, point_table=_point_table
)

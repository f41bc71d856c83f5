"""The steps of the Bayes filter, in words and for a pencil."""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Floats
from algorithms.bayes_filter import Move, Multiply, Normalise, Sense, Start
from algorithms.robot import HEADINGS, cell_beyond
from viz.engine.numbers import counted, short, telling_apart
from viz.kit.data.probabilities import chance_text, likeliest
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, Expression, added, exact, num, total
from viz.kit.working.lines import Fold, Formula, Remark, Working
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.bayes_filter.model import BayesFilter

_MOST_FOLDED = 24


class Starting(StartStep[BayesFilter, Start]):
    def sentence(self) -> str:
        lesson = self.lesson
        shape = f"a ring of {counted(lesson.columns, 'cell')}"
        if lesson.rows > 1:
            shape = f"a map of {lesson.columns} × {lesson.rows} cells that wraps round"
        knows = "and believes that it knows where it is" if self.state.belief.max() == 1 else "but not where it is"
        return f"The robot knows its world, {shape}, {knows}. {lesson.standing(self.state.belief, None)}"

    def working(self) -> Working:
        yield Remark(
            "The belief b(x) is the probability that the robot is in cell x. Over all the cells, it adds up to 1:"
        )
        yield Formula(r"\sum_x \model{b(x)} = 1")


class Sensing(Step[BayesFilter, Sense]):
    def sentence(self) -> str:
        (cells, kinds), cell, z = self.lesson.map, self.frame.now.cell, self.state.z
        said = f"The sensor reads “{kinds[z]}”"
        if cell is not None and cells.flat[cell] != z:
            said += ", which is wrong"
        hit, miss = chance_text(self.lesson.hit), chance_text(self.lesson.miss)
        fitting = counted(int((cells == z).sum()), f"{kinds[z]} cell")
        return f"{said}. That reading has a chance of {hit} in the {fitting}, and {miss} anywhere else."

    def working(self) -> Working:
        lesson, kinds = self.lesson, self.lesson.map.kinds
        yield Formula(r"\change{P(z \mid x)} = p \;\; \text{if cell } x \text{ is of kind } z")
        yield Remark(f"z is “{kinds[self.state.z]}”. The sensor is right with chance p = {short(lesson.hit, 12)}.")
        wrong = exact(1) - exact(lesson.hit)
        if len(kinds) == 2:
            yield Formula(r"\change{P(z \mid x)} = 1 - p \;\; \text{if not}")
            yield Sum("elsewhere", wrong, lesson.miss, "change")
        else:
            yield Formula(r"\change{P(z \mid x)} = \frac{1 - p}{\text{kinds} - 1} \;\; \text{if not}")
            yield Sum("elsewhere", wrong / exact(len(kinds) - 1), lesson.miss, "change")
        yield Remark("P(z | x) is the likelihood: the chance of that reading, if the robot is in cell x.")


class Multiplying(Step[BayesFilter, Multiply]):
    def sentence(self) -> str:
        left = chance_text(self.state.joint.sum())
        return f"Multiply each cell's belief by its likelihood. The products add up to {left}."

    def working(self) -> Working:
        likelihood, before = self.frame.latest(Sense).likelihood, self.frame.start.belief

        def product(x: int) -> Expression:
            return num(likelihood.flat[x], "change") * num(before.flat[x], "model")

        yield Formula(r"P(x, z) = \change{P(z \mid x)} \, \model{b(x)}")
        yield from _cell_sums(self.lesson, self.state.joint, product)
        yield Remark("P(x, z) is the chance of being in cell x and also reading z.")


class Normalising(Step[BayesFilter, Normalise]):
    def sentence(self) -> str:
        standing = self.lesson.standing(self.state.belief, self.frame.now.cell)
        return f"Divide by {chance_text(self.state.evidence)}, so that the belief adds up to 1. {standing}"

    def working(self) -> Working:
        joint, (evidence, belief) = self.frame.latest(Multiply).joint, self.state
        yield Formula(r"\model{b(x)} \leftarrow \frac{P(x, z)}{P(z)}, \quad P(z) = \sum_x P(x, z)")
        if joint.size <= MOST_TERMS:
            yield Sum("P(z)", added(joint.ravel()), evidence)
        else:
            (cells, kinds), z = self.lesson.map, self.frame.latest(Sense).z
            yield Remark(f"Add the {kinds[z]} cells to the rest:")
            yield Sum("P(z)", num(joint[cells == z].sum()) + num(joint[cells != z].sum()), evidence)
        yield from _cell_sums(self.lesson, belief, lambda x: num(joint.flat[x]) / num(evidence), ink="model")
        yield Remark("This is Bayes' rule, and P(z) is the marginal likelihood.")

    def question(self) -> Question:
        x = likeliest(self.frame.now.belief)[-1]
        old, new = self.frame.now.belief.flat[x], self.state.belief.flat[x]
        own, average = telling_apart(self.frame.latest(Sense).likelihood.flat[x], self.state.evidence)
        answer = 0 if new > old else 2
        return MultipleChoice(
            f"Cell {self.lesson.map.place(x)} had a belief of {chance_text(old)}. After normalising, it will be…",
            options=("higher", "the same", "lower"),
            answer=1 if abs(new - old) <= 1e-9 * old else answer,
            why=f"Its likelihood is {own}, and the average, weighted by belief, is {average}. "
            f"It ends at {chance_text(new)}.",
        )


class Moving(Step[BayesFilter, Move]):
    def sentence(self) -> str:
        lesson, heading = self.lesson, self.state.heading
        if heading == "still":
            return "The robot stays put, and knows it, so the belief stays as it is."
        down, _ = HEADINGS[heading]
        if (lesson.rows if down else lesson.columns) == 1 or lesson.motion[0] == 1:
            return f"The robot heads {heading}, but can get nowhere that way, so the belief stays as it is."
        blur = "blur it, since the wheels may slip" if lesson.motion.max() < 1 else "keep its shape: they never slip"
        return f"{self._journey()}. Shift the belief with the wheels, and {blur}."

    def _journey(self) -> str:
        heading, intended = self.state.heading, self.lesson.intended
        travel = self.lesson.robot.travel(self.frame.start.t)
        journey = f"The robot drives {heading}" if intended else f"The robot heads {heading} on wheels that often stick"
        if self.state.cell is None or travel == intended == 1:
            return journey
        how = "and" if travel == intended or not intended else "but slips and"
        return f"{journey}, {how} goes {counted(travel, 'cell') if travel else 'nowhere'}"

    def working(self) -> Working:
        motion, sensed, (heading, _, belief) = self.lesson.motion, self.frame.latest(Normalise).belief, self.state
        if heading == "still":
            yield Formula(r"\model{b(x)} \leftarrow \model{b(x)}")
            return

        def arriving(x: int) -> Expression:
            return total(
                num(motion[k], "change") * num(sensed.flat[cell_beyond(x, heading, -k, belief.shape)], "model")
                for k in np.flatnonzero(motion).tolist()
            )

        yield Formula(r"\model{b(x)} \leftarrow \sum_k \change{P(\text{move } k)} \, \model{b(x - k)}")
        yield Remark("x − k is the cell k behind x. Add up every way to arrive.")
        yield from _cell_sums(self.lesson, belief, arriving, ink="model", most=2)

    def question(self) -> Question | None:
        before, (heading, _, after) = self.frame.now.belief, self.state
        best, *tied = likeliest(after)
        if heading == "still" or tied or after.size == 1:
            return None
        near = {cell_beyond(likeliest(before)[0], heading, k, after.shape) for k in (-1, 0, 1, 2)}
        cells = sorted({*near, best})
        return MultipleChoice(
            f"The heading is “{heading}”. Which cell will be likeliest after the move?",
            options=[self.lesson.map.place(cell) for cell in cells],
            answer=cells.index(best),
            why=f"It gathers {chance_text(after.max())} of the belief. The peak was {chance_text(before.max())}.",
        )


def _cell_sums(
    lesson: BayesFilter, values: Floats, expression: Callable[[int], Expression], ink: str = "", most: int = 3
) -> Working:
    """Every cell of a tiny world; otherwise the likeliest, with more folded away."""

    def sums(cells: list[int]) -> list[Sum]:
        return [Sum(f"cell {lesson.map.place(x)}", expression(x), values.flat[x], ink) for x in sorted(cells)]

    ranked = np.argsort(-values.ravel().round(12), kind="stable")[:_MOST_FOLDED].tolist()
    if values.size <= MOST_TERMS:
        yield from sums(ranked)
        return
    title = "The other cells" if values.size <= _MOST_FOLDED else "The next likeliest cells"
    yield from sums(ranked[:most])
    yield Fold(title, sums(ranked[most:]))


STEPS = Steps(Starting, [Sensing, Multiplying, Normalising, Moving])

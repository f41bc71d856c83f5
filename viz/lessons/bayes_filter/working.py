"""The steps of the Bayes filter, for a pencil."""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Floats
from algorithms.bayes_filter import Move, Multiply, Normalise, Sense
from algorithms.robot import cell_beyond
from viz.engine.frame import Frame
from viz.engine.numbers import short, telling_apart
from viz.kit.data.probabilities import chance_text, likeliest
from viz.kit.working.expressions import MOST_TERMS, exact, num, total
from viz.kit.working.lines import Fold, Formula, Line, Remark
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.bayes_filter.definition import BayesFilter

_MOST_FOLDED = 24
_MULTIPLY = Formula(r"P(x, z) = \change{P(z \mid x)} \, \model{b(x)}")
_NORMALISE = Formula(r"\model{b(x)} \leftarrow \frac{P(x, z)}{P(z)}, \quad P(z) = \sum_x P(x, z)")
_MOVE = Formula(r"\model{b(x)} \leftarrow \sum_k \change{P(\text{move } k)} \, \model{b(x - k)}")


def working(frame: Frame[BayesFilter]) -> list[Line]:
    lesson, before = frame.program, frame.start.belief
    match frame.states:
        case [Sense(z)]:
            return _likelihoods(lesson, z)
        case [Sense(_, likelihood), Multiply(joint)]:

            def product(x: int, place: str) -> Sum:
                factors = num(likelihood.flat[x], "change") * num(before.flat[x], "model")
                return Sum(f"cell {place}", factors, joint.flat[x])

            return [_MULTIPLY, *_cells(lesson, joint, product)]
        case [Sense(z), Multiply(joint), Normalise(evidence, belief)]:

            def share(x: int, place: str) -> Sum:
                return Sum(f"cell {place}", num(joint.flat[x]) / num(evidence), belief.flat[x], "model")

            return [_NORMALISE, *_evidence(lesson, z, joint, evidence), *_cells(lesson, belief, share)]
        case [_, _, Normalise(_, sensed), Move(heading, _, belief)]:

            def arriving(x: int, place: str) -> Sum:
                terms = (
                    num(lesson.motion[k], "change")
                    * num(sensed.flat[cell_beyond(x, heading, -k, belief.shape)], "model")
                    for k in np.flatnonzero(lesson.motion).tolist()
                )
                return Sum(f"cell {place}", total(terms), belief.flat[x], "model")

            if heading == "still":
                return [Formula(r"\model{b(x)} \leftarrow \model{b(x)}")]
            return [_MOVE, Remark("x − k is the cell k behind x."), *_cells(lesson, belief, arriving, 2)]
    return [Remark("b(x) is the belief that the robot is in cell x."), Formula(r"\sum_x \model{b(x)} = 1")]


def _likelihoods(lesson: BayesFilter, z: int) -> list[Line]:
    wrong, kind = len(lesson.map.kinds) - 1, lesson.map.kinds[z]
    rest = exact(1) - exact(lesson.hit)
    return [
        Formula(r"\change{P(z \mid x)} = p \;\; \text{if cell } x \text{ is of kind } z"),
        Remark(f"z is “{kind}”, and p = {short(lesson.hit, 12)}."),
        Formula(r"\change{P(z \mid x)} = \frac{1 - p}{\text{kinds} - 1} \;\; \text{if not}"),
        Sum("elsewhere", rest / exact(wrong), lesson.miss, "change"),
    ]


def _evidence(lesson: BayesFilter, z: int, joint: Floats, evidence: float) -> list[Line]:
    if joint.size <= MOST_TERMS:
        return [Sum("P(z)", total(map(num, joint.flat)), evidence)]
    fits = lesson.map.cells == z
    return [
        Remark(f"Add the {lesson.map.kinds[z]} cells to the rest:"),
        Sum("P(z)", num(joint[fits].sum()) + num(joint[~fits].sum()), evidence),
    ]


def _cells(lesson: BayesFilter, values: Floats, line: Callable[[int, str], Sum], most: int = 3) -> list[Line]:
    """Every cell of a tiny world; otherwise the likeliest, with more folded away."""

    def lines(cells: list[int]) -> list[Line]:
        return [line(x, lesson.map.place(x)) for x in sorted(cells)]

    ranked = np.argsort(-values.ravel().round(12), kind="stable")[:_MOST_FOLDED].tolist()
    if values.size <= MOST_TERMS:
        return lines(ranked)
    title = "The other cells" if values.size <= _MOST_FOLDED else "The next likeliest cells"
    return [*lines(ranked[:most]), Fold(title, lines(ranked[most:]))]


def question(frame: Frame[BayesFilter]) -> Question | None:
    world, belief = frame.program.map, frame.now.belief
    match frame.upcoming:
        case Normalise(evidence, after):
            x = likeliest(belief)[-1]
            old, new, likelihood = belief.flat[x], after.flat[x], frame.states[0].likelihood.flat[x]
            answer = 1 if abs(new - old) <= 1e-9 * old else 0 if new > old else 2
            own, average = telling_apart(likelihood, evidence)
            why = f"Its likelihood is {own}, and the average, weighted by belief, is {average}."
            prompt = f"Cell {world.place(x)} had a belief of {chance_text(old)}. After normalising, it will be…"
            return MultipleChoice(
                prompt, ("higher", "the same", "lower"), answer, f"{why} It ends at {chance_text(new)}."
            )
        case Move(heading, _, after) if heading != "still" and len(best := likeliest(after)) == 1 < after.size:
            near = {cell_beyond(likeliest(belief)[0], heading, k, after.shape) for k in (-1, 0, 1, 2)}
            cells = sorted({*near, *best})
            prompt = f"The heading is “{heading}”. Which cell will be likeliest after the move?"
            why = f"It gathers {chance_text(after.max())} of the belief. The peak was {chance_text(belief.max())}."
            return MultipleChoice(prompt, [*map(world.place, cells)], cells.index(best[0]), why)
    return None

"""Each optimiser's arithmetic, for any number of weights."""

from collections.abc import Sequence

from algorithms.arrays import Floats
from algorithms.optimisers import ADAM_MEMORY, EPSILON, RMS_MEMORY, Direction, Memory
from viz.kit.descent.descent import Descent
from viz.kit.working.expressions import Expression, call, exact, num
from viz.kit.working.lines import Formula, Remark, Working
from viz.kit.working.sums import Sum

_ADAGRAD_SLOWS = Remark("s can only grow, so the same gradient makes a shorter step each time.")
_RMSPROP_ELSEWHERE = Remark(f"{RMS_MEMORY} is from Hinton's lectures. PyTorch calls it alpha, and its default is 0.99.")
_ADAM_ELSEWHERE = Remark("Adam's paper, and PyTorch's manual, write m for this v, and v for this s.")


def direction_working(
    descent: Descent, g: Floats, old: Memory, new: Direction, t: int, names: Sequence[str]
) -> Working:
    """Shows the weights that have names, which are the first ones."""
    optimiser, beta, (v, s) = descent.rule, descent.beta, new.memory

    def sums(letter: str, results: Floats, expressions: list[Expression], ink: str = "") -> Working:
        for j, name in enumerate(names):
            yield Sum(f"{letter} for {name}", expressions[j], results[j], ink)

    def mean_square(keep: float) -> Working:
        parts = [exact(keep) * num(old.s[j]) + exact(1 - keep) * num(g[j]) ** 2 for j in each]
        yield Formula(rf"s \leftarrow {keep} \, s + {1 - keep:.3g} \, g^2")
        yield from sums("s", s, parts)

    each = range(len(names))
    pushed = [exact(beta) * num(old.v[j]) + num(g[j]) for j in each]
    if optimiser == "momentum":
        yield Formula(r"\change{d} \leftarrow \beta \, d + g")
        yield from sums("d", new.d, pushed, "change")
    elif optimiser == "nesterov":
        ahead = [num(g[j]) + exact(beta) * num(v[j]) for j in each]
        yield Formula(r"v \leftarrow \beta \, v + g")
        yield from sums("v", v, pushed)
        yield Formula(r"\change{d} = g + \beta \, v")
        yield from sums("d", new.d, ahead, "change")
    elif optimiser in ("adagrad", "rmsprop"):
        scaled = [num(g[j]) / (call("√", num(s[j])) + EPSILON) for j in each]
        if optimiser == "adagrad":
            yield Formula(r"s \leftarrow s + g^2")
            yield from sums("s", s, [num(old.s[j]) + num(g[j]) ** 2 for j in each])
        else:
            yield from mean_square(RMS_MEMORY)
        yield Formula(r"\change{d} = \frac{g}{\sqrt{s} + \varepsilon}")
        yield from sums("d", new.d, scaled, "change")
        yield _ADAGRAD_SLOWS if optimiser == "adagrad" else _RMSPROP_ELSEWHERE
    else:
        means = [exact(beta) * num(old.v[j]) + exact(1 - beta) * num(g[j]) for j in each]
        first, second = (exact(1) - exact(keep) ** t for keep in (beta, ADAM_MEMORY))
        scaled = [num(v[j]) / first / (call("√", num(s[j]) / second) + EPSILON) for j in each]
        yield Formula(r"v \leftarrow \beta \, v + (1 - \beta) \, g")
        yield from sums("v", v, means)
        yield from mean_square(ADAM_MEMORY)
        yield Formula(rf"\change{{d}} = \frac{{v / (1 - \beta^t)}}{{\sqrt{{s / (1 - {ADAM_MEMORY}^t)}} + \varepsilon}}")
        yield from sums("d", new.d, scaled, "change")
        yield _ADAM_ELSEWHERE

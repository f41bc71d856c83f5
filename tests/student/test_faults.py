"""Mistakes in a student's code are named by file and line, in plain words."""

import pytest

from viz.engine.errors import InputError
from viz.runs.setups import timeline_of

DESCENT, GRADIENT, UPDATE = "gradient-descent", "yield Gradient(dm, dc)", "yield Update(m, c, eta)"
MOVE = "yield Move(centres, sizes)"


@pytest.mark.parametrize(
    ("lesson", "old", "new", "words"),
    [
        (DESCENT, GRADIENT, "yield Gradient(dm, dc", "Python cannot read this line"),
        (DESCENT, GRADIENT, f"  {GRADIENT}", "spaces that start it and the line above"),
        (DESCENT, GRADIENT, "yield Gradient(x * r, dc)", "(?<=: )dm has the wrong shape.*single number.*of 4 numbers"),
        ("moments", "(x - old).sum()", "x - old", "not an array of one number.*Is a sum missing"),
        (DESCENT, GRADIENT, "yield Gradient(-2xr, dc)", "put a star between"),
        (DESCENT, GRADIENT, "dm = -2 sum(x r)  # mine", r"Did you mean dm = -2 \* sum\(x \* r\)\?"),
        (DESCENT, GRADIENT, "dm = -2 x[0]r[0] if t else 0", r"mean dm = -2 \* x\[0\] \* r\[0\] if t else 0\?"),
        (DESCENT, GRADIENT, "dm = −2 × sum(r²) ÷ 4", r"mean dm = -2 \* sum\(r\*\*2\) / 4\?"),
        (DESCENT, GRADIENT, "dm = 2 r +", "cannot read this line: invalid syntax.$"),
        (DESCENT, GRADIENT, "dm = eta(m + c)", "bracket comes straight after a number"),
        ("inner-product", "exact(a[k]) * exact(b[k])", "a[k] x b[k]", r"mean term = a\[k\] \* b\[k\]\?"),
        (DESCENT, GRADIENT, "yield dm, dc", r"yielded a tuple.*Gradient\(dm, dc\)"),
        (DESCENT, GRADIENT, "yield Gradient", "the class Gradient itself"),
        (DESCENT, GRADIENT, "yield", "yielded None"),
        (DESCENT, GRADIENT, "yield Gradient(dm)", "It lacks 'dc'"),
        (DESCENT, GRADIENT, "yield Gradient('1', dc)", "real numbers, and it is text"),
        (DESCENT, GRADIENT, "yield Gradient(1j, dc)", "real numbers"),
        (DESCENT, GRADIENT, "yield Gradient(None, dc)", "it is None"),
        (DESCENT, GRADIENT, "yield Gradient(dm, dk)", "dk has no value"),
        ("perceptron", "eta * y[i] * X[i]", "eta * y[i] * x[i]", r"Capitals.*Did you mean X\?"),
        (DESCENT, GRADIENT, "yield Gradient(dm, mean(r))", r"write np\.mean\(\.\.\.\)\.$"),
        (DESCENT, GRADIENT, "yield Gradient(np.sqrt(-x[0] ** 2), dc)", "dm is NaN"),
        (DESCENT, GRADIENT, "yield Gradient(dm / 0, dc)", "dm is infinite"),
        (DESCENT, GRADIENT, "yield Gradient(1 / 0, dc)", "divides by zero"),
        (DESCENT, GRADIENT, "yield Gradient(x @ r[:2], dc)", "shapes of the arrays do not fit.*each row of A"),
        (DESCENT, GRADIENT, "yield Gradient(x.dot(r[:2]), dc)", "each row of A must be as long"),
        (DESCENT, GRADIENT, "yield Update(m, c, 1)", r"out of turn. After Residuals comes .*Gradient\(dm, dc\)"),
        (DESCENT, GRADIENT, "raise SystemExit(0)", r"called exit\(\)"),
        (DESCENT, GRADIENT, "raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        (DESCENT, GRADIENT, "next(iter([]))", "raised StopIteration"),
        (DESCENT, GRADIENT, "dm = (r^2).sum()", "not a power"),
        (DESCENT, GRADIENT, "dm = 1.5^2", "not a power"),
        (DESCENT, GRADIENT, "y -= 1", "would change the data"),
        (DESCENT, "yield Start(t, m, c)", "yield Start(1, m, c)", "t should be 2, not 1"),
        (DESCENT, "yield Start(t, m, c)", "yield Gradient(0, 0)", "First of all comes Start"),
        (DESCENT, "c, first=1, *, eta):", "c):", "must take the arguments x, y, m, c, first, eta"),
        ("perceptron", "w = w + eta", "w = X[i]; w += eta", "would change the data"),
        ("perceptron", "yield Pick(i)", "yield Pick(len(X))", "rows are numbered from 0"),
        ("perceptron", "yield Pick(i)", "yield Pick(-1)", "rows are numbered from 0"),
        ("perceptron", "yield Pick(i)", "yield Pick(0.5)", "whole numbers"),
        ("perceptron", "yield Update(w, b)", "yield Update(w[:, None], b)", r"shape \(2,\), not .*\(2, 1\)"),
        ("kmeans", "yield Assign(labels, before)", "yield Assign(labels + 1, before)", "numbered from 0 to 2"),
        ("kmeans", "yield Assign(labels, before)", "yield Assign(labels.astype(int) - 1, before)", "−1"),
        ("inner-product", "yield Add(k,", "yield Add(k + 1,", "k holds 2.*from 0 to 1"),
        ("kmeans", MOVE, "yield Move(centres[:2], sizes)", "centres has the wrong shape"),
        ("kmeans", MOVE, "yield Move([[1, 2], [3], [4, 5]], sizes)", "different lengths"),
    ],
)
def test_a_fault_names_its_line(edited, run_here, lesson, old, new, words):
    setup = edited(lesson, old, new)
    line = next(number for number, text in enumerate(setup.code.text.splitlines(), 1) if new in text + "\n"
                and (new != "yield" or text.strip() == new))  # fmt: skip
    with pytest.raises(InputError, match=rf"^mine\.py, line {line}: .*{words}"):
        run_here(setup)


@pytest.mark.parametrize(
    ("lesson", "swaps"),
    [
        (DESCENT, ("def gradient_descent", "def mine")),
        (DESCENT, (GRADIENT, "yield Gradient(0, np.float32(1))", "Residuals(r)", "Residuals(list(r))")),
        (DESCENT, (UPDATE, "pass")),
        (DESCENT, (GRADIENT, "yield from (Gradient(dm, dc) for _ in [1])")),
        ("perceptron", ("if y[i] * score <= 0:", "if True:")),
        ("kmeans", ("rows = choose(centres)", "rows = [len(centres)]")),
        ("kmeans", ("Assign(labels, before)", "Assign([int(label) for label in labels], before)")),
    ],
)
def test_other_ways_to_write_it_are_accepted(edited, run_here, lesson, swaps):
    run = run_here(edited(lesson, *swaps))
    assert len(run) > 3
    assert run[-1].then.status in ("limit", "converged")


def test_the_steps_before_a_fault_are_kept(edited):
    timeline = timeline_of(edited(DESCENT, GRADIENT, f"assert t < 4, 'too far'; {GRADIENT}"))
    for _ in range(2):
        with pytest.raises(InputError, match=r"line \d+: Too far"):
            timeline.finish()
        assert timeline.frame(9).iteration == 3
        assert timeline.frame(2).phase == "gradient"

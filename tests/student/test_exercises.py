"""Exercises tell right from wrong, point at the student's line, and name only the slips that were made."""

from dataclasses import replace

import pytest

from viz.engine.errors import InputError
from viz.runs.exercises import exercise_named, exercises, exercises_of
from viz.runs.setups import with_values
from viz.student.messages import CodeError
from viz.student.syntax import gap_lines

RIGHT = {  # in other words than the built-in code's
    "perceptron-update": ["w; w += X[i] * (y[i] * eta)", "b + y[i] * eta"],
    "batch-perceptron": ["-y[wrong] @ X[wrong]", "-sum(y[wrong])"],
    "gradient": ["sum(-2 * x * r)", "np.sum(-2 * r)"],
    "kmeans-move": ["X[labels == j].mean(axis=0)"],
    "sgd-gradient": ["-r * x[i] * 2", "-r * 2"],
    "mixture-means": ["sum(r)", "r.mean(axis=0)", "r[:, j] @ X / sizes[j]"],
    "multiply-and-add": ["a[k] * b[k]", "term + total"],
    "running-mean": ["x.sum() - len(x) * old", "samples[:n].mean()"],
    "posterior": ["prior * likelihood", "prior @ likelihood", "joint / sum(joint)"],
    "filter-move": ["shifted(belief, u, k) * p"],
    "covariance": ["X.mean(axis=0)", "(X - mean).T @ (X - mean) / n"],
    "score-a-fold": ["y[held] - predict(x[held], w)", "r @ r / len(r)"],
    "refit-the-lines": ["xz / zz", "1 - W * xz"],
    "gaussian-step": ["x.mean() - mu", "gap * eta + mu"],
}
LUCKY = {  # right on the first example alone
    "sgd-gradient": ["-2 * r * x[i % 4]", "-2 * r"],
    "mixture-means": ["sum(r)", "sizes / 5", "r[:, j] @ X / sizes[j]"],
    "multiply-and-add": ["[20, -3, 0][k]", "total + term"],
    "running-mean": ["(x - old).sum()", "min(old + pull / n, 2)"],
    "posterior": ["likelihood / 2", "joint.sum()", "joint / evidence"],
    "filter-move": ["shifted(belief, u, k) * motion[min(k, 2)]"],
    "covariance": ["X.sum(axis=0) / 60", "np.cov(X.T, bias=True)"],
    "score-a-fold": ["y[held] - predict(x[held], w)", "r @ r / 2"],
    "gaussian-step": ["r.mean()", "mu + 0.4 * gap"],
}


def checked(name, answers):
    """The verdict, and the text of the line that it points at."""
    exercise = exercises()[name]
    setup = with_values(exercise.setup(), {"limit": 40} if name == "sgd-gradient" else {})
    text = setup.code.text
    for answer in answers:
        text = text.replace("...  # your turn", answer, 1)
    try:
        found = exercise.check(replace(setup, code=replace(setup.code, text=text)))
        verdict, line = found.text, found.line
    except CodeError as error:
        verdict, line = error.reason, error.line
    return verdict, line and text.splitlines()[line - 1].strip()


@pytest.mark.parametrize("name", exercises())
def test_the_gap_is_found_in_the_lessons_code(name):
    exercise = exercises()[name]
    assert exercise in exercises_of(exercise.lesson)
    assert len(gap_lines(exercise.setup().code.text)) == len([1 for line in exercise.gap.splitlines() if "..." in line])
    verdict, line = checked(name, [])
    assert "gap for you to fill in" in verdict
    assert "..." in line


def test_an_answer_that_has_left_the_code_is_noticed():
    with pytest.raises(LookupError):
        exercises()["gradient"]._replace(answer="dm = 0\n").setup()


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_passes(name):
    assert checked(name, RIGHT[name])[0].startswith("Right.")


@pytest.mark.parametrize("name", LUCKY)
def test_a_lucky_answer_fails_the_trial(name):
    assert checked(name, LUCKY[name])[0].startswith("It was right on the first example, but not on this one.")


@pytest.mark.parametrize(
    ("name", "answers", "at_fault", "ending"),
    [
        ("gradient", ["-2 * x @ r", "2 * r.sum()"], 1, "dc has the right size, but the wrong sign."),
        ("gradient", ["-x @ r", "0"], 0, "dm is half of what it should be. Is a factor of 2 missing?"),
        ("gradient", ["-2 * x @ r", "-2 * r.mean()"], 1, "divided by 4. Is it a mean, where a sum is needed?"),
        ("gradient", ["-2 * r.sum()", "-2 * x @ r"], 0, "dm and dc are swapped: each has the other's value."),
        ("gradient", ["-2 * x * r", "0"], 0, "Is the sum missing?"),
        ("gradient", ["-2 * x @ y", "0"], 0, "and the built-in code has 34.42."),
        ("perceptron-update", ["w + y[i] * X[i]", "b"], 0, "Is eta missing?"),
        ("batch-perceptron", ["-(y[wrong] * X[wrong].T).sum()", "0"], 0, "Is axis=0 missing?"),
        ("batch-perceptron", ["-(y[wrong] * X[wrong].T).sum(axis=0)", "0"], 0, "along the wrong axis?"),
        ("score-a-fold", ["y - predict(x, w)", "np.mean(r**2)"], 0, "more of the points than it should?"),
        ("kmeans-move", ["X[labels == j].mean()"], 0, "Is axis=0 missing?"),
        ("kmeans-move", ["X[labels == j].mean(axis=1)"], 0, "axis=1 a number for each row."),
        ("kmeans-move", ["X[labels == j].sum(axis=0)"], 0, "Is it a sum, where a mean is needed?"),
        ("refit-the-lines", ["-xz / zz", "1 - xz**2 / zz"], 0, "but the wrong sign."),
        ("posterior", ["prior * likelihood", "joint.sum", "joint / evidence"], 1, "add brackets: sum()."),
        ("posterior", ["prior * likelihood", "joint.sum()", "joint / joint.sum"], 2, "as in x.sum for x.sum()?"),
        ("mixture-means", ["sum(r)", "sizes / len(X)", "r[:, j] @ X / sizes"], 2, "the left has room for 1."),
        ("covariance", ["X.mean(axis=0)", "np.cov(X.T)"], 1, "Does it divide by n − 1, in place of n?"),
    ],
)
def test_a_slip_is_named_at_its_own_line(name, answers, at_fault, ending):
    verdict, line = checked(name, answers)
    assert verdict.endswith(ending)
    assert line.endswith(f"= {answers[at_fault]}")


def test_an_answer_that_suits_only_the_trial_fails_when_the_trial_is_on_screen():
    exercise = exercises()["multiply-and-add"]
    code = exercise.setup().code
    text = code.text.replace("term = ...", "term = [3, -12, -3.5][k]").replace("total = ...", "total += term")
    found = exercise.check(replace(exercise._trial(), code=replace(code, text=text)))
    assert found.text.startswith("It was right on the first example, but not on this one.")


def test_an_unknown_exercise_lists_the_real_ones():
    with pytest.raises(InputError, match=r"gradient \(in gradient-descent\)"):
        exercise_named("kmeans", "gradient")


@pytest.mark.parametrize(("db", "is_right"), [("-2 * sum(r)", True), ("0.0", False), ("2 * r.sum()", False)])
def test_a_gradient_that_standardising_makes_zero_is_marked_by_its_formula_and_not_its_rounding(db, is_right):
    exercise = exercises()["vector-gradient"]
    setup = exercise.setup()
    text = setup.code.text.replace("dw = ...", "dw = -2 * X.T @ r").replace("db = ...", f"db = {db}")
    found = exercise.check(replace(setup, code=replace(setup.code, text=text)))
    assert (found.position is None) == is_right, found.text


@pytest.mark.parametrize(
    ("name", "answers", "words", "blamed"),
    [
        ("score-a-fold", ["y[held] - predict(x[held], w)", "sum(r**2)"], "a sum, where a mean", "score ="),
        ("score-a-fold", ["y(held) - predict(x[held], w)", "0"], "write y[held]", "r ="),
        ("score-a-fold", ["y[held] - predict(x[held], w)", "r**2.mean()"], "(r**2).mean()", "score ="),
        ("score-a-fold", ["y[held] - predict(x[held])", "0"], "predict() missing", "r ="),
        ("mixture-means", ["r.sum()", "r.mean(axis=0)", "r[:, j] @ X / sizes[j]"], "Is axis=0 missing?", "sizes ="),
        ("vector-gradient", ["-2 * X.T * r", "-2 * r.sum()"], "dw has shape (2, 30)", "dw = -2"),
        ("vector-gradient", ["-2 * X @ r", "-2 * r.sum()"], "X has shape (30, 2), and r has", "dw = -2"),
        ("pass-the-blame", ["-delta.dot(W[k].T) #", "back * slope(a[k]) #"], "so check that too", "delta ="),
        ("pass-the-blame", ["delta.dot(W[k].T) #", "slope * back #"], "a function as if it were a number", "delta ="),
        ("filter-move", ["p * shifted(belief, k, u)"], "their order: shifted(belief, heading, k)", "moved +="),
        ("filter-move", ["p * shifted[belief, u, k]"], "takes round brackets", "moved +="),
        ("covariance", ["mean(X)", "0"], "write np.mean", "mean ="),
        ("covariance", ["X.mean(axis=0)", "mean(X.T @ X)"], "numpy's function is np.mean", "S ="),
        ("score-a-fold", ["y[held] - predict(x, w)", "0"], "y[held] has shape (2,), and predict(x, w) has", "r ="),
        ("logistic-gradient", ["((p - y) @ X).mean()", "(p - y).mean()"], "one number, where it needs 2", "dw ="),
        ("gaussian-step", ["r.mean()", "mu + eta x gap"], "Did you mean mu = mu + eta * gap, or", "mu ="),
        ("running-mean", ["(x - old).sum", "pull / n + old"], "Are its brackets missing", "pull ="),
        ("gradient", ["...-2 x", "0"], "Delete the three dots", "dm ="),
        ("posterior", ["prior * likelihood", "Sum(joint)", "joint / evidence"], "only for yield", "evidence ="),
        ("pass-the-blame", ["sum(w * delta) #", "back * slope(a[k]) #"], "so check that too", "delta ="),
        ("gradient", ["−2 * x @ r", "0"], "minus as a hyphen", "dm ="),
    ],
)
def test_a_beginners_slip_is_explained_at_its_own_line(name, answers, words, blamed):
    verdict, line = checked(name, answers)
    assert words in verdict and line.startswith(blamed), (verdict, line)

"""Finding terms in sentences, formulas and code."""

import numpy as np
import pytest
from PyQt6.QtCore import QRectF

from viz.canvas.paint.typeset import symbols_of
from viz.engine.dataset import Dataset
from viz.runs.guides import notation, terms
from viz.runs.guides.notation import terms_in_code, terms_in_formula
from viz.runs.guides.terms import Term, terms_in

MADE_UP = {
    **{name: Term([name], "") for name in ("a", "A", "e", "k", "m", "x", "mx", "x̄", "x₂", "σ²", "dE/dm", "P(x | z)")},
    "weight": Term(["wⱼ", "weight", "standard error"], ""),
    "eta": Term(["η"], "", value="eta"),
    "score": Term(["s"], ""),
    "width": Term(["s"], "", beside=["exp"]),
    "dot": Term(["·"], "", only="formula"),
    "at": Term(["@"], "", only="code"),
}


@pytest.fixture(autouse=True)
def made_up_lesson(monkeypatch):
    for module in (terms, notation):
        monkeypatch.setattr(module, "terms_of", lambda lesson: MADE_UP)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("A line is a guess, a 2-column one.", []),
        ("So a and m make a·x, the length of a.", ["a", "m", "a", "x", "a"]),
        ("A: k-means in run A, e.g. at 1e−5 steps/s", []),
        ("Weights and the standard\u00a0error", ["weight", "weight"]),
        ("2x, x₂ and x̄, but not max or it's", ["x", "x₂", "x̄"]),
        ("np.average(weights=2), but (weight=2)", ["weight"]),
        ("s is 3", ["score"]),
        ("s in exp", ["width"]),
    ],
)
def test_in_a_sentence(text, keys):
    assert [key for _, _, key in terms_in(text, "made-up")] == keys


def test_the_names_in_the_data_are_only_text():
    data = Dataset("mine", ("x", "size x (m)", "weight"), np.zeros((1, 3)), np.zeros(1, int), ("k",))
    text = "size x (m) and weight, in class k, against x"
    assert list(terms_in(text, "made-up", data)) == [(len(text) - 1, len(text), "x")]


@pytest.mark.parametrize(
    ("latex", "keys"),
    [
        (r"\model{m} \, x \cdot \bar{x}", ["m", "x", "dot", "x̄"]),
        (r"x^2 + x_2 + \sigma^2 + w_j", ["x", "x₂", "σ²", "weight"]),
        (r"\eta \, \frac{\mathrm{d}E}{\mathrm{d}m}", ["eta", "dE/dm"]),
        (r"\change{P(x \mid z)} \; \mathrm{max} \; \text{standard error}", ["P(x | z)", "weight"]),
        (r"\exp(s)", ["width"]),
    ],
)
def test_in_a_formula(latex, keys, qapp):
    symbols = symbols_of(latex, QRectF(0, 0, 100, 20))
    assert [key for _, _, key in terms_in_formula(symbols, "made-up")] == keys


def test_a_formulas_symbols_are_where_it_has_them(qapp):
    above, line, below, x, power = symbols_of(r"\frac{a}{b} x^2", QRectF(50, 0, 100, 100))
    assert above.box.bottom() <= line.box.top() < below.box.top()
    assert 50 <= line.box.left() < x.box.left() < power.box.left() < power.box.right() <= 150
    assert power.box.top() < x.box.top()


def test_in_code():
    line = "m = theta.x @ eta * x_old  # a weight"
    assert [key for _, _, key in terms_in_code(line, "made-up")] == ["m", "at", "eta"]
    assert [key for _, _, key in terms_in_code(line, "made-up", letters=False)] == ["at", "eta"]

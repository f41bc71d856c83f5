"""Stars and backticks in a card's words."""

import pytest

from viz.runs.guides.markup import dressed


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("The *learning rate*, *η*.", "The <learning rate>, <η>."),
        ("Write `2 * r * x`, or `a*b*c`.", "Write [2 * r * x], or [a*b*c]."),
        ("Try 2*x*y or (a)*b*c, then x * y * z.", "Try 2*x*y or (a)*b*c, then x * y * z."),
        ("A *term* and `{code}`, with * and ` alone.", "A <term> and [{code}], with * and ` alone."),
    ],
)
def test_only_a_pair_of_marks_is_taken_for_one(text, shown):
    assert dressed(text, "<{}>", "[{}]") == shown

"""Marks the helpers that carry an algorithm's idea, so that the code panel can open them."""

from collections.abc import Callable
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])


def worth_reading(helper: F) -> F:
    """Keep such a helper short and plain: students see its source. The function itself is unchanged."""
    vars(helper)["worth_reading"] = True
    return helper


def is_worth_reading(value: object) -> bool:
    return getattr(value, "worth_reading", False)

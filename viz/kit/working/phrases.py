"""Words that several lessons' sentences share."""

from collections.abc import Sequence

from viz.engine.numbers import subscripted, telling_apart
from viz.kit.data.scaling import Units


def change(before: float, after: float) -> str:
    """For example "falls from 3 to 2"."""
    old, new = telling_apart(before, after)
    if old == new:
        return f"stays at {new}"
    return f"{'falls' if after < before else 'rises'} from {old} to {new}"


def in_units(units: Units) -> str:
    """Follows a figure that depends on the columns' units."""
    return " in standardised units" if units.standardised else ""


def subscript(*places: int) -> str:
    """Places counted from 0, written from 1."""
    return subscripted("", ("," if max(places) > 8 else "").join(str(place + 1) for place in places))


def shortened(name: str, most: int) -> str:
    """The name of a state or a cell, in so many characters."""
    return name if len(name) <= most else f"{name[: most - 1]}…"


def and_joined(parts: Sequence[str]) -> str:
    """For example "a, b and c"."""
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} and {parts[-1]}"

"""Words that several lessons' sentences share."""

from viz.engine.numbers import telling_apart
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

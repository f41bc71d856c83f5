"""Numbers as people read them."""

import math
from collections.abc import Iterable

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def short(value: float, digits: int = 4) -> str:
    """So many significant digits, or all those of a whole part below ten million; and a true minus sign."""
    if not math.isfinite(value):
        return "too large" if math.isinf(value) else "undefined"
    text = f"{float(value) + 0.0:.{digits}g}"
    if "e" in text:
        mantissa, exponent = text.split("e")
        text = f"{value:.0f}" if 0 <= int(exponent) < 7 else f"{mantissa}×{power_of_ten(int(exponent))}"
    return text.replace("-", "−")


def power_of_ten(exponent: int) -> str:
    return superscripted("10", exponent)


def superscripted(name: str, power: int) -> str:
    return name + str(power).translate(_SUPERSCRIPTS)


def subscripted(name: str, index: int | str) -> str:
    return name + str(index).translate(_SUBSCRIPTS)


def vector(values: Iterable[float], digits: int = 4) -> str:
    return f"({', '.join([short(value, digits) for value in values])})"


def counted(count: float, noun: str, plural: str = "") -> str:
    """For example "1 point" and "2,000 points"."""
    return f"{count:,.0f} {noun if count == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    """To a tenth of one per cent, and never 100% or 0% unless it is so."""
    tenths = min(max(round(1000 * share), 1), 999) if 0 < share < 1 else round(1000 * share)
    return f"{tenths / 10:g}%"


def rounded(value: float, digits: int = 2) -> float:
    """The nearest number of so many significant digits."""
    return float(f"{value:.{digits}g}")


def rounded_down(value: float, digits: int = 3) -> float:
    """For an upper bound, which must not read as more than it is."""
    nearest = rounded(value, digits)
    if nearest <= value * (1 + 1e-12):
        return nearest
    return rounded(nearest - 10.0 ** (math.floor(math.log10(value)) + 1 - digits), digits)


def digits_to_resolve(size: float, detail: float, least: int = 4) -> int:
    """The significant digits with which terms of this size still add up to within `detail`."""
    return max(least, 1 + math.ceil(math.log10(size / detail))) if 0 < detail < size < math.inf else least


def telling_apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers, with enough digits to show that they differ, within reason."""
    for digits in range(4, 9):
        if (one := short(first, digits)) != (other := short(second, digits)):
            return one, other
    return short(first), short(second)

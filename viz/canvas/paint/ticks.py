"""Where an axis has its ticks, and what they say."""

import math
from typing import NamedTuple

from viz.canvas.plot import Axis
from viz.engine.numbers import power_of_ten, short


class Ticks(NamedTuple):
    values: list[float]
    labels: list[str]
    unit: str = ""  # how to read the labels, where they leave out a common factor or offset


def round_up(value: float, steps: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The next round number, for a positive value."""
    decade = 10.0 ** math.floor(math.log10(value))
    return next((decade * step for step in steps if decade * step >= value * (1 - 1e-12)), value)


def ticks(axis: Axis, low: float, high: float, most: int) -> Ticks:
    """On a log axis, `low` and `high` are powers of ten."""
    if not axis.shown:
        return Ticks([], [])
    if axis.names:
        every = math.ceil((high - low) / (2.5 * most))
        places = [place for place in range(0, len(axis.names), every) if low <= place <= high]
        return Ticks(list(places), [axis.names[place] for place in places])
    if axis.log and high - low > 0.8:
        every = math.ceil((high - low) / most)
        steps = (1, 2, 5) if 3 * (high - low) <= most + 1 or high - low < 1.5 else (1,)
        powers = range(max(math.floor(low / every) * every, -300), min(math.ceil(high), 300) + 1, every)
        values = [step * 10.0**power for power in powers for step in steps if low <= power + math.log10(step) <= high]
        return Ticks(values, [_count(value) if axis.whole and value >= 1 else _decade(value) for value in values])
    if axis.log:
        low, high = 10 ** min(low, 300), 10 ** min(high, 301)
    step = round_up(max((high - low) / most, 1 if axis.whole else 1e-300))
    values = [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    values = [value for value in values if value <= axis.top_tick + step / 1000]
    if axis.whole and high < 1e3 * step and not 1e3 < low < high < 3e3:  # the year 2010 is not 2.01k
        return Ticks(values, [_count(value) for value in values])
    return Ticks(values, *_brief(values, step))


def _count(value: float) -> str:
    if 1e6 <= abs(value) < 1e10:
        return f"{short(value / 1e6)}M"
    if 1e3 <= abs(value) < 1e6:
        return f"{short(value / 1e3)}k"
    return short(value)


def _decade(value: float) -> str:
    if 1e-3 <= value < 1e5:
        return short(value)
    digit, exponent = f"{value:.0e}".split("e")
    return ("" if digit == "1" else f"{digit}×") + power_of_ten(int(exponent))


def _brief(values: list[float], step: float) -> tuple[list[str], str]:
    """Labels of five digits at most."""
    if not values:
        return [], ""
    offset = 0.0
    if max(map(abs, values)) > 2e4 * step:
        coarse = 10 ** math.ceil(math.log10(step * 100))
        offset = round(values[0] / coarse) * coarse
    size = max(abs(value - offset) for value in values) or step
    exponent = 0 if step >= 1e-3 and size < 1e5 else 3 * math.floor(math.log10(size) / 3)
    # In words, because "x + 1000" would name another quantity: the axis shows x − 1000.
    sums = [f"×{power_of_ten(exponent)}"] if exponent else []
    if offset:
        amount = f"{abs(offset):,.15g}" if 1e-4 <= abs(offset) < 1e15 else short(abs(offset), 15)
        sums.append(f"{'add' if offset > 0 else 'subtract'} {amount}")
    unit = f"({', then '.join(sums)})" if sums else ""
    return [short(round((value - offset) / step) * step / 10.0**exponent, 6) for value in values], unit

"""The usual slips, each named only when it turns the right numbers into exactly the student's."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from viz.engine.numbers import short

_TOLERANCE = 1e-7
_NO_AXIS = "Without axis, {0} takes in every number at once. Is axis=0 missing?"


class Value(NamedTuple):
    """One number or array of a step."""

    mine: Any
    right: Any
    before: Any = None  # if the step changes something that is carried round the loop


class Sizes(NamedTuple):
    """What a number may have been multiplied or divided by."""

    counts: Collection[int] = ()  # of the terms that this iteration could have summed
    of_rows: Any = None  # a count for each row of the value, such as a cluster's size
    eta: float | None = None


@np.errstate(all="ignore")
def slip_in(name: str, step: Mapping[str, Value], sizes: Sizes) -> str:
    """What explains the wrong value of this name, in a step of these values; or nothing."""
    mine, right, before = step[name]
    if swap := _swap(name, step):
        return swap
    if before is not None:
        if _same(mine, before):
            return f"{name} has not changed at all."
        if found := _factors(mine - before, right - before, sizes):
            return _scaled(f"The change in {name}", found)
        if np.any(before) and _same(mine, right - before):
            return f"That is the change in {name} alone. Add it to the old {name}."
    found = _factors(mine, right, sizes._replace(eta=sizes.eta if "step" in name else None))
    return _scaled(name, found) if found else _rearranged(name, mine, right)


@np.errstate(all="ignore")
def slip_in_shape(mine: Any, right: Any) -> str:
    """What explains a value of the wrong shape; or nothing."""
    if not (mine.size and right.size):
        return ""
    if mine.ndim == 2 and _same(mine.T, right):
        return "Its rows and columns are swapped. Is a .T missing, or one too many?"
    if _same(mine.squeeze(), right.squeeze()):
        if right.ndim == 0:
            return "The number inside it is right. Is a sum missing? It makes one number of an array."
        return "The numbers themselves are right."
    if _includes(mine, right):
        return "The right numbers are among yours. Does your line use more of the points than it should?"
    for word, total in (("sum", np.sum), ("mean", np.mean)):
        if mine.ndim < right.ndim and _same(total(mine), total(right)):
            return f"Yours is the {word} of the right numbers. {_NO_AXIS.format(word)}"
        if any(_same(total(mine, axis), right) for axis in [None, *range(mine.ndim)]):
            return f"The {word} of your numbers is right. Is the {word} missing?"
        if mine.ndim == right.ndim and _same(total(mine), total(right)):
            return f"The {word} of all your numbers is right. Is it taken along the wrong axis?"
    return ""


def _same(mine: Any, right: Any) -> bool:
    """Zeros match whatever the slip, so they are no evidence of one."""
    size = np.abs(right).max(initial=0)
    if np.shape(mine) != np.shape(right) or not 0 < size < np.inf:
        return False
    return bool(np.abs(np.subtract(mine, right, dtype=float)).max() <= _TOLERANCE * size)


def _includes(mine: Any, right: Any) -> bool:
    """Whether the right list is the student's with some numbers left out."""
    if not (mine.ndim == right.ndim == 1 and len(mine) > len(right) > 1 and np.ptp(right.astype(float))):
        return False
    near, rest = _TOLERANCE * np.abs(right).max(), iter(mine.tolist())
    return all(any(abs(number - wanted) <= near for number in rest) for wanted in right.tolist())


class _Factor(NamedTuple):
    size: str  # such as "twice what it should be"
    question: str
    flipped: bool = False


def _factors(mine: Any, right: Any, sizes: Sizes) -> list[_Factor]:
    """There can be several, as when η is a half."""
    if _same(-mine, right):
        return [_Factor("", "", flipped=True)]
    return [
        _Factor(size, question, flipped=sign < 0)
        for factor, size, question in _candidates(right, sizes)
        for sign in (1, -1)
        if _same(mine, sign * factor * right)
    ]


def _candidates(right: Any, sizes: Sizes) -> Iterator[tuple[Any, str, str]]:
    yield 2, "twice what it should be", "is there a factor of 2 too many"
    yield 0.5, "half of what it should be", "is a factor of 2 missing"
    if (eta := sizes.eta) and eta != 1:
        yield 1 / eta, f"what it would be with η = 1, and η is {short(eta)}", "is eta missing"
        yield eta, f"η times what it should be, and η is {short(eta)}", "is eta used twice"
    for count in sorted(count for count in sizes.counts if count > 1):
        yield 1 / count, f"the right value divided by {count:,}", "is it a mean, where a sum is needed"
        yield count, f"{count:,} times what it should be", "is it a sum, where a mean is needed"
        if count > 2:
            size = f"{count:,}/{count - 1:,} of what it should be"
            yield count / (count - 1), size, "does it divide by n − 1, in place of n"
    if sizes.of_rows is not None and np.ndim(right) == 2 and len(sizes.of_rows) == len(right):
        counts = np.maximum(sizes.of_rows, 1)[:, None]
        yield counts, "too large, in each row, by its number of points", "is it a sum, where a mean is needed"


def _scaled(subject: str, found: list[_Factor]) -> str:
    first = found[0]
    if not first.size:
        return f"{subject} has the right size, but the wrong sign."
    questions = ", or ".join(factor.question for factor in found)
    sign = " has the wrong sign, and its size" if first.flipped else ""
    return f"{subject}{sign} is {first.size}. {questions[0].upper()}{questions[1:]}?"


def _swap(name: str, step: Mapping[str, Value]) -> str:
    own = step[name]
    for other_name, other in step.items():
        if other_name == name:
            continue
        if _same(own.mine, other.right) and _same(other.mine, own.right):
            return f"{name} and {other_name} are swapped: each has the other's value."
        if own.before is None or other.before is None:
            continue
        pairs = (own, other), (other, own)
        if all(_same(one.mine - one.before, two.right - two.before) for one, two in pairs):
            return f"The changes in {name} and {other_name} are swapped: each has the other's."
    return ""


def _rearranged(name: str, mine: Any, right: Any) -> str:
    if not np.ndim(right):
        return ""
    if np.isclose(right.sum(), 1) and (right >= 0).all() and (mine >= 0).all() and not np.isclose(mine.sum(), 1):
        return f"Your numbers add up to {short(mine.sum())}, and these must add up to 1."
    if _same(mine[..., ::-1], right):
        return f"The parts of {name} are swapped: they are right, but in reverse order."
    if mine.ndim == 2 and _same(mine.T, right):
        return f"The rows and columns of {name} are swapped. Is a .T missing, or one too many?"
    where = "Each row of {} repeats" if mine.ndim > 1 else "{} repeats"
    for word, total in (("sum", np.sum), ("mean", np.mean)):
        if _same(mine, np.broadcast_to(total(right, axis=-1, keepdims=True), right.shape)):
            return f"{where.format(name)} one number, the {word} of all that it should hold. {_NO_AXIS.format(word)}"
    if mine.size > 1 and not np.ptp(mine) and mine.any():
        return f"{name} is one number, where it needs {mine.size:,}. Has a sum or a mean merged them?"
    return ""

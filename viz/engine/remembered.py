"""A cache that lasts exactly as long as the thing it is about."""

from collections.abc import Callable
from functools import wraps
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

Subject = TypeVar("Subject")
Result = TypeVar("Result")


def remembered(work: Callable[[Subject], Result]) -> Callable[[Subject], Result]:
    """Do the work once for each data set, program or frame. The result must not refer to its subject."""
    done: WeakKeyDictionary[Subject, Result] = WeakKeyDictionary()

    @wraps(work)
    def once(subject: Subject) -> Result:
        if subject not in done:
            done[subject] = work(subject)
        return done[subject]

    return once


class LastResult(Generic[Result]):
    """For each subject, the result for the latest key alone. It must not refer to its subject."""

    def __init__(self) -> None:
        self._kept: WeakKeyDictionary[object, tuple[object, Result]] = WeakKeyDictionary()

    def of(
        self, subject: object, key: object, work: Callable[[], Result], suits: Callable[[Result], bool] = lambda _: True
    ) -> Result:
        kept = self._kept.get(subject)
        if kept is None or kept[0] != key or not suits(kept[1]):
            kept = self._kept[subject] = key, work()
        return kept[1]

"""A cache that lasts exactly as long as the thing it is about."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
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

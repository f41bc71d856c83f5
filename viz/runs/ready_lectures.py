"""The lectures that come with steplab: one for each group of lessons, and named after it."""

from resources import RESOURCES
from viz.files.demos import SUFFIX
from viz.lessons.registry import LESSONS

_NAMES = [entry.group.lower() for entry in LESSONS.values()]
READY_LECTURES = {name: RESOURCES / "lectures" / f"{name}{SUFFIX}" for name in _NAMES}

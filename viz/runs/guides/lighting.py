"""What a card or a term can light: a plot, some of its marks, a setting, a button or a panel.

A card can also hide marks, by the same names.
"""

from collections.abc import Sequence

from viz.canvas.marks.points import data_points
from viz.canvas.plot import Mark, Plot
from viz.engine.errors import InputError
from viz.kit.lesson import Lesson
from viz.runs.plots import is_plot
from viz.runs.sources import RECIPE_PARAMETERS

BUTTONS = ("step", "play", "end", "more", "compare", "predict")
PANELS = ("sentence", "working", "code", "points", "history")


def is_lit(mark: Mark, name: str) -> bool:
    return name in (mark.shows, mark.key, mark.label)


def with_hidden(plot: Plot, targets: Sequence[str]) -> Plot:
    """Each target is PLOT/MARK."""
    parts = (target.partition("/") for target in targets)
    names = [name for key, _, name in parts if is_plot(plot, key)]
    return plot.leaving_out(lambda mark: any(is_lit(mark, name) for name in names)) if names else plot


def check_hidden(target: str, plots: Sequence[Plot]) -> None:
    key, _, name = target.partition("/")
    if name not in (known := _mark_names(key, plots)):
        raise InputError(f"There is no mark {target} to hide. That plot has: {', '.join(known)}.")


def check_ring(number: int, plots: Sequence[Plot]) -> None:
    count = max((len(points.x) for plot in plots if (points := data_points(plot))), default=0)
    if number > count:
        raise InputError(f"There is no point {number:,} to ring. Its plots have {count:,} that can be ringed.")


def check_target(target: str, lesson: Lesson, plots: Sequence[Plot]) -> None:
    kind, _, name = target.partition("/")
    settings = [parameter.name for parameter in (*lesson.parameters, *RECIPE_PARAMETERS)]
    known: Sequence[str] | None = {"setting": settings, "button": BUTTONS, "panel": PANELS}.get(kind)
    if known is None:
        known = _mark_names(kind, plots)
        if not name:
            return
    if name not in known:
        raise InputError(f"There is no {target} to light. There are: {', '.join(known)}.")


def _mark_names(key: str, plots: Sequence[Plot]) -> list[str]:
    marks = [mark for plot in plots_named(key, plots) for mark in plot.marks]
    return sorted({each for mark in marks for each in (mark.shows, mark.key, mark.label) if each})


def plots_named(key: str, plots: Sequence[Plot]) -> list[Plot]:
    if found := [plot for plot in plots if is_plot(plot, key)]:
        return found
    raise InputError(f"There is no plot called {key}. There are: {', '.join(plot.key for plot in plots)}.")

"""From a list of frames, one for each run, to the plots that show them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from viz.canvas.marks.points import editable
from viz.canvas.plot import Plot
from viz.canvas.style import HELD_OUT, MODEL
from viz.engine.frame import Frame
from viz.kit.chore import chores_of
from viz.kit.plots.series import Scene, Series
from viz.lessons.registry import scene_of
from viz.runs.comparing import by_letter, overlaid, runs_named, side_by_side, steady_runs
from viz.runs.naming import with_rates
from viz.runs.over_time import Viewing, over_time

_MOST_LESSER = 4  # plots, beside the leading ones


def plots_of(
    frames: Sequence[Frame[Any]],
    names: Sequence[str] = (),
    viewing: Viewing | None = None,
    lead: str = "",
    only: Sequence[str] = (),
    wait: bool = True,
) -> list[Plot]:
    """The first run is the one that can be changed by hand. `names` are needed if there are several.

    `lead` is the key of the plot to make the largest, in place of the lesson's own choice. So is the first of `only`,
    which leaves the others out. Without `wait`, a plot shows only what its lesson's chores have done so far.
    """
    for chore in chores_of(frames) if wait else ():
        chore.finish()
    with np.errstate(all="ignore"):
        scenes = [_scene(frame) for frame in frames]
    plots, beside, runs = [], set[str](), runs_named(with_rates(names, frames) if len(frames) > 1 else ())
    alone = sum(isinstance(wanted, Plot) for wanted in scenes[0]) == 1
    has_diagram = any(isinstance(wanted, Plot) and wanted.diagram for wanted in scenes[0])
    for wanted in scenes[0]:
        if isinstance(wanted, Series):
            plots.append(over_time(_for_all(wanted, scenes), frames, runs, viewing or Viewing()))
            continue
        each = [p for scene in scenes for p in scene if isinstance(p, Plot) and p.key == wanted.key]
        if len(frames) == 1:
            plots.append(wanted)
        elif len(each) < len(frames) or (wanted.click_runs and len({plot.x for plot in each}) > 1):
            plots.append(_of_one_run(wanted, runs[0].letter))
        elif wanted.overlay and len({(plot.x.label, plot.y.label) for plot in each}) == 1:
            plots.append(overlaid([_in_one_ink(plot) for plot in each], runs, steady_runs(frames)))
        elif not (wanted.small and has_diagram):  # diagrams side by side leave no room for copies of a small plot
            apart = [side_by_side(each[run.place], run, alone) for run in by_letter(runs)]
            plots += apart
            beside |= {plot.key for plot in apart}
    # Plots side by side are what is being compared, so a shared one makes room for them.
    plots = [
        replace(plot, small=True) if beside and plot.overlay and plot.key not in beside else plot for plot in plots
    ]
    return picked(plots, only) or _uncrowded(_led(plots, lead), scenes[0], runs[0].letter)


def _for_all(series: Series, scenes: Sequence[Scene]) -> Series:
    """If any run holds points out, a sum over its points cannot be set against another's."""
    others = (other for scene in scenes for other in scene if isinstance(other, Series))
    return next((other for other in others if other.stands_for == series.column), series)


def _uncrowded(plots: list[Plot], own: Scene, letter: str) -> list[Plot]:
    """While there are too many to read, the last that has a copy for each run shows only the first run's."""
    for wanted in reversed([wanted for wanted in own if isinstance(wanted, Plot)]):
        copies = [plot.key for plot in plots if plot.shared_key == wanted.key and not plot.lead]
        if len(copies) > 1 and sum(not plot.lead for plot in plots) > _MOST_LESSER:
            alone = replace(_of_one_run(wanted, letter), lead=False)
            kept = [plot for plot in plots if plot.key == wanted.key or plot.key not in copies]
            plots = [alone if plot.key == wanted.key else plot for plot in kept]
    return plots


def _of_one_run(plot: Plot, letter: str) -> Plot:
    return replace(plot, title=f"{letter}: {plot.title}", brief=f"{letter}: {plot.brief or plot.title}")


def picked(plots: Sequence[Plot], keys: Sequence[str]) -> list[Plot]:
    """Those that have these keys. The first key's is the largest."""
    chosen = [plot for key in dict.fromkeys(keys) for plot in plots if is_plot(plot, key)]
    return _led(chosen, chosen[0].key) if chosen else []


def is_plot(plot: Plot, key: str) -> bool:
    """Or is one compared run's copy of it."""
    return key in (plot.key, plot.shared_key)


def _in_one_ink(plot: Plot) -> Plot:
    """Among compared runs a colour means a run, so a held-out curve is known only by its dashes."""
    if not any(mark.ink == HELD_OUT for mark in plot.marks):
        return plot
    marks = [replace(mark, ink=MODEL) if mark.ink == HELD_OUT else mark for mark in plot.marks]
    return replace(plot, marks=marks, legend=())


def _led(plots: Sequence[Plot], wanted: str) -> list[Plot]:
    """With one plot as the lead, or each run's copy of it."""
    main = [plot for plot in plots if not plot.small] or plots
    first = [*(plot for plot in plots if plot.key == wanted), *(plot for plot in main if plot.lead), *main][0]
    led = []
    for plot in plots:
        leads = plot.shared_key == first.shared_key
        led.append(replace(plot, lead=leads, small=plot.small and not leads) if leads or plot.lead else plot)
    return led


def _scene(frame: Frame[Any]) -> Scene:
    wanted = list(scene_of(frame.program.name)(frame))
    for place, plot in enumerate(wanted):
        if isinstance(plot, Plot) and editable(plot):
            adding = "Shift+click" if plot.on_double_click else "double-click"
            wanted[place] = replace(plot, hint=f"{plot.hint} Drag a point; {adding} adds one.".strip())
            break
    if not frame.program.code:
        return wanted
    return [plot.without("next step") if isinstance(plot, Plot) else plot for plot in wanted]

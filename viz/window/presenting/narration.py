"""What a presentation says about the step on screen."""

from viz.canvas.style import BEST, CHANGE, MUTED, TEXT
from viz.export.page import title_of
from viz.lessons.naming import run_names
from viz.lessons.study import Fold, Formula, Line, Remark, working_of
from viz.window.explanation import ENDINGS
from viz.window.lecture.binder import Binder
from viz.window.presenting.boards import Heading
from viz.window.presenting.clicker import place_of
from viz.window.worker import Snapshot

_ENDING_INKS = {"converged": BEST, "finished": BEST, "limit": MUTED}


def heading_of(shown: Snapshot, binder: Binder) -> Heading:
    demo, lead = binder.on_screen, max(shown.frames, key=lambda frame: frame.position)
    place = "Start" if not lead.step else f"Iteration {lead.iteration:,}" if lead.iteration else "Setting up"
    if demo is None:
        return Heading(title_of(shown.frames), place)
    count = f"{binder.current + 1} / {len(binder.demos)}" if len(binder.demos) > 1 else ""
    reached = tuple(shown.ended or stop <= place_of(shown) for stop in demo.stops)
    return Heading(demo.title or title_of(shown.frames), place, count, reached)


def sentences_of(shown: Snapshot) -> list[tuple[str, str]]:
    """With their inks. Of compared runs, the first that is still going speaks, and the others say how they ended."""
    frame = shown.frame
    if len(shown.frames) == 1:
        if frame.outcome:
            ink = _ENDING_INKS.get(frame.outcome.status, CHANGE)
            return [(frame.program.describe(frame), TEXT), (frame.outcome.message, ink)]
        return [(frame.program.describe(frame), TEXT)]
    runs = list(zip(run_names(shown.setups), shown.frames, strict=True))
    going = [(f"{name[0]}: {run.program.describe(run)}", TEXT) for name, run in runs if not run.outcome]
    ended = [
        f"{name[0]}: {ENDINGS[run.outcome.status].lower()} at iteration {run.iteration:,}."
        for name, run in runs
        if run.outcome
    ]
    return going[:1] + [("   ".join(ended), BEST if going else TEXT)] * bool(ended)


def formula_of(shown: Snapshot, hurrying: bool) -> list[Line]:
    """The working of the run that speaks, without its asides if it has anything else."""
    frame = next((frame for frame in shown.frames if not frame.outcome), shown.frame)
    lines = [line for line in working_of(frame) if not isinstance(line, Fold)]
    if hurrying:
        return [line for line in lines if isinstance(line, Formula)]
    return [line for line in lines if not isinstance(line, Remark)] or list(lines)

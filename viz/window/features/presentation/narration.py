"""What a presentation says about the step on screen."""

from viz.canvas.style import TEXT
from viz.export.drawing import title_of
from viz.kit.working.lines import Fold, Formula, Line, Remark
from viz.runs.explaining import sentence_of, working_of
from viz.runs.naming import run_names, with_rates
from viz.runs.verdicts import ending_in_brief, ink_of, measures_in_brief
from viz.window.features.presentation.boards import LONGEST_LEAD, Heading, Paragraphs
from viz.window.features.presentation.clicker import place_of
from viz.window.panels.transport import place_in_words
from viz.window.playback.snapshot import Snapshot
from viz.window.playlist import Playlist


def heading_of(shown: Snapshot, playlist: Playlist, playing: bool) -> Heading:
    demo, lead = playlist.on_screen, max(shown.frames, key=lambda frame: frame.position)
    place = place_in_words(lead)
    if lead.step and not playing:
        place += f" · {lead.program.shown_phase(lead.phase)}"
    if demo is None:
        return Heading(title_of(shown.frames), place)
    count = f"{playlist.current + 1} / {len(playlist.demos)}" if len(playlist.demos) > 1 else ""
    reached = tuple(shown.ended or stop <= place_of(shown) for stop in demo.stops)
    return Heading(demo.title or title_of(shown.frames), place, count, reached)


def sentences_of(shown: Snapshot) -> tuple[Paragraphs, Paragraphs]:
    """All that there is to say, and its gist. Compared runs have a paragraph each."""
    frame = shown.frame
    if len(shown.frames) == 1:
        step = [(sentence_of(frame), TEXT)]
        if not frame.outcome:
            return step, step
        ending = [(frame.outcome.message, ink_of(frame.outcome))]
        return step + ending, ending if frame.iteration > 1 else step
    whole, gist, names = [], [], with_rates(run_names(shown.setups), shown.frames)
    for name, run in sorted(zip(names, shown.frames, strict=True), key=lambda pair: pair[0]):
        if run.outcome:
            whole.append((f"{name} — {run.outcome.message}", ink_of(run.outcome)))
            gist.append((f"{name} — {ending_in_brief(run)}", ink_of(run.outcome)))
        else:
            whole.append((f"{name} — {sentence_of(run)}", TEXT))
            gist.append((f"{name} — {measures_in_brief(run) or sentence_of(run)}", TEXT))
    return whole, gist


def formula_of(shown: Snapshot, hurrying: bool, chosen: int = 0) -> list[Line]:
    """The working of a pinned run that has been clicked, or else of the first that is still going."""
    place = chosen or next((place for place, frame in enumerate(shown.frames) if not frame.outcome), 0)
    working = working_of(shown.frames[place])
    lines: list[Line] = [
        line for line in working if isinstance(line, Formula) or not (hurrying or isinstance(line, Fold))
    ]
    if len(shown.frames) == 1 or not lines or hurrying:
        return lines
    whose = f"For run {run_names(shown.setups)[place][0]}."
    if isinstance(lines[0], Remark) and len(both := f"{whose} {lines[0].text}") <= LONGEST_LEAD:
        return [Remark(both), *lines[1:]]
    return [Remark(whose), *lines]

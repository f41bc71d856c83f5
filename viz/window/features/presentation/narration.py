"""What a presentation says about the step on screen."""

from viz.canvas.style import BEST, CHANGE, MUTED, TEXT
from viz.export.drawing import title_of
from viz.kit.working.lines import Fold, Formula, Line
from viz.runs.explaining import sentence_of, working_of
from viz.runs.naming import run_names
from viz.window.features.presentation.boards import Heading, Paragraphs
from viz.window.features.presentation.clicker import place_of
from viz.window.panels.transport import place_in_words
from viz.window.playback.snapshot import Snapshot
from viz.window.playlist import Playlist

_ENDING_INKS = {"converged": BEST, "finished": BEST, "limit": MUTED}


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


def sentences_of(shown: Snapshot, chosen: int = 0) -> tuple[Paragraphs, Paragraphs]:
    """All that there is to say, and its gist. Of compared runs, one speaks."""
    frame = shown.frame
    if len(shown.frames) == 1:
        step = [(sentence_of(frame), TEXT)]
        if not frame.outcome:
            return step, step
        ending = [(frame.outcome.message, _ENDING_INKS.get(frame.outcome.status, CHANGE))]
        return step + ending, ending if frame.iteration > 1 else step
    runs = list(zip(run_names(shown.setups), shown.frames, strict=True))
    name, speaker = runs[_speaker(shown, chosen)]
    going = [(f"{name[0]}: {sentence_of(speaker)}", TEXT)] if chosen or not speaker.outcome else []
    ended = [
        f"{name[0]}: {run.outcome.title.lower()} at iteration {run.iteration:,}."
        for name, run in sorted(runs)
        if run.outcome
    ]
    ink = MUTED if going else TEXT
    endings = [("   ".join(ended), ink)] if ended else []
    return going + endings, going or endings


def _speaker(shown: Snapshot, chosen: int) -> int:
    """A pinned run that has been clicked, or else the first that is still going."""
    return chosen or next((place for place, frame in enumerate(shown.frames) if not frame.outcome), 0)


def formula_of(shown: Snapshot, hurrying: bool, chosen: int = 0) -> list[Line]:
    """The working of the run that speaks."""
    frame = shown.frames[_speaker(shown, chosen)]
    return [line for line in working_of(frame) if isinstance(line, Formula) or not (hurrying or isinstance(line, Fold))]

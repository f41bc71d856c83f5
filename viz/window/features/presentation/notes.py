"""The lecturer's notes for the step on screen."""

from typing import NamedTuple

from viz.files.demos import Demo
from viz.window.features.presentation.clicker import place_of
from viz.window.playback.snapshot import Snapshot


class Notes(NamedTuple):
    stop: int = 0  # how many have been reached
    at_stop: str = ""  # the note of the last of those
    on_demo: str = ""


def notes_of(shown: Snapshot, demo: Demo | None) -> Notes:
    if demo is None:
        return Notes()
    reached = [stop for stop in demo.stops if shown.ended or stop <= place_of(shown)]
    at_stop = demo.stop_notes.get(reached[-1], "") if reached else ""
    return Notes(len(reached), at_stop.strip(), demo.note.strip())

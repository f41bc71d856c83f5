"""Makes each ready lecture from its script, resources/lectures/NAME.toml. Run it after changing a script or a preset.

A script has a `title` and `[[demos]]`. A demo has a `preset` ("lesson/name"), a `title`, a `note`, a `speed` and
`[[demos.stops]]`. It may have `presented` (see docs/file-format.md), `zooms`, and its own `question` and `answer`.
A stop has a place, `at`, and a `note`; places, {blanks} and `claims` are written as in docs/guides.md. A stop's words
take their numbers from its own step, or with `first.` from the start and with `before.` from the stop before. The
answer takes them from the last stop. A claim that does not hold stops the lecture from being made.
"""

import tomllib
from collections.abc import Mapping
from typing import Any

import numpy as np

from viz.engine.ensemble import Ensemble
from viz.engine.errors import InputError
from viz.files.demos import Demo, DemoView, Lecture
from viz.kit.calculator import calculate
from viz.runs.guides.examples import position_of
from viz.runs.guides.quantities import filled, quantities_of_all
from viz.runs.presets import preset_named
from viz.runs.ready_lectures import READY_LECTURES
from viz.runs.replay import save_lecture
from viz.runs.setups import timeline_of


def demo_of(script: Mapping[str, Any]) -> Demo:
    preset = preset_named(*script["preset"].split("/"))
    runs = Ensemble([timeline_of(setup) for setup in preset.setups])
    first = before = names = quantities_of_all(runs.frames)
    notes = {}
    for stop in script["stops"]:
        runs.go_to(position_of(stop["at"], preset.setups[0]))
        here = quantities_of_all(runs.frames)
        names, before = {**here, "first": first, "before": before}, here
        for claim in stop.get("claims", ()):
            if not np.all(calculate(claim, names)):
                raise InputError(f"In {script['preset']} at {stop['at']}, it is not so that {claim}.")
        notes[runs.position] = filled(stop["note"], names)
    zooms = {key: tuple(ranges) for key, ranges in script.get("zooms", {}).items()}
    return Demo(
        preset.setups,
        script["title"],
        filled(script["note"], first),
        stops=tuple(notes),
        speed=script["speed"],
        view=DemoView(preset.axis, zooms=zooms, cameras=preset.cameras),
        stop_notes=notes,
        presented=tuple(script.get("presented", ())),
        question=filled(script.get("question", ""), first),
        answer=filled(script.get("answer", ""), names),
    )


def lecture_of(name: str) -> Lecture:
    script = tomllib.loads(READY_LECTURES[name].with_suffix(".toml").read_text(encoding="utf-8"))
    return Lecture(tuple(map(demo_of, script["demos"])), script["title"])


if __name__ == "__main__":
    for name, path in READY_LECTURES.items():
        save_lecture(path, lecture_of(name))

"""What each step of k-means did, in words."""

from typing import Any

import numpy as np

from algorithms.kmeans import Assign, Choose, Move
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short


def changed_count(assigned: Assign) -> int:
    if assigned.before is None:
        return len(assigned.labels)
    return int(np.count_nonzero(assigned.labels != assigned.before))


def inertia_text(lesson: Any, inertia: float) -> str:
    return f"The inertia is {short(inertia)}{' in standardised units' * lesson.units.standardised}."


def sentence(frame: Frame[Any]) -> str:
    lesson = frame.program
    inertia = inertia_text(lesson, frame.measures["inertia"]) if frame.measures else ""
    match frame.state:
        case Choose(rows) if lesson.settings["init"] == "random":
            return f"Put {counted(len(rows), 'centre')} on different data points, chosen at random."
        case Choose(rows, centres):
            how = (
                "at random"
                if len(centres) == 1
                else "with a chance that grows with its squared distance from the others"
            )
            return f"Put centre {len(centres)} on point {rows[0] + 1:,}, chosen {how}."
        case Assign(before=None):
            return f"Give each point to its nearest centre. {inertia}"
        case Assign():
            changed = frame.measures["changed"]
            who = counted(changed, "point") if changed else "No point"
            return f"Give each point to its nearest centre. {who} changed cluster. {inertia}"
        case Move(_, sizes):
            empty = [str(number + 1) for number in np.flatnonzero(sizes == 0)]
            note = f" Cluster {empty[0]} is empty, so it keeps its centre." if len(empty) == 1 else ""
            note += f" Clusters {', '.join(empty)} are empty, so they keep their centres." if len(empty) > 1 else ""
            return f"Move each centre to the mean of its points.{note} {inertia}"
    if frame.start.t:
        return f"Start from the {counted(lesson.k, 'centre')} given."
    return f"Start with {counted(len(lesson.X), 'point')} and no centres. The aim is {counted(lesson.k, 'cluster')}."

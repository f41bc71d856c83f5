"""What was decided about a run's data, in the words that the window, traces and exports share."""

from viz.engine.dataset import Dataset
from viz.engine.numbers import counted
from viz.kit.lesson import Lesson

_MOST_NAMED = 15


def choice_in(data: Dataset) -> list[str]:
    """Sentences that name the columns and the label."""
    names, more = ", ".join(data.columns[:_MOST_NAMED]), len(data.columns) - _MOST_NAMED
    if more > 0:
        names += f" and {more:,} more"
    sentences = [f"Columns: {names}." if len(data.columns) > 1 else f"Column: {names}."]
    if data.label_column:
        sentences.append(f"Label: {data.label_column}.")
    return sentences


def rows_in(data: Dataset) -> str:
    dropped = f"; {data.dropped:,} dropped for missing values" if data.dropped else ""
    return f"{counted(len(data), 'row')} used{dropped}."


def notes_of(lesson: Lesson) -> list[str]:
    """How the data was read, and then what the lesson has to say of the run."""
    read = lesson.data.notes if lesson.has_data else ()
    return [*read, *(notice.text for notice in lesson.notices())]

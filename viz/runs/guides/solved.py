"""An exercise can be solved with its guide closed. Its card is then done too."""

from dataclasses import replace

from viz.files.demos.achievements import Answer
from viz.files.guides import ExerciseTask, guide_from
from viz.files.work.progress import Progress
from viz.runs.exercises import exercises
from viz.runs.guides.library import guide_of


def settle_cards(progress: Progress, exercise: str) -> None:
    for name, bookmark in progress.bookmarks().items():
        if bookmark.lesson != exercises()[exercise].lesson:
            continue
        guide = guide_from(bookmark.text, name) if bookmark.text else guide_of(name)
        for card in guide.cards:
            if isinstance(card.task, ExerciseTask) and card.task.name == exercise:
                answer = progress.answers(name).get(card.title) or Answer(name, card.title, "wrong", "")
                if not answer.done:
                    settled = replace(answer, outcome="right", reply="", tries=answer.tries + 1)
                    progress.note_answer(settled, progress.shown_with(name, card.title))

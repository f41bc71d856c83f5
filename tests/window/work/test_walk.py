"""A seeded random walk through lessons, restarts and kills, which finds every lesson as it was left."""

import random

import pytest

from tests.window.tables import finish, go_to
from tests.window.test_random_walk import Walker
from tests.window.work.leaving import close, kill, screen
from viz.lessons.registry import LESSONS
from viz.runs.presets import preset_named

SITTINGS, VISITS, MOVES = 4, 4, 5


class Worker(Walker):
    actions = ("step", "step", "iteration", "step back", "undo", "redo", "pin", "rival", "maximise", "reset lesson")

    def move(self):
        move = self.draw.choice((*[self.act] * 3, self.click, self.pick, self.type, self.drag, self.paste_table))
        print(move.__name__, move())
        self._close_dialogs()


@pytest.mark.parametrize("seed", range(3))
def test_every_lesson_is_found_as_it_was_left(start, held_back, seed):
    draw, left = random.Random(seed), {}
    lessons = draw.sample(list(LESSONS), 5)

    def visit(ui, lesson):
        go_to(ui, lesson)
        assert screen(ui) == left.get(lesson, screen(ui))

    ui = start()
    for _ in range(SITTINGS):
        worker = Worker(ui, held_back, draw.random())
        for lesson in draw.choices(lessons, k=VISITS):
            visit(ui, lesson)
            for _ in range(MOVES):
                worker.move()
            ui.window.player.pause()
            finish(ui)
            left[lesson] = screen(ui)
            if not ui.frame.step and ui.window.session.setups == preset_named(lesson).setups:
                del left[lesson]  # a table may follow the user into it
        last = screen(ui)
        draw.choice((close, kill))(ui)
        ui = start()
        assert screen(ui) == last
    for lesson in left:
        visit(ui, lesson)
    assert len(left) > 2

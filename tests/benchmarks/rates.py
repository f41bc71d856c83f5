"""Iterations a second with the window live, against the bare generator."""

from collections import deque
from itertools import islice
from time import perf_counter

from tests.benchmarks.rig import Rig, long_run, wait
from viz.runs.setups import program_of


def bare_rate(setup):
    program = program_of(setup)
    start = program.first_start()
    states, began = program.resume(start), perf_counter()
    deque(islice(states, 1_500_000), 0)
    seconds = perf_counter() - began
    return next(state for state in states if type(state) is type(start)).t / seconds


def measure():
    rig, rows = Rig(), []
    for lesson in ("perceptron", "sgd"):
        setup = long_run(lesson, 10_000)
        bare = bare_rate(setup)
        rig.open(setup)
        rig.race()
        wait(1)
        first, began = rig.player.snapshot.frame.iteration, perf_counter()
        wait(4)
        live = (rig.player.snapshot.frame.iteration - first) / (perf_counter() - began)
        rig.player.cancel()
        measured = f"{live / 1000:.0f}k a second, {live / bare:.0%} of bare"
        rows.append(
            (f"{lesson} iterations at full speed, 10k points", "Half of bare, and about 150k a second", measured)
        )
    rig.window.close()
    return rows

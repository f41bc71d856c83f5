"""A network's epochs a second: with the window live and every unit's map drawn, and bare against scikit-learn."""

import warnings
from time import perf_counter

from tests.benchmarks.rig import Rig, wait
from viz.engine.cursor import Checkpoint, Cursor
from viz.engine.setup import Setup, Synthetic
from viz.lessons.network.model import Network
from viz.runs.setups import program_of, timeline_of, with_data
from viz.runs.sources import built_in

POINTS, BATCH, ETA = 250, 10, 0.03
NETWORKS = {"2-4-2-1": ([4, 2], 600), "six hidden layers of 8": ([8] * 6, 180)}
LEARNT = {"xor": 1, "rings": 1, "moons": 1, "iris": 0.95, "penguins": 0.95}  # accuracies


def endless(hidden):
    settings = {"hidden": hidden, "batch_size": BATCH, "eta": ETA, "limit": 10**9}
    return Setup("network", Synthetic("spiral", POINTS, 0.1, 77), settings)


def live(rig, hidden):
    """Epochs and frames a second."""
    rig.open(endless(hidden))
    assert rig.canvas.plot.key == "network"
    rig.race()
    wait(1)
    first, began = rig.player.snapshot.frame.iteration, perf_counter()
    frames = rig.frame_rate(4)
    epochs = (rig.player.snapshot.frame.iteration - first) * BATCH / POINTS / (perf_counter() - began)
    rig.player.cancel()
    return epochs, frames


def bare(hidden, epochs=200, clock=perf_counter):
    """Ours, and MLPClassifier's on the same rows, layers, batches and rate."""
    from sklearn.neural_network import MLPClassifier

    lesson = program_of(endless(hidden))
    cursor, began = Cursor(Checkpoint(lesson, lesson.first_start(), 0)), clock()
    cursor.skip_to(1 + epochs * POINTS // BATCH)
    ours = epochs / (clock() - began)
    peer = MLPClassifier(
        hidden, "tanh", solver="sgd", alpha=0, batch_size=BATCH, learning_rate_init=ETA, momentum=0,
        max_iter=epochs, n_iter_no_change=epochs, random_state=0,
    )  # fmt: skip
    began = clock()
    with warnings.catch_warnings(action="ignore"):  # that it has not converged
        peer.fit(lesson.problem.training.X, lesson.problem.training.y)
    return ours, peer.n_iter_ / (clock() - began)


def seeds_that_learn(data, least):
    """Out of twenty, with the default settings."""
    setups = (with_data(Setup("network", seed=seed), built_in(data, Network)) for seed in range(20))
    return sum(timeline_of(setup).finish().measures["accuracy"] >= least for setup in setups)


def measure():
    rig, rows = Rig(), []
    for name, (hidden, target) in NETWORKS.items():
        epochs, frames = live(rig, hidden)
        work = f"network, {name}, {POINTS} points in batches of {BATCH}"
        rows.append((work, f"{target} epochs a second, at 58 fps", f"{epochs:.0f}, at {frames:.0f} fps"))
    rig.window.close()
    for name, (hidden, _) in NETWORKS.items():
        ours, theirs = bare(hidden)
        measured = f"{ours:.0f} epochs a second against {theirs:.0f}: {ours / theirs:.1f} times"
        rows.append((f"network, {name}, with no window", "3 times MLPClassifier", measured))
    learnt = "; ".join(str(seeds_that_learn(data, least)) for data, least in LEARNT.items())
    return [*rows, (f"network, seeds in 20 that learn {'; '.join(LEARNT)}", "19", learnt)]

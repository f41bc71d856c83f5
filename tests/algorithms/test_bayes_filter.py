from collections import Counter
from itertools import islice, product

import numpy as np
import pytest
from scipy import ndimage

from algorithms.bayes_filter import Move, Normalise, Sense, Start, bayes_filter
from algorithms.robot import HEADINGS, Robot

MOTION = np.array([0.2, 0.7, 0.1])


def run(world, cell=None, **robot):
    world = np.atleast_2d(world)
    return bayes_filter(
        np.full(world.shape, 1 / world.size), cell,
        world=world, hit=0.8, miss=0.1, motion=MOTION, robot=Robot(world, 3, 0.8, MOTION, **robot),
    )  # fmt: skip


@pytest.mark.parametrize(("heading", "way"), [("right", 1), ("left", -1), ("still", 0)])
def test_it_agrees_with_adding_up_every_path(heading, way):
    world, readings = [0, 1, 1, 2, 0, 1], [1, 2, 0, 0]
    weights = np.zeros(6)
    for cell, *moves in product(range(6), *[range(3)] * 4):
        weight = 1 / 6
        for z, k in zip(readings, moves, strict=True):
            weight *= (0.8 if world[cell] == z else 0.1) * MOTION[k]
            cell = (cell + way * k) % 6
        weights[cell] += weight
    states = list(run(world, heading=heading, readings=readings))
    assert states[-1].belief[0] == pytest.approx(weights / weights.sum())
    assert np.prod([s.evidence for s in states if isinstance(s, Normalise)]) == pytest.approx(weights.sum())


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_move_on_a_map_is_a_convolution_that_wraps(heading):
    world = np.random.RandomState(0).randint(3, size=(5, 7))
    *_, sensed, moved = islice(run(world, 0, heading=heading), 10)
    kernel = np.zeros((5, 5))
    for k, p in enumerate(MOTION):
        kernel[tuple(2 + k * np.array(HEADINGS[heading]))] += p
    assert moved.belief == pytest.approx(ndimage.convolve(sensed.belief, kernel, mode="wrap"))


def test_the_robot_is_as_noisy_as_the_filter_assumes():
    robot = Robot(np.array([[0, 1, 2, 0, 0]]), 3, 0.8, MOTION)
    readings = Counter(robot.sense(t, 1) for t in range(1, 10_001))
    arrivals = Counter(robot.drive(t, 4)[1] for t in range(1, 10_001))
    assert [readings[z] / 10_000 for z in range(3)] == pytest.approx([0.1, 0.8, 0.1], abs=0.015)
    assert [arrivals[cell] / 10_000 for cell in (4, 0, 1)] == pytest.approx(MOTION, abs=0.015)


def test_the_belief_is_calibrated_against_the_wandering_robot():
    world = np.random.RandomState(1).randint(3, size=(4, 5))
    moves = [s for s in islice(run(world, 3, heading="wander"), 20_000) if isinstance(s, Move)]
    assert {move.heading for move in moves} == {"left", "right", "up", "down"}
    right = np.mean([move.belief.argmax() == move.cell for move in moves])
    assert right == pytest.approx(np.mean([move.belief.max() for move in moves]), abs=0.03)


def test_the_belief_depends_on_the_readings_and_not_on_the_true_cell():
    world = [0, 1, 1, 2, 0, 1]
    simulated = list(islice(run(world, 2), 51))
    *_, replayed = run(world, readings=[state.z for state in simulated if isinstance(state, Sense)])
    assert isinstance(simulated[-1], Start)
    assert np.array_equal(replayed.belief, simulated[-1].belief)

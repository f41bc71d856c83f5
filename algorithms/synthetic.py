"""Made-up data sets. Each takes a size, a noise level and a random stream."""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers

TRUE_SLOPE, TRUE_INTERCEPT = 1.4, -3.1


class Sample(NamedTuple):
    points: Floats
    groups: Integers | None = None  # which class or cluster made each point
    truth: Floats | None = None  # points along the curve that made the data


def _around(places: list[tuple[float, float]], n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    # The groups take turns, so that a larger n keeps the points of a smaller one.
    groups = np.resize(np.arange(len(places), dtype=np.uint8), n)
    points = draws.standard_normal((n, 2))
    points *= noise
    for group, place in enumerate(places):
        points[group :: len(places)] += place
    return Sample(points, groups)


def two_blobs(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    return _around([(-1.5, -1.5), (1.5, 1.5)], n, noise, draws)


def three_blobs(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    return _around([(2.5, 2.5), (-2.5, -2.5), (2.5, -2.5)], n, noise, draws)


def overlapping(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    return _around([(-0.7, -0.7), (0.7, 0.7)], n, noise, draws)


def exam(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Students who failed and who passed, by hours of study and practice papers done, in whole numbers."""
    students = _around([(1.7, 1.7), (3.3, 2.8)], n, noise, draws)
    return students._replace(points=np.abs(students.points.round()))


def xor(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    corners = _around([(2, 2), (2, -2), (-2, -2), (-2, 2)], n, noise, draws)
    return Sample(corners.points, np.resize(np.array([0, 1], np.uint8), n))


def rings(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    normal = draws.standard_normal((n, 3))
    groups = np.resize(np.array([0, 1], np.uint8), n)
    radius = np.where(groups, 4.0, 1.3) + noise * normal[:, 2]
    return Sample(normal[:, :2] * (radius / np.hypot(normal[:, 0], normal[:, 1]))[:, None], groups)


def moons(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Two half circles, each with one end inside the other."""
    scatter, groups, _ = _around([(-1, -0.5), (1, 0.5)], n, noise, draws)
    angle = np.pi * _along(n)
    arcs = 2 * np.column_stack([np.cos(angle), np.sin(angle)])
    arcs[1::2] *= -1
    return Sample(arcs + scatter, groups)


def spiral(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Two arms that wind round each other one and a half times."""
    scatter, groups, _ = _around([(0, 0), (0, 0)], n, noise, draws)
    out = 0.06 + 0.94 * _along(n) ** 0.75
    arms = 4 * out[:, None] * np.column_stack([np.sin(3 * np.pi * out), np.cos(3 * np.pi * out)])
    arms[1::2] *= -1
    return Sample(arms + scatter, groups)


def _along(n: int) -> Floats:
    """From 0 to 1 for each pair of points, evenly spread however many there are."""
    return (np.arange(n) // 2 * 0.6180339887498949 + 0.5) % 1


def stretched(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    bars = _around([(0, -1), (0, 1)], n, noise, draws)
    return bars._replace(points=bars.points @ np.array([[9.0, 3.0], [-0.3, 0.9]]))


def noisy_line(
    n: int, noise: float, draws: "np.random.RandomState", m: float = TRUE_SLOPE, c: float = TRUE_INTERCEPT
) -> Sample:
    points = draws.standard_normal((n, 2))
    points[:, 1] = m * points[:, 0] + c + noise * points[:, 1]
    return Sample(points, truth=np.array([[0, c], [1, m + c]]))


def outliers(
    n: int, noise: float, draws: "np.random.RandomState", m: float = TRUE_SLOPE, c: float = TRUE_INTERCEPT
) -> Sample:
    """The noisy line, with every tenth point far above it."""
    line = noisy_line(n, noise, draws, m, c)
    line.points[2::10, 1] += 8
    return line


def offset_line(
    n: int, noise: float, draws: "np.random.RandomState", m: float = TRUE_SLOPE, c: float = TRUE_INTERCEPT
) -> Sample:
    """The noisy line with x far from zero, which makes E a narrow valley."""
    line = noisy_line(n, noise, draws, m, c)
    line.points[:] += (3, 3 * m)
    return line


def wave(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """y = sin(2πx), with x spread over 0 to 1."""
    x = (draws.permutation(n) + draws.uniform(0.1, 0.9, n)) / n
    along = np.linspace(0, 1, 101)
    points = np.column_stack([x, np.sin(2 * np.pi * x) + noise * draws.standard_normal(n)])
    return Sample(points, truth=np.column_stack([along, np.sin(2 * np.pi * along)]))


def seedling(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """A plant that grows by 2 cm a week, measured each week to the nearest whole centimetre."""
    weeks = np.arange(1.0, n + 1)
    heights = (3 + 2 * weeks + noise * draws.standard_normal(n)).round()
    return Sample(np.column_stack([weeks, heights]), truth=np.array([[0.0, 3], [1, 5]]))


def bell(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """One Gaussian column with mean 2."""
    return Sample(2 + noise * draws.standard_normal((n, 1)))


def journeys(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Whole minutes to get to work, on clear days and on busy ones."""
    days = _around([(20, 0), (30, 0)], n, noise, draws)
    return Sample(np.abs(days.points[:, :1].round()))


def _hidden_causes(loadings: list[list[float]], noises: Floats, n: int, draws: "np.random.RandomState") -> Floats:
    normal = draws.standard_normal((n, len(loadings) + len(noises)))
    return normal[:, : len(loadings)] @ np.array(loadings) + normal[:, len(loadings) :] * noises


def tilted(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Two correlated columns, away from the origin."""
    return Sample(_hidden_causes([[1.7, 1.0]], np.full(2, noise), n, draws) + np.array([3, 2]))


def exam_marks(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Marks in three exams, of which the first follows one hidden ability most closely and the last least."""
    return Sample(60 + _hidden_causes([[9.0, 8.0, 5.0]], noise * np.array([4.5, 6, 8.5]), n, draws))


def noisy_column(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Five columns with one hidden cause. The last has six times the noise of the others."""
    return Sample(_hidden_causes([[1.0, 0.9, 0.8, 0.7, 0.4]], noise * np.array([1, 1, 1, 1, 6]), n, draws))


def two_factors(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Six columns, of which the first three mostly follow one hidden cause and the rest another."""
    loadings = [[1.2, 1.1, 0.9, 0.2, 0.1, 0.3], [0.1, 0.2, -0.1, 0.9, 0.8, 0.7]]
    return Sample(_hidden_causes(loadings, noise * np.array([1, 1.2, 0.8, 1, 0.7, 1.3]), n, draws))

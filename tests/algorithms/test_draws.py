import numpy as np
import pytest

from algorithms.draws import Draws


def test_cyclic_takes_the_rows_in_order_with_a_short_last_batch():
    assert [Draws(3, "cyclic").row(t) for t in range(1, 8)] == [0, 1, 2, 0, 1, 2, 0]
    assert [Draws(5, "cyclic", size=2).rows(t).tolist() for t in range(1, 5)] == [[0, 1], [2, 3], [4], [0, 1]]


@pytest.mark.parametrize(("n", "size"), [(10, 1), (10, 3), (7000, 999), (20_000, 6000)])
def test_shuffle_takes_every_row_once_a_pass_in_a_fresh_order(n, size):
    draws = Draws(n, "shuffle", 5, size)
    batches = [draws.rows(t) for t in range(1, 4 * draws.per_pass + 1)]
    passes = np.concatenate(batches).reshape(4, n)
    assert (np.sort(passes) == np.arange(n)).all()
    assert len(np.unique(passes, axis=0)) == 4


def test_random_gives_every_row_the_same_chance():
    draws = Draws(4, "random")
    assert np.bincount([draws.row(t) for t in range(1, 20_001)]) == pytest.approx([5000] * 4, abs=250)


@pytest.mark.parametrize("order", ["random", "shuffle"])
def test_a_draw_depends_on_the_seed_and_the_iteration_alone(order):
    iterations, draws = [10**9, 1, 16_385, 2, 16_384, 40_000], Draws(100, order, 3)
    rows = [draws.row(t) for t in iterations]
    assert rows == [Draws(100, order, 3).rows(t).item() for t in iterations]
    assert rows != [Draws(100, order, 4).row(t) for t in iterations]

import numpy as np

from viz.kit.working.shortlists import largest


def test_the_largest_keep_their_order_and_a_tie_goes_to_the_earlier():
    values = np.array([2.0, -9.0, 2.0, 5.0])
    assert largest(values, 2) == [0, 3]
    assert largest(values, 9) == [0, 1, 2, 3]

"""One column of awkward numbers, through both of the lessons that take one."""

from statistics import mean, pvariance

import numpy as np
import pytest

from tests.lessons.test_every_lesson import paint_all
from tests.setups import finished, first_frames, table
from viz.engine.errors import InputError
from viz.engine.setup import Setup
from viz.kit.data.single_column import column_of
from viz.runs.explaining import point_table_of, question_of, working_of

PATTERN = np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9])
COLUMNS = {
    "plain": PATTERN,
    "two points": PATTERN[:2],
    "tiny": PATTERN * 1e-12,
    "least": PATTERN * 1e-99,
    "large": PATTERN * 1e9,
    "greatest": PATTERN * 1e99,
    "offset": 1e9 + PATTERN * 1e-3,
    "last digits": -1e15 - PATTERN,
    "outlier": np.append(np.tile(PATTERN, 60), 1e9),
}


@pytest.mark.parametrize("lesson", ["moments", "gaussian"])
@pytest.mark.parametrize("name", COLUMNS)
def test_the_result_matches_exact_arithmetic(qapp, lesson, name):
    values = COLUMNS[name].tolist()
    data = table(COLUMNS[name][:, None])
    last, result = finished(lesson, data)
    assert last.outcome.status in ("finished", "converged")
    assert result["variance"] == pytest.approx(pvariance(values), rel=1e-7, abs=0)
    assert result["mean"] == pytest.approx(mean(values), rel=1e-15, abs=1e-7 * pvariance(values) ** 0.5)
    for frame in [*first_frames(Setup(lesson, data), 7), last]:
        assert paint_all([frame]) and working_of(frame)
        assert (question := question_of(frame)) is None or question.why
        assert point_table_of(frame) or len(data) > 500


@pytest.mark.parametrize("lesson", ["moments", "gaussian"])
def test_values_too_large_to_square_are_refused(lesson):
    with pytest.raises(InputError, match="too large to square"):
        finished(lesson, table([[1e300], [2e300]]))


@pytest.mark.parametrize("name", COLUMNS)
def test_the_histogram_holds_every_value(name):
    left, _, right, density = column_of(table(COLUMNS[name][:, None])).bars.T
    assert (right - left) @ density == pytest.approx(1)


@pytest.mark.parametrize("unit", [1, 0.1])
def test_rounded_measurements_fall_evenly_among_the_bars(unit):
    bars = column_of(table(np.tile(np.arange(60) * unit, 5)[:, None])).bars
    assert np.ptp(bars[:, 3]) == 0

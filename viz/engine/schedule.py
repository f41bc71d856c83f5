"""The iterations at which a run is measured, and those of them that are kept."""

from viz.engine.cursor import Checkpoint

# Every iteration is kept up to twice this many, then this many for each doubling of the run.
KEPT_PER_DOUBLING = 2048
HISTORY_BYTES_PER_DOUBLING = 1_000_000  # so fewer are kept where a row of history is long
_MOST_STAGGERED, _SCRAMBLER = 16, 2654435761  # iterations; and Knuth's multiplier


def next_check(at: Checkpoint) -> int:
    """The iteration before which the run is next measured, unless a limit or an edit comes first."""
    stride = min(_stride(at), _power_of_two(at.program.longest_unchecked))
    return _next_mark(at, stride) + 1


def next_kept(at: Checkpoint, row_bytes: int) -> int:
    """The first check from this iteration on is kept, with its row of history."""
    affordable = max(HISTORY_BYTES_PER_DOUBLING // row_bytes, 1)
    return _next_mark(at, _stride(at, min(affordable, KEPT_PER_DOUBLING))) + 1


def _next_mark(at: Checkpoint, stride: int) -> int:
    """The next count of iterations at which to look.

    In a long run they are staggered, or a swing of 2 or 4 steps would be seen at one side only, as if at rest.
    """
    done, block = at.t - 1, (at.t - 1) // stride
    while True:
        late = block * stride > 2 * KEPT_PER_DOUBLING
        mark = block * stride + late * (block * _SCRAMBLER >> 16) % min(stride, _MOST_STAGGERED)
        if mark > done:
            return mark
        block += 1


def _power_of_two(most: int) -> int:
    return 1 << max(most.bit_length() - 1, 0)


def _stride(at: Checkpoint, per_doubling: int = KEPT_PER_DOUBLING) -> int:
    """Iterations between checkpoints: more as the run grows, and more where measuring is dear."""
    done = max(at.t - 1, 0)
    return _power_of_two(max(done // per_doubling, min(at.program.effort, done // 32)))

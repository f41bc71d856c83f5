"""The numbers that one point has left in the network so far in this iteration, and whose working is on show."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.network import Backward, Forward, Loss, Pick, Update
from viz.engine.frame import Frame
from viz.engine.remembered import remembered
from viz.lessons.network.model import Network
from viz.lessons.network.shape import Part


class Signals:
    """`z`, `a` and `delta` are by layer, with a row for each point of the batch. The first is the one on show."""

    def __init__(self, frame: Frame[Network]) -> None:
        shape, training = frame.program.shape, frame.program.problem.training
        self.W, self.b = shape.layers.split(frame.start.w)  # as this iteration found them
        self.z: dict[int, Floats] = {}
        self.a: dict[int, Floats] = {}
        self.delta: dict[int, Floats] = {}
        self.row = self.true_class = self.batch_size = 0
        for state in frame.states:
            if isinstance(state, Pick):
                self.a[0], self.batch_size = training.X[state.i], len(state.i)
                self.row, self.true_class = int(training.places[state.i[0]]), int(training.classes[state.i[0]])
            elif isinstance(state, Forward):
                self.z[state.layer], self.a[state.layer] = state.z, state.a
            elif isinstance(state, Loss):
                self.delta[shape.last] = state.delta
            elif isinstance(state, Backward):
                self.delta[state.layer] = state.delta


signals_of = remembered(Signals)


def subject_of(frame: Frame[Network]) -> Part | None:
    """What the user follows; or else the part that best shows this step."""
    return frame.program.followed or example_of(frame, frame.state)


def example_of(frame: Frame[Network], state: object) -> Part | None:
    shape = frame.program.shape
    own_output = 0 if shape.problem.binary else signals_of(frame).true_class
    if isinstance(state, Forward):
        return state.layer, own_output if state.layer == shape.last else int(np.abs(state.z[0]).argmax())
    if isinstance(state, Loss):
        return shape.last, own_output
    if isinstance(state, Backward):
        return state.layer, int(np.abs(state.delta[0]).argmax())
    if isinstance(state, Update):
        slopes = [np.abs(matrix) for matrix in shape.layers.split(state.g)[0]]
        layer = int(np.argmax([matrix.max() for matrix in slopes]))
        source, unit = divmod(int(slopes[layer].argmax()), shape.widths[layer + 1])
        return layer + 1, unit, source
    return None

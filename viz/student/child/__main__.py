"""Take one job, and send back its run."""

import os
import pickle

from algorithms.outcome import Outcome
from viz.student.child.link import Link
from viz.student.child.memory import limit_memory
from viz.student.child.running import built_in, pieces
from viz.student.messages import FAILED, LAST_PIECE, PIECE, CodeError, ending
from viz.student.packing import packed

_SENT_SINGLY = 1000  # iterations, so that all of a short run arrives even if it then crashes


def main() -> None:
    link = Link()
    job = link.take_job()
    program, start = built_in(job.recipe)
    limit_memory(job.limits.memory)
    link.start_spell()
    recorded = 0
    try:
        for number, piece in enumerate(pieces(program, start, job, link.stepped)):
            body = packed(piece)
            recorded += len(body)
            if recorded > job.limits.recorded:
                size = f"{job.limits.recorded >> 20:,} MB"
                piece = ending(Outcome("limit", f"Stopped at {size}, the most that is recorded of your own code."))
                body = packed(piece)
            if isinstance(piece.then, Outcome):
                link.send(LAST_PIECE, body)
                break
            link.send(PIECE, body, at_once=number < _SENT_SINGLY)
    except CodeError as error:
        link.send(FAILED, pickle.dumps(error))
    os._exit(0)  # without waiting for any threads that the code started


if __name__ == "__main__":
    main()

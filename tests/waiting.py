"""Runs Qt's events for just as long as is needed. No test waits for a fixed time."""

from time import monotonic

from PyQt6.QtCore import QCoreApplication, QEvent, QEventLoop, QTimer

_PATIENCE_SECONDS = 30
_POLL_MILLISECONDS = 5  # for what another thread or process does with no event
_MOST_TURNS = 4  # a run that is playing never runs out of events


def until(condition):
    """It looks after every event, where `qtbot.waitUntil` sleeps for 10 ms between looks."""
    __tracebackhide__ = True
    deadline, poll = monotonic() + _PATIENCE_SECONDS, QTimer()
    poll.start(_POLL_MILLISECONDS)
    try:
        while not condition():
            assert monotonic() < deadline, "What the test was waiting for did not happen."
            _turn(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    finally:
        poll.stop()


def catch_up():
    """Lay out, paint and delete whatever is due now."""
    for _ in range(_MOST_TURNS):
        _turn(QEventLoop.ProcessEventsFlag.AllEvents)


def _turn(flags):
    QCoreApplication.processEvents(flags)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

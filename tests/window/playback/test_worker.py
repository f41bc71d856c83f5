import threading

from tests.setups import preset
from viz.engine.errors import check_in
from viz.window.playback.gil import GilSharing
from viz.window.playback.worker import Load, Worker


def test_checking_in_hands_over_the_gil(monkeypatch):
    gil, events, answered = GilSharing(), [], threading.Event()
    monkeypatch.setattr(gil, "breathe", lambda: events.append("breath"))

    def work(runs, progress):
        events.clear()
        check_in()
        events.append("done")

    worker = Worker(answered.set, gil)
    worker.send(Load((preset("gradient-descent"),), "tag", work))
    assert answered.wait(30)
    worker.close()
    assert events[:2] == ["breath", "done"]

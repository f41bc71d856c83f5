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


def test_at_full_speed_the_plots_glide_between_slow_iterations(ui, monkeypatch):
    player, serve, eases, ticked = ui.window.player, Worker._serve, [], threading.Condition()

    def serve_slowly(*arguments):
        with ticked:
            ticked.wait_for(lambda: not player.playing or player._ticks_waited >= 2, 30)
        serve(*arguments)

    def tell():
        with ticked:
            ticked.notify()

    ui.window.session.change({"n": 50_000, "eta": 1e-8})
    ui.settle()
    monkeypatch.setattr(Worker, "_serve", serve_slowly)
    player.moved.connect(lambda: eases.append(player.ease_seconds))
    player._timer.timeout.connect(tell)
    player.playing_changed.connect(tell)
    player.set_speed(200)
    player.play()
    ui.until(lambda: len(eases) > 3)
    player.pause()
    assert min(eases[1:]) > 2 / 60


def test_a_racing_network_has_a_scout_and_another_after_an_edit(ui):
    scouting = ui.window.player._worker._scouting
    ui.open(preset("network", "spiral", limit=10**7))
    ui.window.player.run_to_end()
    ui.until(lambda: scouting.scout and scouting.scout._held)
    process = scouting.scout._process
    ui.window.player.pause()
    ui.window.session.change({"eta": 0.01})
    ui.settle()
    assert scouting.scout is None and process.poll() is not None
    assert ui.window.session.setups[0].edits
    ui.window.player.run_to_end()
    ui.until(lambda: scouting.scout and scouting.scout._held)
    ui.window.player.pause()

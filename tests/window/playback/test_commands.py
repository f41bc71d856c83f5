from viz.window.playback.turns import Turns


def test_a_save_outlasts_a_cancel_that_drops_the_commands_around_it():
    done, ready = [], []
    turns = Turns(lambda: bool(ready))
    turns.take(lambda: done.append("step"))
    turns.insist(lambda: done.append("save"))
    turns.drop()
    assert not done
    ready.append(True)
    turns.serve()
    assert done == ["save"]

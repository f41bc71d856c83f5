"""What the window says while it cannot keep the user's work."""

from tests.window.files import offers, set_eta
from viz.engine.errors import InputError


def test_the_warning_outlasts_other_messages_and_goes_when_there_is_room_again(ui, monkeypatch):
    def refuse():
        raise InputError("The disk is full.")

    def is_warned_after_a_tick():
        ui.window.scribe._timer.timeout.emit()
        return any("not being kept" in offer.text.text() for offer in offers(ui))

    with monkeypatch.context() as patch:
        patch.setattr(ui.window.work.store, "flush", refuse)
        set_eta(ui, 0.033)
        assert [is_warned_after_a_tick() for _ in range(3)][-1]
        ui.press("Ctrl+P")
        assert "Pinned" in ui.message and is_warned_after_a_tick()
    assert not is_warned_after_a_tick()

from viz.window.playback.commands import Command, CommandQueue


class Rig:
    """A queue whose commands are answered only when the test says so."""

    def __init__(self):
        self.done, self.unanswered = [], True
        self.queue = CommandQueue(lambda: self.unanswered)

    def add(self, name, **options):
        def act():
            self.done.append(name)
            self.unanswered = True

        self.queue.add(Command(act, **options))

    def answer_all(self):
        for _ in range(10):
            self.unanswered = False
            self.queue.serve()
        assert self.queue.ready
        return self.done


def test_a_save_outlasts_a_cancel_that_drops_the_commands_around_it():
    rig = Rig()
    rig.add("step")
    rig.add("save", kept=True)
    rig.queue.clear()
    assert not rig.done
    assert rig.answer_all() == ["save"]


def test_what_a_command_adds_goes_before_later_ones_and_it_clears_none_of_them():
    rig = Rig()

    def change_and_step():
        rig.queue.clear()
        rig.add("change")
        rig.add("step")

    rig.queue.add(Command(change_and_step))
    rig.add("later")
    assert rig.answer_all() == ["change", "step", "later"]


def test_a_value_replaces_only_the_one_just_before_it():
    rig = Rig()
    for name, subject in (("1", "eta"), ("2", "eta"), ("step", None), ("3", "eta")):
        rig.add(name, subject=subject)
    assert rig.answer_all() == ["2", "step", "3"]


def test_withdrawing_spares_the_newest_and_other_senders():
    rig, clicker = Rig(), object()
    for name, sender in (("1", clicker), ("other", None), ("2", clicker), ("3", clicker)):
        rig.add(name, sender=sender)
    rig.queue.withdraw(clicker, spare=1)
    assert rig.answer_all() == ["other", "3"]

"""Dresses the window for a card, and puts it back afterwards."""

from viz.engine.frame import Position
from viz.files.demos import Demo
from viz.files.guides import ChangeTask, PredictTask
from viz.runs.guides.worked import WorkedCard
from viz.window.context import Context

_USUAL_SPEED, _LONGEST_SECONDS = 2, 6


class Staging:
    def __init__(self, context: Context) -> None:
        self._context, self._player = context, context.player

    def open_example(self, worked: WorkedCard) -> None:
        context, demo = self._context, worked.demo
        context.modes.stop_editing()
        context.keeper.guided = demo.setups[0].lesson
        context.session.view(axis=demo.view.axis, log=None)
        context.session.open_saved(demo.setups, demo.position)

    def dress(self, worked: WorkedCard) -> None:
        context, card = self._context, worked.card
        context.keeper.guided = worked.demo.setups[0].lesson
        for switch in ("predict", "more"):
            context.menus.actions[switch].setChecked(False)
        context.layout.show_settings_first()  # a card that says "under More" means there
        context.messages.dismiss()
        context.session.fence_undo(True)  # or the last card's run would come back under this card's words
        context.modes.guide(_too_soon(worked))
        context.layout.show_tab(
            card.panel.capitalize() if card.panel != "none" else "Working", "panel/code" in card.light
        )
        context.stage.maximise(None)
        context.stage.show_only(card.plots, card.hide)
        self._player.when_ready(lambda: context.stage.cameras.set(worked.demo.view.cameras, eased=True))
        context.spotlight.light("guide", card.light)
        context.stage.keep_ringed(card.ring - 1 if card.ring else None)
        if context.keeper.own_speed is None:
            context.keeper.own_speed = self._player.speed
        steps = max(end.step - start.step for start, end in zip(worked.opening, worked.closing, strict=True))
        self._player.set_speed(card.speed or max(_USUAL_SPEED, float(f"{steps / _LONGEST_SECONDS:.1g}")))
        self._player.stop = _stop_of(worked)

    def reveal(self, worked: WorkedCard) -> None:
        """Play on to the stop, from where the card opened unless the run is already on its way."""
        session, shown = self._context.session, self._player.snapshot
        if worked.stop == worked.demo.position or not shown:
            return
        if session.setups != worked.demo.setups:
            session.open_saved(worked.demo.setups, worked.demo.position)
        elif shown.ended or shown.position >= worked.stop:
            return
        self._player.when_ready(self._player.play)

    def put_back(self, worked: WorkedCard, left: Demo | None) -> None:
        """The runs as the student left them, or else the card's own solution. A stored answer runs no code."""
        lesson = worked.demo.setups[0].lesson
        if left is None or left.setups[0].lesson != lesson or any(setup.code for setup in left.setups):
            left = Demo(worked.solved, position=worked.stop)
        self._context.session.open_saved(left.setups, left.position, reframe=left.setups[0].edits == ())

    def clear(self) -> None:
        context = self._context
        context.keeper.guided, self._player.stop = "", None
        context.session.fence_undo(False)
        context.stage.show_only(())
        context.spotlight.light("guide", ())
        context.stage.keep_ringed(None)
        if context.keeper.own_speed is not None:
            self._player.set_speed(context.keeper.own_speed)
        context.keeper.own_speed = None


def _too_soon(worked: WorkedCard) -> list[str]:
    """A card with no panel has no settings either, unless it is about one."""
    card = worked.card
    if card.panel != "none":
        return []
    by_hand = {"pick", *(p.name for p in worked.opening[0].program.parameters if p.effect == "move")}
    sets_one = isinstance(card.task, ChangeTask) and card.task.solution.keys() - by_hand
    lights_one = any(target.startswith(("setting/", "button/more")) for target in card.light)
    return ["explanation"] if sets_one or lights_one else ["explanation", "settings"]


def _stop_of(worked: WorkedCard) -> Position | None:
    if worked.stops_at_end or not (worked.demo.stops or isinstance(worked.card.task, PredictTask)):
        return None
    return worked.stop

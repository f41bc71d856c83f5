"""The Edit and Run menus, whose actions the transport shares."""

from viz.lessons.registry import lesson_named
from viz.window.context import Context
from viz.window.keys import with_own_keys
from viz.window.panels.view_undo import ViewUndo

_EVENT_KEYS = ("Ctrl+Right", "Ctrl+Shift+Right")


def install(context: Context) -> None:
    player, session, menus, prediction = context.player, context.session, context.menus, context.prediction
    history = ViewUndo(session, context.stage)
    undo = menus.add("Edit", "undo", "&Undo", history.undo, "Ctrl+Z")
    redo = menus.add("Edit", "redo", "&Redo", history.redo, "Ctrl+Shift+Z", "Ctrl+Y")
    menus["Edit"].addSeparator()

    menus.add("Run", "play", "&Play or pause", player.toggle, "Space").setAutoRepeat(False)
    menus.add("Run", "step", "&Step", prediction.step, "Right")
    menus.add("Run", "step back", "Step &back", lambda: player.step(-1), "Left")
    menus.add("Run", "iteration", "One &iteration on", lambda: player.step_iterations(1), "Shift+Right")
    menus.add("Run", "iteration back", "One iteration bac&k", lambda: player.step_iterations(-1), "Shift+Left")
    menus.add("Run", "restart", "Back to the s&tart", player.restart, "Home")
    menus.add("Run", "end", "Run to the &end", player.run_to_end, "End")
    events = [menus.add("Run", f"event {n}", "", lambda n=n: run_to(n), key) for n, key in enumerate(_EVENT_KEYS)]  # type: ignore[misc]
    menus["Run"].addSeparator()
    menus.add("Run", "faster", "&Faster", lambda: player.change_speed(1), "+", "=")
    menus.add("Run", "slower", "S&lower", lambda: player.change_speed(-1), "-")
    menus["Run"].addSeparator()
    predict = menus.add_switch("Run", "predict", "P&redict each step", False, prediction.switch, "Ctrl+D")

    def run_to(place: int) -> None:
        def run() -> None:
            for name in list(lesson_named(session.setups[0].lesson).events)[place : place + 1]:
                player.run_to_event(name)

        player.when_ready(run)  # the events are those of the lesson that is on its way

    def stop_predicting(entering: bool) -> None:
        """The editor hides the panel in which it asks."""
        if entering:
            predict.setChecked(False)

    def show_undo() -> None:
        undo.setEnabled(history.can_undo)
        redo.setEnabled(history.can_redo)

    def show_events() -> None:
        words = list(lesson_named(session.setups[0].lesson).events.values())
        for place, action in enumerate(events):
            action.setVisible(place < len(words))
            action.setText(f"Run to the next {words[place]}" if place < len(words) else "")

    button = context.layout.add_button(
        "Predict", with_own_keys("Step asks what will happen, before it shows you (Ctrl+D)")
    )
    button.setCheckable(True)
    button.toggled.connect(predict.setChecked)
    predict.toggled.connect(button.setChecked)
    context.modes.editing_changed.connect(stop_predicting)
    context.modes.presenting_changed.connect(prediction.set_for_class)
    session.changed.connect(show_events)
    for signal in (player.asked, player.explored, player.failed, history.changed):
        signal.connect(show_undo)

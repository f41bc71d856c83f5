"""Choosing, on a plot's menu, what a demo shows the class."""

from PyQt6.QtWidgets import QMenu

from viz.canvas.plot import Plot
from viz.files.demos import FORMULA
from viz.window.context import Context


def offer_choice(context: Context, menu: QMenu, plot: Plot) -> None:
    if not (demo := context.playlist.on_screen):
        return
    everything = (*context.stage.plot_keys(), FORMULA)
    shown = [key for key in demo.presented if key in everything] or list(everything)

    def offer(text: str, key: str) -> None:
        after = [each for each in shown if each != key] if key in shown else [*shown, key]
        presented = () if set(after) == set(everything) else tuple(after)
        action = menu.addAction(text, lambda: context.playlist.alter(presented=presented))
        assert action
        action.setCheckable(True)
        action.setChecked(key in shown)
        action.setEnabled(any(each != FORMULA for each in after))

    menu.addSeparator()
    offer("Present this plot", plot.shared_key)
    offer("Present the formula", FORMULA)

"""A narrow stage, as beside the editor, shows its two main plots. This link leads through the others."""

from collections.abc import Callable, Sequence

from PyQt6.QtWidgets import QWidget

from viz.canvas.plot import Plot
from viz.window.keys import with_own_keys
from viz.window.widgets.buttons import button

_NARROW, _MOST_WHEN_NARROW = 560, 2  # pixels, and plots


class MorePlots:
    def __init__(self, stage: QWidget, maximise: Callable[[str | None], None]) -> None:
        self._stage = stage
        self._next: str | None = None
        self.link = button(
            "", lambda: maximise(self._next), "link", with_own_keys("Ctrl+M also steps through the plots")
        )
        self.link.setParent(stage)
        self.link.hide()

    def take(self, plots: Sequence[Plot], maximised: str | None) -> list[str]:
        """Returns the keys of those that there is no room for, and shows the link if there are any."""
        by_size = sorted(plots, key=lambda plot: (not plot.lead, plot.small))
        keys = [plot.key for plot in by_size[_MOST_WHEN_NARROW:]] if self._stage.width() < _NARROW else []
        self.link.setVisible(bool(keys))
        later = keys[keys.index(maximised) + 1 :] if maximised in keys else keys
        self._next = later[0] if later else None
        if not later:
            self.link.setText("‹ Back to the main plots")
        elif maximised:
            self.link.setText("Next plot ›")
        else:
            self.link.setText("1 more plot ›" if len(keys) == 1 else f"{len(keys)} more plots ›")
        self.link.adjustSize()
        self.link.move(self._stage.width() - self.link.width(), self._stage.height() - self.link.height())
        return keys

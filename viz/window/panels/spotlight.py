"""Lights what a card or a term speaks of."""

from collections.abc import Sequence
from functools import partial

from PyQt6.QtCore import QPoint, QRect
from PyQt6.QtWidgets import QWidget

from viz.canvas.plot import Mark, Plot
from viz.canvas.widget.canvas import PlotCanvas
from viz.runs.guides.lighting import is_lit
from viz.runs.plots import is_plot
from viz.window.panels.data_page import DataPage
from viz.window.panels.explanation import Explanation
from viz.window.panels.header import Header
from viz.window.panels.settings_panel import SettingsPanel
from viz.window.panels.settings_strip import SettingsStrip
from viz.window.panels.stage import Stage
from viz.window.panels.transport import Transport
from viz.window.playback.session import Session
from viz.window.widgets.halo import Halo

_Group = tuple[QWidget, ...]  # what one ring goes round


class Spotlight:
    """Marks get a halo, and widgets a ring. The light of the owner "term" stands in for all others while it lasts."""

    def __init__(
        self, session: Session, stage: Stage, header: Header, strip: SettingsStrip, more: SettingsPanel,
        data_page: DataPage, explanation: Explanation, transport: Transport,
    ) -> None:  # fmt: skip
        self.targets: dict[str, Sequence[str]] = {}
        self.rings: dict[_Group, Halo] = {}
        self.marks: dict[PlotCanvas, list[str]] = {}  # the names of those that are lit
        self._stage, self._header, self._strip, self._more = stage, header, strip, more
        self._data_page, self._explanation, self._transport = data_page, explanation, transport
        changes = (session.restated, session.viewing_changed, session.player.moved, strip.refitted)
        for signal in (*changes, explanation.tabs.pages.currentChanged, more.tabs.pages.currentChanged):
            signal.connect(self._follow)

    def light(self, owner: str, targets: Sequence[str]) -> None:
        """In place of this owner's last. viz.runs.guides.lighting has the targets' forms."""
        self.targets[owner] = targets
        self._follow()

    def lit_boxes(self) -> list[QRect]:
        """What is lit, in the window's coordinates. For marks, it is all that lies inside their plot's axes."""
        boxes = [ring.geometry() for ring in self.rings.values() if ring.widgets and ring.isVisible()]
        for canvas in filter(QWidget.isVisible, self.marks):
            boxes.append(canvas.view().area.toRect().translated(canvas.mapTo(canvas.window(), QPoint())))
        return boxes

    def _follow(self, *_: object) -> None:
        targets = self.targets.get("term") or [target for each in self.targets.values() for target in each]
        self._show_rings([group for target in targets for group in self._groups(target)])
        self._show_glows([target.partition("/") for target in targets])

    def _show_rings(self, groups: Sequence[_Group]) -> None:
        for group in self.rings.keys() - groups:
            if (ring := self.rings.pop(group)).widgets:
                ring.put_out()
        window = self._stage.window()
        assert window is not None
        self.rings |= {group: Halo(group, window) for group in set(groups) - self.rings.keys()}

    def _show_glows(self, targets: Sequence[tuple[str, str, str]]) -> None:
        before, self.marks = self.marks, {}
        for canvas in self._stage.canvases.values():
            if names := [name for key, _, name in targets if name and is_plot(canvas.plot, key)]:
                self.marks[canvas] = names
            if names != before.get(canvas, []):
                canvas.dress = partial(_glowing, names) if names else None
                canvas.viewport().update()

    def _groups(self, target: str) -> list[_Group]:
        kind, _, name = target.partition("/")
        if kind == "setting":
            return self._setting(name)
        if kind == "button":
            header = {text.lower(): button for text, button in self._header.buttons.items()}
            buttons = {**self._transport.buttons, **header, "more": self._strip.more}
            return [(buttons[name],)] if name in buttons else []
        if kind == "panel":
            return self._panel(name)
        return [(canvas,) for canvas in self._stage.canvases.values() if not name and is_plot(canvas.plot, kind)]

    def _setting(self, name: str) -> list[_Group]:
        if name in self._strip.shown:
            return [(self._strip.rows[name].body,)]
        row = self._more.rows.get(name) or self._data_page.rows.get(name)
        if row is None or row.body.isHidden():
            return []
        tab = self._more.tabs.buttons["Settings" if name in self._more.rows else "Data"]
        return [(self._strip.more,), (row.name, row.body) if tab.isChecked() else (tab,)]

    def _panel(self, name: str) -> list[_Group]:
        """One that is behind another tab has its tab lit."""
        side = self._explanation
        if name == "sentence":
            return [(side.sentence,)]
        pages: dict[str, tuple[str, QWidget]] = {
            "working": ("Working", side.working),
            "code": ("Working", side.code),
            "points": ("Points", side.points),
            "history": ("History", side.history),
        }
        if name not in pages:
            return []
        tab, page = pages[name]
        button = side.tabs.buttons[tab]
        return [(page if button.isChecked() else button,)]


def _glowing(names: Sequence[str], plot: Plot) -> Plot:
    from viz.canvas.marks.glow import with_glow

    return with_glow(plot, is_lit=partial(_is_among, names))


def _is_among(names: Sequence[str], mark: Mark) -> bool:
    return any(is_lit(mark, name) for name in names)

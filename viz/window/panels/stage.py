"""The plots of the frames on show, laid out around a presentation's board if there is one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from PyQt6.QtCore import QPoint, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QMenu, QWidget

from viz.canvas.marks.points import data_points
from viz.canvas.marks.shapes import Marker
from viz.canvas.paint.layout import arrange
from viz.canvas.plot import Mark, Plot
from viz.canvas.style import CHANGE, TEXT
from viz.canvas.widget.canvas import PlotCanvas
from viz.canvas.widget.gestures import Tool
from viz.canvas.widget.space_canvas import SpaceCanvas
from viz.files.demos import DemoView
from viz.kit.chore import chores_of
from viz.runs.comparing import tag_rings
from viz.runs.explaining import spoiler_of
from viz.runs.guides.lighting import with_hidden
from viz.runs.naming import run_names
from viz.runs.plots import picked, plots_of
from viz.runs.presets import lead_of
from viz.runs.revising import to_front
from viz.window import theme
from viz.window.panels.cameras import Cameras
from viz.window.panels.hand_edits import HandEdits
from viz.window.panels.key_pointer import KeyPointer
from viz.window.panels.lights import Lights
from viz.window.panels.more_plots import MorePlots
from viz.window.panels.path_ahead import PathAhead
from viz.window.playback.session import Session

_GAP = 8
_ROOM_FOR_USUAL_TYPE = 810, 420
_SECONDS_FOR_SMALL_PLOTS = 0.058


class Stage(QWidget):
    row_hovered = pyqtSignal(object)
    pointed = pyqtSignal(float, float)
    menu_opening = pyqtSignal(QMenu, object)  # and its plot, so that a feature can add to it
    tabbed_to = pyqtSignal(bool)  # whether the keys have the pointer on a plot
    grabbed_nothing = pyqtSignal()  # with the keys
    view_moved = pyqtSignal()  # the user has panned, zoomed or turned a plot
    view_set = pyqtSignal()  # a saved view has been restored

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.canvases: dict[str, PlotCanvas] = {}
        self.cameras = Cameras(self.canvases)
        self.board: QWidget | None = None
        self.lead = ""  # the key of the plot that the preset makes the largest
        self.easing = True
        self.scale = self._most_scale = 1.0
        self.maximised: str | None = None
        self.hand_edits = HandEdits(session)
        self._session = session
        self._plots: list[Plot] = []
        self._names: list[str] = []
        self._tool: Tool | None = None
        self.predicting = False
        self._only: Sequence[str] = ()
        self._presented: Sequence[str] = ()
        self._hidden: Sequence[str] = ()
        self._overlays: dict[str, Mapping[str, Sequence[Mark]]] = {}
        self._lit_row: int | None = None
        self._ringed_row: int | None = None
        self._lights = Lights()
        self._lights.changed.connect(self._show_extras)
        self.path_ahead = PathAhead(session)
        self.path_ahead.changed.connect(self.redraw)
        self._asking: str | None = None
        self._board_height = 0.0
        self._awaiting = 0  # chores that were still to do when the plots were drawn
        self._hurried = False  # when last drawn
        self._tag: object = None  # of the runs last drawn
        self.more_plots = MorePlots(self, self.maximise)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Plots")
        session.changed.connect(self._rename)
        session.reframed.connect(self.reset_views)
        session.viewing_changed.connect(self.redraw)
        session.player.moved.connect(self._on_moved)
        session.player.explored.connect(self._on_explored)
        session.player.playing_changed.connect(self._on_playing_changed)

    def _on_moved(self) -> None:
        player = self._session.player
        assert player.snapshot
        if player.snapshot.tag is self._tag:  # a step and not a change, so the hand has let go
            for canvas in self.canvases.values():
                canvas.release_view()
        self._tag = player.snapshot.tag
        # A pan repaints anyway, and at full speed easing too would starve the worker.
        busy = player.hurrying and any(canvas.is_sliding for canvas in self.canvases.values())
        self.redraw(player.ease_seconds if self.easing and not busy else 0.0)

    def _on_explored(self) -> None:
        shown = self._session.player.snapshot
        if shown and len(chores_of(shown.frames)) < self._awaiting:
            self.redraw()

    def _on_playing_changed(self) -> None:
        if self._hurried and not self._session.player.hurrying:
            self.redraw()

    def redraw(self, ease_seconds: float = 0.0) -> None:
        if not (shown := self._session.player.snapshot):
            return
        shapes = self._shapes()
        order = self._order()
        frames, names = [shown.frames[run] for run in order], [self._names[run] for run in order]
        self._awaiting = len(chores_of(frames))
        plots = plots_of(frames, names, self._session.viewing, self.lead, self._only, wait=False)
        plots = [with_hidden(plot, self._hidden) for plot in plots]
        self._plots = [_keyed(plot, order) for plot in self.path_ahead.added_to(plots, names)]
        if self.board is not None:  # hints are no use to a class
            self._plots = [replace(plot, hint="") for plot in self._plots]
        style = replace(theme.current(), scale=self.scale, projected=self.board is not None)
        spoiler = spoiler_of(shown.frame) if self.predicting and not self._session.player.hurrying else None
        self._hurried = self._session.player.hurrying
        for plot in self._plots:
            if self._can_wait(plot):
                continue
            if spoiler:
                plot = plot.without(spoiler)
            if self._hurried:
                plot = plot.in_a_hurry()
            if plot.key in self.canvases and type(self.canvases[plot.key]) is not _canvas_for(plot):
                self._drop(plot.key)
                shapes = []
            if plot.key not in self.canvases:
                self.canvases[plot.key] = self._new_canvas(plot)
            canvas = self.canvases[plot.key]
            canvas.easing = self.easing
            # A drag always changes a surface, but often leaves the plots beside it as they were.
            canvas.sparing = self._session.in_gesture and plot.z is None and not canvas.isHidden()
            canvas.show_plot(plot, style, ease_seconds)
        if shapes != self._shapes():
            for key in self.canvases.keys() - {plot.key for plot in self._plots}:
                self._drop(key)
            self.cameras.apply()
            self.maximise(self.maximised)
        self._show_extras()

    def _drop(self, key: str) -> None:
        self.canvases[key].hide()
        self.canvases.pop(key).deleteLater()

    def _can_wait(self, plot: Plot) -> bool:
        """Training stops while a frame is drawn. So in a hurry, the small plots beside a network skip some frames.

        So does a plot of runs to choose from, which barely changes; and all the others while one's view moves.
        """
        canvas = self.canvases.get(plot.key)
        skips = plot.click_runs or any(each.diagram for each in self._plots)
        sliding = [each for each in self.canvases.values() if each.is_sliding]
        if not (self._hurried and canvas and ((plot.small and skips) or (sliding and canvas not in sliding))):
            return False
        return perf_counter() - canvas.shown_at < _SECONDS_FOR_SMALL_PLOTS

    def _order(self) -> list[int]:
        """The runs' places, in the order that the plots know them by. The first is the one with handles to drag."""
        return to_front(range(len(self._session.setups)), self._session.explained)

    def _shapes(self) -> list[tuple[str, bool, bool]]:
        return [(plot.key, plot.small, plot.lead) for plot in self._plots]

    def reset_views(self) -> None:
        for canvas in self.canvases.values():
            canvas.reset_view()

    def maximise(self, key: str | None) -> None:
        """Give one plot all of the room; or, with None, show them all."""
        self.maximised = key if key in self.canvases else None
        self.lay_out()

    def show_only(self, keys: Sequence[str], hidden: Sequence[str] = ()) -> None:
        """The first is the largest. With none, it shows them all. Each mark to hide is given as PLOT/MARK."""
        self._only, self._hidden = keys, hidden
        self.redraw()

    def present(self, keys: Sequence[str]) -> None:
        """Like `show_only`, but the others can still be maximised, and they come back for Predict."""
        if keys != self._presented:
            self._presented = keys
            self.lay_out()

    def plot_keys(self) -> list[str]:
        """The largest first. Compared runs' copies of a plot count as one."""
        return list(dict.fromkeys(plot.shared_key for plot in sorted(self._plots, key=lambda plot: not plot.lead)))

    def maximise_next(self) -> None:
        keys = [None, *(plot.key for plot in self._plots)]
        self.maximise(keys[(keys.index(self.maximised) + 1) % len(keys)])

    def view(self) -> DemoView:
        """How the user is looking at the plots."""
        zooms = {key: ranges for key, canvas in self.canvases.items() if (ranges := canvas.zoom())}
        return DemoView(*self._session.viewing, self.maximised, zooms, dict(self.cameras.angles))

    def restore_view(self, view: DemoView) -> None:
        self._session.view(axis=view.axis, log=view.log)
        self.maximise(view.maximised)
        self._zoom_and_aim(view)
        self.view_set.emit()

    def frame_as(self, view: DemoView) -> None:
        """With its zooms and cameras, and no others."""
        self.reset_views()
        self._zoom_and_aim(view)

    def _zoom_and_aim(self, view: DemoView) -> None:
        for key in view.zooms.keys() & self.canvases.keys():
            with suppress(OverflowError):  # as powers of ten, on an axis that has since become logarithmic
                self.canvases[key].set_zoom(view.zooms[key])
        self.cameras.set(view.cameras)

    def rearrange(self, scale: float, board: QWidget | None = None, board_height: float = 0.0) -> None:
        self._most_scale, self.board, self._board_height = scale, board, board_height
        self.scale = self._fitting_scale()
        self.lay_out()
        self.redraw()

    def _fitting_scale(self) -> float:
        """Enlarged type gives way to a note or the settings, or it would leave no room for the marks."""
        width, height = _ROOM_FOR_USUAL_TYPE
        return max(min(self._most_scale, self.width() / width, self.height() / height), 1.0)

    def lay_out(self) -> None:
        """Call this after showing or hiding the board."""
        plots = [plot for plot in self._plots if self.maximised in (None, plot.key)]
        if not (self.maximised or self.predicting):
            plots = picked(plots, self._presented) or plots
        space = QRectF(self.rect())
        left_out = self.more_plots.take(self._plots if self.board is None else [], self.maximised)
        if left_out:
            plots = [plot for plot in plots if self.maximised or plot.key not in left_out]
            plots.sort(key=lambda plot: not plot.lead)
            space.setBottom(self.more_plots.link.y())
        widgets: list[QWidget] = [self.canvases[plot.key] for plot in plots]
        board_height = 0.0
        if self.board is not None and (self.board.isHidden() or self.maximised):
            self.board.move(-10_000, 0)
        elif self.board is not None:
            widgets.append(self.board)
            board_height = self._board_height * self.scale / self._most_scale
        if left_out and not self.maximised:
            height = (space.height() - _GAP) // 2
            rects = [QRectF(0, top, space.width(), height) for top in (0, height + _GAP)]
        else:
            rects = arrange(plots, space, _GAP * self.scale, board_height)
        for widget, rect in zip(widgets, rects, strict=False):
            widget.setGeometry(rect.toRect())
        for canvas in self.canvases.values():
            canvas.setVisible(canvas in widgets)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self.scale == self._fitting_scale():
            self.lay_out()
        else:
            self.rearrange(self._most_scale, self.board, self._board_height)

    # What other panels draw on the plots, and ask of them

    def set_tool(self, tool: Tool | None) -> None:
        self._tool = tool
        self._show_extras()

    def light_row(self, row: int | None) -> None:
        self._lit_row = row
        self._show_extras()

    def keep_ringed(self, row: int | None) -> None:
        """The ring follows the point from step to step."""
        self._ringed_row = row
        self._show_extras()

    def set_predicting(self, on: bool) -> None:
        """While it is on, a step that has a question is drawn without the marks that would answer it."""
        self.predicting = on
        self.path_ahead.hide("predict", on)
        self.redraw()
        self.lay_out()

    def ask(self, plot: str | None) -> None:
        """Take clicks on one plot as answers."""
        self._asking = plot
        self._show_extras()

    def overlay(self, owner: str, marks: Mapping[str, Sequence[Mark]]) -> None:
        """Marks for each plot's key, in place of this owner's last."""
        self._overlays[owner] = marks
        self._show_extras()

    def rings(self, row: int | None, ink: str = TEXT, text: str = "") -> dict[str, list[Mark]]:
        """Marks that single out a data point, in every plot that shows it. A question may have hidden some."""
        found = {key: points for key, canvas in self.canvases.items() if (points := data_points(canvas.plot))}
        return {
            key: [Marker((points.x[row], points.y[row]), 24, "ring", text, ink=ink)]
            for key, points in found.items()
            if row is not None and row < len(points.x)
        }

    def _show_extras(self) -> None:
        overlays = list(self._overlays.values())
        overlays += [self.rings(row) for row in {self._lit_row, self._ringed_row} if row is not None]
        overlays.append(self._lights.marks(self._plots))
        if self._session.explained:
            overlays.append({plot.key: tag_rings(plot, 0) for plot in self._plots})
        if self._plots and (new := self.hand_edits.new_row()) is not None:
            overlays.append(self.rings(new, CHANGE, "new point"))
        for key, canvas in self.canvases.items():
            canvas.tool, canvas.asking = self._tool, key == self._asking
            canvas.show_extras([mark for overlay in overlays for mark in overlay.get(key, ())])

    def _rename(self) -> None:
        self._names, self.lead = run_names(self._session.setups), lead_of(self._session.setups[0])
        self.cameras.follow(self._session.setups[0])

    def _new_canvas(self, plot: Plot) -> PlotCanvas:
        canvas, session, key = _canvas_for(plot)(plot, theme.current(), self), self._session, plot.key
        canvas.editor = self.hand_edits
        canvas.run_clicked.connect(lambda run: session.explain_run(self._order()[run]))
        canvas.gesture_began.connect(self._on_grabbed)
        canvas.changed.connect(self._on_changed)
        canvas.gesture_ended.connect(session.end_gesture)
        pointer = KeyPointer(canvas)
        pointer.moved.connect(self._on_key_pointer)
        pointer.grabbed_nothing.connect(self.grabbed_nothing)
        canvas.row_hovered.connect(self.row_hovered)
        self._lights.watch(canvas)
        if isinstance(canvas, SpaceCanvas):
            self.cameras.watch(canvas)
            canvas.aimed.connect(self.view_moved)
        canvas.panned.connect(self.view_moved)
        canvas.pointed.connect(self.pointed)
        canvas.title_double_clicked.connect(lambda: self.maximise(None if self.maximised else key))
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        canvas.customContextMenuRequested.connect(lambda at: self._offer_menu(key, at))
        return canvas

    def _on_key_pointer(self, marks: Mapping[str, Sequence[Mark]]) -> None:
        if bool(marks) != bool(self._overlays.get("keys")):
            self.tabbed_to.emit(bool(marks))
        self.overlay("keys", marks)

    def _on_grabbed(self) -> None:
        self._session.begin_gesture(self.sender())

    def _on_changed(self, changes: Mapping[str, object]) -> None:
        # The plots must not slide about under the hand that is changing them.
        hand = self.sender()
        for canvas in self.canvases.values():
            if canvas is hand or not canvas.plot.small:
                canvas.hold_view()
        if not any(canvas.hasFocus() for canvas in self.canvases.values()):
            self.setFocus()
        new_run = isinstance(hand, PlotCanvas) and hand.plot.click_runs
        self._session.change(changes, hand, new_run=new_run)
        if new_run:
            self._session.player.when_ready(self._session.player.run_to_end)

    def _offer_menu(self, key: str, at: QPoint) -> None:
        menu, canvas = QMenu(self), self.canvases[key]
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Reset view", canvas.reset_view)
        if isinstance(canvas, SpaceCanvas) and canvas in self.cameras.tiltable():
            menu.addAction("Show in 2-D" if canvas.tilted else "Show in 3-D", self.cameras.switch)
        menu.addAction("Show all plots" if self.maximised else "Maximise", canvas.title_double_clicked.emit)
        self.menu_opening.emit(menu, canvas.plot)
        menu.popup(canvas.mapToGlobal(at))


def _canvas_for(plot: Plot) -> type[PlotCanvas]:
    if plot.z:
        return SpaceCanvas
    if not plot.diagram:
        return PlotCanvas
    from viz.canvas.widget.network_canvas import NetworkCanvas

    return NetworkCanvas


def _keyed(plot: Plot, order: Sequence[int]) -> Plot:
    """A run's own plot keeps its key, and so its canvas and its zoom, whichever run is explained."""
    if plot.run is None:
        return plot
    return replace(plot, key=f"{plot.shared_key}{order[plot.run] or ''}")

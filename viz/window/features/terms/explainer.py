"""Explains one term at a time: the one under the pointer, or the one that the keys have reached."""

from collections.abc import Iterator

from PyQt6.QtCore import QEvent, QMargins, QObject, QPoint, QRect, QTimer
from PyQt6.QtWidgets import QToolTip, QWidget

from viz.engine.errors import InputError
from viz.runs.explaining import spoiler_of
from viz.runs.guides.quantities import present_value
from viz.runs.guides.terms import Term
from viz.runs.naming import lettered
from viz.window.context import Context
from viz.window.features.terms.popup import Highlighter, Popup, around
from viz.window.features.terms.spots import Spot, spots_in
from viz.window.panels.glossed import Glossed
from viz.window.panels.side import Side
from viz.window.widgets.focus import in_reading_order
from viz.window.widgets.halo import lineage, seen_box

_FOLLOW_MILLISECONDS = 100  # a number that changes faster than this cannot be read
_REACH = QMargins(3, 2, 3, 2)


class Explainer(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.spot: Spot | None = None
        self.by_keys = False
        self.popup, self._highlighter = Popup(context.window), Highlighter(context.window)
        self._context, self._window = context, context.window
        self._word = self._reading = QRect()  # where the term stands in the window, and its paragraph above and below
        self._keys = ""
        self._pointed: QWidget | None = None
        self._later = QTimer(self)
        self._later.setSingleShot(True)
        self._later.timeout.connect(self._follow)
        self.popup.tabbed.connect(self.walk)
        self.popup.dismissed.connect(self.put_away)
        context.player.moved.connect(self._on_moved)
        context.session.changed.connect(self.put_away)
        context.modes.presenting_changed.connect(self.put_away)

    def point_at(self, at: QPoint) -> None:
        """In the window's coordinates. A pointer that is on no term leaves the keys' term alone."""
        widget = self._window.childAt(at)
        spots = [spot for part in (lineage(widget) if widget else ()) for spot in self._spots(part)]
        near = [spot for spot in spots if any((box + _REACH).contains(at) for box in self.boxes(spot))]
        if not near:
            if not self.by_keys:
                self.put_away()
            return
        spot = min(near, key=lambda spot: (around(self.boxes(spot)).center() - at).manhattanLength())
        if spot != self.spot and widget:
            self.put_away()
            self._pointed = widget
            widget.installEventFilter(self)
            QToolTip.hideText()
            self._show(spot, "")

    def walk(self, by: int) -> None:
        """On to the next or the previous of the terms on screen."""
        spots = self.on_screen()
        if not spots:
            self._context.messages.tell("There are no terms on screen to explain.")
            return
        headings = [spot.term.names[0] for spot in spots]
        place = min(by, 0) % len(spots)
        if self.spot and self.spot.term.names[0] in headings:
            place = (headings.index(self.spot.term.names[0]) + by) % len(spots)
        self.by_keys, self._pointed = True, None
        self._show(spots[place], f"{place + 1} of {len(spots)}. Tab goes to the next, and Esc leaves.")
        self.popup.setFocus()

    def on_screen(self) -> list[Spot]:
        """The first place where each term shows. The explanation comes before the plots."""
        widgets = list(in_reading_order(self._window))
        widgets.sort(key=lambda widget: not any(isinstance(part, Side) for part in lineage(widget)))
        first: dict[str, Spot] = {}
        for widget in widgets:
            for spot in self._spots(widget):
                if self.boxes(spot):
                    first.setdefault(spot.term.names[0], spot)
        return list(first.values())

    def put_away(self) -> None:
        if self.spot is None:
            return
        self.spot, self.by_keys, self._pointed = None, False, None
        if self.popup.hasFocus():
            self._context.stage.setFocus()
        self.popup.hide()
        self._highlighter.hide()
        self._context.spotlight.light("term", ())

    def boxes(self, spot: Spot) -> list[QRect]:
        """Those that are in view, in the window's coordinates."""
        corner, seen = spot.widget.mapTo(self._window, QPoint()), seen_box(spot.widget, self._window)
        boxes = (box.toAlignedRect().translated(corner) for box in spot.boxes)
        return [box for box in boxes if seen.contains(box.center())]

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event is None or watched is not self._pointed:
            return False
        if event.type() == QEvent.Type.Hide:
            self.put_away()
        return event.type() == QEvent.Type.ToolTip  # which would only say less, on top of the pop-up

    def _spots(self, widget: QWidget) -> Iterator[Spot]:
        if self._context.player.snapshot:
            yield from spots_in(widget, self._context.session.explained_frame.program)

    def _show(self, spot: Spot, keys: str) -> None:
        self.spot, self._keys, self._word = spot, keys, around(self.boxes(spot))
        paragraph = seen_box(spot.widget, self._window) if isinstance(spot.widget, Glossed) else self._word
        self._reading = QRect(self._word.left(), paragraph.top(), self._word.width(), paragraph.height())
        self._context.spotlight.light("term", spot.term.light)
        self._highlighter.cover(self.boxes(spot))
        self._say(spot)

    def _say(self, spot: Spot) -> None:
        lit = self._context.spotlight.lit_boxes() if spot.term.light else []
        self.popup.say(_heading(spot), spot.term.meaning, self._value(spot.term), self._keys)
        self.popup.stand_by(self._reading, lit)

    def _value(self, term: Term) -> str:
        """Empty at a step that has none, and where it might answer the question that is being asked."""
        session = self._context.session
        if not term.value or (self._context.stage.predicting and spoiler_of(session.explained_frame) == "answer"):
            return ""
        try:
            text = present_value(term.value, session.explained_frame, self._context.appearance.digits)
        except InputError:
            return ""
        if len(session.setups) > 1:
            return f"Now, in run {lettered(session.setups)[session.explained].letter}: {text}"
        return f"Now: {text}"

    def _on_moved(self) -> None:
        if self.spot and not self._later.isActive():
            self._later.start(_FOLLOW_MILLISECONDS if self._context.player.hurrying else 0)

    def _follow(self) -> None:
        """The term stays, with its new value, though the words that it stood in may have gone."""
        if not (spot := self.spot):
            return
        under = self._window.childAt(self._word.center())
        there = [each for part in (lineage(under) if under else ()) for each in self._spots(part)]
        same = [each for each in there if each.term == spot.term and around(self.boxes(each)) == self._word]
        if not same and self.by_keys and not self._context.player.playing:
            same = [each for each in self.on_screen() if each.term == spot.term]
        if same:
            self._show(same[0], self._keys)
        else:
            self._highlighter.hide()
            self._say(spot)


def _heading(spot: Spot) -> str:
    """Its own heading, and the name that it has here if that is another."""
    heading, here = spot.term.names[0], " ".join(spot.written.split())
    is_a_form_of_it = len(heading) > 3 and here.lower().startswith(heading.lower()[:-1])
    return heading if here in ("", heading) or is_a_form_of_it else f"{here} ({heading})"

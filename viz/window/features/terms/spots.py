"""Where the terms are, in each kind of widget that shows any."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtWidgets import QHeaderView, QLabel, QWidget

from viz.canvas.paint.axes import title_passages
from viz.canvas.paint.card import heading_passages
from viz.canvas.paint.passages import Passage, on_line
from viz.canvas.widget.canvas import PlotCanvas
from viz.kit.lesson import Lesson
from viz.runs.guides.notation import terms_in_code, terms_in_formula
from viz.runs.guides.settings import auto_term, setting_term
from viz.runs.guides.terms import Term, terms_in, terms_of
from viz.window.panels.code_view import CodeView
from viz.window.panels.controls import ParameterRow
from viz.window.panels.glossed import Glossed
from viz.window.panels.phase_pills import PhasePills
from viz.window.panels.working_view import WorkingView
from viz.window.widgets.number_table import NumberTable

_A_PHASE = "One of the kinds of step that this algorithm takes. When it is filled in, the words below say what it did."


class Spot(NamedTuple):
    term: Term
    written: str  # as it stands there
    widget: QWidget
    boxes: Sequence[QRectF]  # in the widget


def spots_in(widget: QWidget, program: Lesson) -> Iterator[Spot]:
    """In reading order. What scrolls is found from the widget that scrolls it, and not from the parts within."""
    if isinstance(widget, WorkingView):
        yield from _in_working(widget, program)
    elif isinstance(widget, CodeView):
        yield from _in_code(widget, program)
    elif isinstance(widget, PhasePills):
        yield from _in_pills(widget, program)
    elif isinstance(row := widget.property("setting"), ParameterRow):
        yield from _in_setting(widget, row, program)
    else:
        yield from _in_words(widget, _passages(widget), program)


def _passages(widget: QWidget) -> Iterable[Passage]:
    if isinstance(widget, Glossed):
        return widget.passages()
    if isinstance(widget, PlotCanvas):
        rect, plot, view = QRectF(widget.rect()), widget.plot, widget.view()
        labels = widget.labels.passages() if widget.labels else ()
        return [*heading_passages(rect, plot, view.style), *title_passages(rect, plot, view), *labels]
    if isinstance(widget, QHeaderView) and isinstance(table := widget.parent(), NumberTable):
        return _headings(widget, table.cells.names)
    return ()


def _headings(header: QHeaderView, names: Sequence[str]) -> Iterator[Passage]:
    for place, name in enumerate(names):
        cell = QRectF(header.sectionViewportPosition(place), 0, header.sectionSize(place) - 4, header.height())
        yield on_line(name, header.font(), cell, Qt.AlignmentFlag.AlignRight)


def _in_words(widget: QWidget, passages: Iterable[Passage], program: Lesson) -> Iterator[Spot]:
    for text, boxes in passages:
        for start, end, key in terms_in(text, program.name, program.inputs.data):
            yield Spot(terms_of(program.name)[key], text[start:end], widget, boxes(start, end))


def _in_pills(pills: PhasePills, program: Lesson) -> Iterator[Spot]:
    for text, boxes in pills.passages():
        named = list(_in_words(pills, [Passage(text, boxes)], program))
        yield from named or [Spot(Term([text], _A_PHASE), "", pills, boxes(0, len(text)))]


def _in_working(view: WorkingView, program: Lesson) -> Iterator[Spot]:
    for part in view.parts():
        if isinstance(part, Passage):
            yield from _in_words(view, [part], program)
            continue
        for start, end, key in terms_in_formula(part, program.name):
            box, term = QRectF(), terms_of(program.name)[key]
            for symbol in part[start:end]:
                box |= symbol.box
            yield Spot(term, "", view, [box.adjusted(0, -2, 0, 2)])


def _in_code(view: CodeView, program: Lesson) -> Iterator[Spot]:
    """A helper, or a student's code, may have its own use for a letter."""
    letters = not (view.helper_is_open or program.code)
    for text, boxes in view.lines.passages():
        for start, end, key in terms_in_code(text, program.name, letters):
            yield Spot(terms_of(program.name)[key], text[start:end], view.lines, boxes(start, end))


def _in_setting(widget: QWidget, row: ParameterRow, program: Lesson) -> Iterator[Spot]:
    box = QRectF(widget.rect())
    if widget is row.auto:
        yield Spot(auto_term(row.parameter, program), "", widget, [box])
    elif isinstance(widget, QLabel):
        text, boxes = on_line(widget.text(), widget.font(), box, widget.alignment())
        if widget is row.name:
            yield Spot(setting_term(row.parameter, row.help, program), "", widget, boxes(0, len(text)))
        else:
            yield from _in_words(widget, [Passage(text, boxes)], program)

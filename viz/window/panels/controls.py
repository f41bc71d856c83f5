"""A row of widgets for each kind of parameter."""

import json
import math
import re
from collections.abc import Callable, Mapping
from typing import Any

from PyQt6.QtCore import QEvent, Qt, pyqtSignal
from PyQt6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QBoxLayout, QFormLayout, QLineEdit, QWidget

from viz.engine.errors import InputError, Slip
from viz.kit.lesson import Lesson
from viz.kit.parameters import Choice, Control, Number, Numbers, Parameter, Phrase, SeedNumber, Switch, Word, Words
from viz.window.panels.slider_scale import SliderScale
from viz.window.playback.session import Session
from viz.window.widgets.buttons import Toggle, button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label, magnified
from viz.window.widgets.layouts import column, panel, row
from viz.window.widgets.slider import Slider

NUMBER_WIDTH, SEED_WIDTH = 76, 112

_LONGEST_NUMBER = 7  # characters that fit in that width
_NOTCHES = 1000
_SHORTEST_SLIDER, _SHORTEST_LIST, _GROWTH, _TYPING_ROOM = 64, 74, 80, 500  # in the strip
_PADDING = 18  # of a field, on both sides
_EFFECTS = {
    "restart": "Changing it restarts the run.",
    "carry on": "In mid-run, the run carries on with the new value.",
    "move": "In mid-run, it takes effect from the step on screen.",
    "view": "",
}


class Field(QLineEdit):
    """Sends what is typed on Enter or on leaving, and otherwise shows what it is told."""

    focus_changed = pyqtSignal()

    def __init__(self, name: str, typed: Callable[[str], object], width: int = 0) -> None:
        super().__init__()
        self._typed, self._shown, self._by_mouse = typed, "", False
        self._sent, self._width = "", width
        self.setAccessibleName(name)
        if width:
            self.setFixedWidth(width)
            self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.editingFinished.connect(self._on_finished)
        self.returnPressed.connect(self._on_return)

    def show_text(self, text: str) -> None:
        self._shown = text
        if not self.isModified():
            self.setText(text)
            self.setCursorPosition(0)
            self._fit_width()

    def forget_sent(self) -> None:
        self._sent = ""

    def give_back(self, error: Exception) -> None:
        """What was typed here, if it was refused, so that it need only be mended."""
        sent, self._sent = self._sent, ""
        if not (sent and isinstance(error, InputError) and self.isVisible()):
            return
        self.setText(sent)
        self.setFocus(Qt.FocusReason.MouseFocusReason if self._by_mouse else Qt.FocusReason.OtherFocusReason)
        if isinstance(error, Slip) and error.text == sent:
            self.setCursorPosition(error.start)
            self.cursorForward(True, error.end - error.start)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        """A long formula that is cut off between two terms must not look whole."""
        super().paintEvent(event)
        fits = self.fontMetrics().horizontalAdvance(self.text()) <= self.width() - _PADDING
        if fits or self.hasFocus() or self.alignment() & Qt.AlignmentFlag.AlignRight:
            return
        end = self.rect().adjusted(self.width() - _PADDING - 6, 3, -3, -3)
        with QPainter(self) as painter:
            painter.fillRect(end, self.palette().base())
            painter.drawText(end, Qt.AlignmentFlag.AlignCenter, "…")

    def changeEvent(self, event: QEvent | None) -> None:
        super().changeEvent(event)
        if event and event.type() == QEvent.Type.FontChange:
            self._fit_width()

    def _fit_width(self) -> None:
        """A number that is cut short would read as a smaller one."""
        if self._width:
            is_long = len(self._shown) > _LONGEST_NUMBER
            needed = self.fontMetrics().horizontalAdvance(self._shown) + _PADDING + 4 if is_long else 0
            self.setFixedWidth(max(magnified(self, self._width), min(needed, magnified(self, SEED_WIDTH))))

    def focusInEvent(self, event: QFocusEvent | None) -> None:
        self._by_mouse = event is not None and event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)
        self.focus_changed.emit()

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        super().focusOutEvent(event)
        self.focus_changed.emit()

    def _on_finished(self) -> None:
        text, modified = self.text().strip(), self.isModified()
        self.setText(self._shown)  # until the run takes the new value, which it may refuse
        if modified and self.isVisible():  # else its lesson or question has gone
            self._sent = text
            self._typed(text)

    def _on_return(self) -> None:
        if self._by_mouse:  # so that Space and the arrows drive the run again
            self.clearFocus()


class ParameterRow:
    """It puts itself in the next row of a form. With no form, its `body` is one piece for the strip, name and all."""

    def __init__(self, parameter: Parameter, session: Session, form: QFormLayout | None = None) -> None:
        self.parameter, self._session, self._form = parameter, session, form
        self._value: Any = None
        self._scale = SliderScale()
        self.field: Field | None = None
        self.slider: Slider | None = None
        self.combo: Combo | None = None
        self.toggle: Toggle | None = None
        self.auto = button("auto", self._on_auto, "chip")
        self.auto.setCheckable(True)
        self.auto.setAccessibleName(f"{parameter.label}: automatic")
        self.line = self._widgets()
        if self.field and isinstance(parameter, Number):
            self.line.insertWidget(self.line.indexOf(self.field), self.auto)
        else:
            self.line.addWidget(self.auto)
        self.caption = label(kind="mark", wrap=form is not None)
        self.name = label(parameter.label, "name")
        if form is None:
            self.body = self._in_one_line()
        else:
            self.caption.setAlignment(Qt.AlignmentFlag.AlignRight)
            self.body = panel(column(self.line, self.caption, spacing=0))
            add_row(form, self.name, self.body)
        self.help = f"{parameter.help} {_EFFECTS[parameter.effect]}".strip()
        self.body.setToolTip(self.help)
        for widget in (self.name, self.auto, self.caption):
            widget.setProperty("setting", self)  # so that it can explain itself

    def _in_one_line(self) -> QWidget:
        if self.combo is not None:
            self.combo.hug_text(widest=170)
        if self.slider:
            self.slider.setMinimumWidth(_SHORTEST_SLIDER)
        self.caption.setIndent(0)
        if self.field and not isinstance(self.parameter, Number):
            self.field.setMinimumWidth(_SHORTEST_LIST)
        parts = row(column(None, self.name, self.caption, None, spacing=0), self.line, spacing=7)
        parts.setStretch(1, 1)
        return panel(parts)

    @property
    def growth(self) -> int:
        """How much more than its least width it can use in the strip."""
        is_list = self.field is not None and not isinstance(self.parameter, Number)
        return _GROWTH if self.slider or is_list else 0

    @property
    def typing_room(self) -> int:
        """While a long text is being typed, it has this in place of the settings after it in the strip."""
        is_long = isinstance(self.parameter, Phrase) and self.parameter.long
        return _TYPING_ROOM if is_long and self.field and self.field.hasFocus() else 0

    def set_visible(self, visible: bool) -> None:
        if self._form is not None:
            self._form.setRowVisible(self.body, visible)

    def _widgets(self) -> QBoxLayout:
        parameter = self.parameter
        if isinstance(parameter, Choice | Word):
            self.combo = Combo(parameter.label, self._set)
            return row(self.combo)
        if isinstance(parameter, Switch):
            self.toggle = Toggle()
            self.toggle.setAccessibleName(parameter.label)
            self.toggle.clicked.connect(self._on_toggle)
            return row(self.toggle, spacing=4) if self._form is None else row(self.toggle, None)
        width = SEED_WIDTH if isinstance(parameter, SeedNumber) else NUMBER_WIDTH
        self.field = Field(parameter.label, self._on_typed, width if isinstance(parameter, Number) else 0)
        if not isinstance(parameter, Number):
            # Queued, so that it comes after the field has been left, and shown the value that is still in force.
            self._session.refused.connect(self.field.give_back, Qt.ConnectionType.QueuedConnection)
            self._session.changed.connect(self.field.forget_sent)
            self._session.player.cancelled.connect(self.field.forget_sent)
            return row(self.field, spacing=4)
        if parameter.span is None:
            return row(None, self.field, spacing=4)
        self.slider = Slider(parameter.label, _NOTCHES)
        self.slider.sliderPressed.connect(lambda: self._session.begin_gesture(self.slider))
        self.slider.chosen.connect(self._on_slid)
        self.slider.sliderReleased.connect(self._session.end_gesture)
        return row(self.slider, self.field, spacing=4)

    def show_value(self, value: Any, automatic: bool | None, control: Control) -> None:
        """`automatic` is None for a setting that the lesson never chooses."""
        self._value, parameter = value, self.parameter
        self.auto.setVisible(automatic is not None and self.combo is None and value is not None)
        self.auto.setChecked(bool(automatic))
        self.caption.setVisible(control.mark is not None)
        if self.combo is not None:
            options = control.options or (parameter.options if isinstance(parameter, Choice) else ())
            self.combo.offer([(option, option) for option in dict.fromkeys([*options, value]) if option], value)
        if self.toggle:
            self.toggle.setChecked(bool(value))
        if self.field:
            self.field.setPlaceholderText("auto" if automatic is not None else "")
            self.field.show_text(_text(value))
            self.field.setToolTip(str(value) if isinstance(value, float) else "")
        if self.slider and isinstance(parameter, Number) and parameter.span:
            if not self.slider.isSliderDown():
                self._scale = SliderScale(*(control.span or parameter.span), parameter.log, control.tipping_point)
                self.slider.setValue(round(self._notch(value or 0)))
            self.slider.set_marks([self._notch(control.mark[0])] if control.mark else ())
            self.caption.setText(control.mark[1] if control.mark else "")

    def _notch(self, value: float) -> float:
        return _NOTCHES * self._scale.share_of(value)

    def _on_slid(self, notch: int) -> None:
        assert isinstance(self.parameter, Number) and self.slider
        low, high, parameter = self._scale.low, self._scale.high, self.parameter
        value = self._scale.value_at(notch / _NOTCHES)
        if parameter.whole:
            value = round(value)
            if value == self._value and not self.slider.isSliderDown():  # a key press must move it at least one
                value = round(min(max(value + math.copysign(1, notch - self._notch(value)), low), high))
        if value != self._value or self.slider.isSliderDown():
            self._session.change({parameter.name: value}, self.slider, sliding=True)

    def _on_typed(self, text: str) -> None:
        self._set(None if text.lower() in ("", "auto") else _value(self.parameter, text))

    def _on_toggle(self, on: bool) -> None:
        assert self.toggle
        self.toggle.setChecked(bool(self._value))  # until the run takes the new value
        self._set(on)

    def _on_auto(self) -> None:
        wanted = self.auto.isChecked()
        self.auto.setChecked(not wanted)
        self._set(None if wanted else self._value)

    def _set(self, value: Any) -> None:
        self._session.change({self.parameter.name: value})


def show_setting(line: ParameterRow, program: Lesson) -> bool:
    """Returns whether the run has any use for it."""
    name = line.parameter.name
    control = program.controls().get(name, Control())
    automatic = name not in program.given if line.parameter.default is None else None
    line.show_value(program.in_force[name], automatic, control)
    return not control.hidden


def with_label(error: Exception, rows: Mapping[str, ParameterRow]) -> Exception:
    """A refusal begins with the setting's name in files and commands, which the window does not show."""
    name, _, rest = str(error).partition(" ")
    if type(error) is InputError and name in rows:  # not a fault in code, which names its variables
        return InputError(f"{rows[name].parameter.label} {rest}")
    return error


def new_form() -> QFormLayout:
    """In a narrow card, a row's controls go under its name."""
    form = QFormLayout()
    form.setContentsMargins(0, 0, 4, 0)
    form.setVerticalSpacing(5)
    form.setHorizontalSpacing(8)
    form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    return form


def add_row(form: QFormLayout, name: QWidget, body: QWidget) -> None:
    name.setFixedHeight(26)
    form.addRow(name, body)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_item_text, value))
    if isinstance(value, float):
        texts = [f"{value:.{digits}g}".replace("e-0", "e-").replace("e+0", "e") for digits in range(7, 1, -1)]
        return next((text for text in texts if len(text) <= _LONGEST_NUMBER), texts[-1])
    return "" if value is None else str(value)


def _item_text(item: Any) -> str:
    """A list is sent back whole when any of it is retyped, so a large offset must keep its last digits."""
    if isinstance(item, float):
        return f"{item:.{5 if abs(item) < 1000 else 15}g}"
    return f"({_text(item)})" if isinstance(item, list) else str(item)


def _value(parameter: Parameter, text: str) -> Any:
    """Lists may be typed with or without brackets and commas. What cannot be read goes on as it is, to be refused."""
    if isinstance(parameter, Number):
        grouped = parameter.whole and all(len(group) == 3 for group in text.split(",")[1:])
        return text.replace(",", "") if grouped else text
    if isinstance(parameter, Phrase):
        return text
    if isinstance(parameter, Words):
        return [word.strip(" \"'") for word in text.strip("[]").split(",")]
    listed = re.sub(r"(?<=\d) +(?=-?\.?\d)", ", ", text.translate(str.maketrans("()−", "[]-")))
    listed = re.sub(r"(?<!\d)\.(?=\d)", "0.", listed)
    try:
        value = json.loads(f"[{listed}]")
    except (ValueError, RecursionError):
        return text
    bracketed = text.startswith(("[", "(") if isinstance(parameter, Numbers) else "[")  # (0, 0) may be one point
    return value[0] if len(value) == 1 and bracketed else value

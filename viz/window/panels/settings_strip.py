"""The strip above the plots: the choice of data, the lesson's main settings and actions, and More."""

from collections.abc import Callable

from PyQt6.QtCore import QEvent, pyqtSignal
from PyQt6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from viz.kit.lesson import Lesson
from viz.kit.parameters import Parameter
from viz.window.keys import with_own_keys
from viz.window.panels.controls import ParameterRow, show_setting
from viz.window.playback.session import Session
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label, magnified, styled
from viz.window.widgets.layouts import clear, panel, row

_HEIGHT, _BETWEEN, _SIDES = 42, 16, (12, 0, 7, 0)


class SettingsStrip(QFrame):
    """Main settings for which it has no room are left to More."""

    refitted = pyqtSignal()

    def __init__(self, session: Session, source: Combo) -> None:
        super().__init__()
        self.rows: dict[str, ParameterRow] = {}
        self.shown: list[str] = []
        self.more = button("More", tip=with_own_keys("The other settings, and the data's (Ctrl+4)"))
        self.more.setCheckable(True)
        self._session, self._lesson = session, ""
        self._added: tuple[Parameter, ...] = ()  # by a student's code
        self._applying: list[str] = []  # the main settings that this run uses
        self._offered: list[str] = []
        source.hug_text(widest=250)
        self._data = panel(row(label("Data", "name"), source, spacing=7))
        self._settings, self._actions = row(spacing=_BETWEEN), row(spacing=4)
        line = row(self._data, self._settings, None, self._actions, self.more, spacing=_BETWEEN, margins=_SIDES)
        line.setStretchFactor(self._settings, 1000)  # settings grow to their full length before any room is left over
        line.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        styled(self, "card").setLayout(line)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(_HEIGHT)
        session.restated.connect(self._show_settings)
        session.player.moved.connect(self._show_actions)
        session.restated.connect(self._show_actions)

    def event(self, event: QEvent | None) -> bool:
        if event and event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        elif event and event.type() == QEvent.Type.FontChange:
            self.setFixedHeight(magnified(self, _HEIGHT))
        return super().event(event)

    def _show_settings(self, program: Lesson) -> None:
        if (program.name, program.code_parameters) != (self._lesson, self._added):
            self._lesson, self._added = program.name, program.code_parameters
            clear(self._settings)
            parameters = *self._added, *(p for p in map(program.parameter, program.main) if p in program.all_parameters)
            self.rows = {parameter.name: ParameterRow(parameter, self._session) for parameter in parameters}
            for line in self.rows.values():
                self._settings.addWidget(line.body, stretch=line.growth)
                if line.field:
                    line.field.focus_changed.connect(self._fit)
        self._data.setVisible(program.needs is not None)
        self._applying = [name for name, line in self.rows.items() if show_setting(line, program)]
        self._fit()

    def _fit(self) -> None:
        fixed: list[QWidget] = [self.more] if self._data.isHidden() else [self._data, self.more]
        room = self.width() - sum(_SIDES) - 2 - sum(part.sizeHint().width() + _BETWEEN for part in fixed) + _BETWEEN
        if self._offered:
            room -= self._actions.sizeHint().width() + _BETWEEN
        shown = []
        for name, line in self.rows.items():
            if name in self._applying:
                if parts := line.body.layout():
                    parts.activate()  # a hidden one would give its size at an earlier magnification
                room -= line.body.minimumSizeHint().width() + _BETWEEN
                if room >= 0:
                    shown.append(name)
                if line.typing_room:  # any that stayed would move from under a click
                    room = -1
            line.body.setVisible(name in shown)
            line.body.setMaximumWidth(line.body.minimumSizeHint().width() + line.growth + line.typing_room)
        if shown != self.shown:
            self.shown = shown
            self.refitted.emit()

    def _show_actions(self) -> None:
        frame = self._session.explained_frame
        if (offered := list(frame.program.actions(frame))) != self._offered:
            self._offered = offered
            clear(self._actions)
            for text in offered:
                self._actions.addWidget(action := button(text, self._action(text), "action"))
                action.show()
            self._fit()

    def _action(self, text: str) -> Callable[[], None]:
        def act() -> None:
            player, frame = self._session.player, self._session.explained_frame
            changes = frame.program.actions(frame).get(text, {})
            self._session.change(changes)
            if changes.keys() & set(frame.program.driving) and not player.playing:
                player.step_iterations(1)

        return lambda: self._session.player.when_ready(act)

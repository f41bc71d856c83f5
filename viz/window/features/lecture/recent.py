"""The demo files that were lately opened or saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtWidgets import QMenu

from viz.window.context import Context
from viz.window.widgets.menu_bar import fill

_MOST = 10


class Recent(QMenu):
    def __init__(self, context: Context, open_file: Callable[[Path], object]) -> None:
        super().__init__("&Recent demos", context.window)
        self._remembered, self._open = context.preferences, open_file
        self.aboutToShow.connect(self._list)

    def folder(self) -> Path:
        return next((path.parent for path in self._paths() if path.parent.is_dir()), Path.cwd())

    def add(self, path: Path | None) -> None:
        if path:
            recent = dict.fromkeys(map(str, [path.absolute(), *self._paths()]))
            self._remembered.setValue("lecture/recent", list(recent)[:_MOST])

    def _paths(self) -> list[Path]:
        return [Path(str(path)) for path in self._remembered.value("lecture/recent", [], list)]

    def _list(self) -> None:
        fill(self, [(f"{path.name}  ({path.parent})", partial(self._open, path)) for path in self._paths()])

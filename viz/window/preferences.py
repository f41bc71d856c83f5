"""The choices that are remembered. One that cannot be read takes its default, and never stops the start."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QSettings

_SWITCHED = (True, False, "true", "false", "1", "0")  # Qt takes any other text for true


class Preferences(QSettings):
    def __init__(self, path: Path) -> None:
        super().__init__(str(path), QSettings.Format.IniFormat)
        self.copy = path.with_name(f"{path.name}.damaged")
        self.damaged: list[str] = []  # what has been set aside, until the user is told
        self._path, self._copied = path, False
        self.allKeys()  # it finds a fault only once it has read every section
        if self.status() == QSettings.Status.FormatError:
            self._set_aside("a line of the settings file")
            self.setValue("mended", True)  # the file is written afresh only after a change
            self.remove("mended")

    def value(self, key: Any, defaultValue: Any = None, type: Any = None) -> Any:
        if type is None:
            return super().value(key, defaultValue)
        with suppress(TypeError):
            found = super().value(key, defaultValue, type)
            if isinstance(found, type) and (type is not bool or super().value(key, True) in _SWITCHED):
                return found
        self._set_aside(f"the setting “{key}”")
        self.remove(key)
        return defaultValue

    def _set_aside(self, what: str) -> None:
        self.damaged.append(what)
        if not self._copied:
            self._copied = True
            with suppress(OSError):
                shutil.copyfile(self._path, self.copy)

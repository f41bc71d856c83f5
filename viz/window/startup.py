"""Says what to do when Qt cannot start, since Qt's own way is to abort with a misleading message."""

import ctypes
import os
import sys

from viz.engine.errors import InputError
from viz.engine.installation import command_name

# Shared library → the Debian and Ubuntu package that has it.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
LIBRARIES = _ALWAYS | _FOR_X11
_WITHOUT_A_WINDOW = (
    f"Run steplab from a desktop; `{command_name()} trace` and `{command_name()} export` work without one."
)


def require_qt(display: bool = True) -> None:
    """Call this before importing Qt."""
    if sys.platform != "linux":
        return
    x11 = display and _uses_x11()
    missing = [package for library, package in (_ALWAYS | (_FOR_X11 if x11 else {})).items() if not _loads(library)]
    if missing:
        command = f"sudo apt install {' '.join(missing)}"
        raise InputError(f"Qt needs system libraries that are missing. On Debian or Ubuntu, run:\n  {command}")
    if x11 and not os.environ.get("DISPLAY"):
        raise InputError(f"There is no display to open a window on. {_WITHOUT_A_WINDOW}")


def require_answering_display() -> None:
    """Call this just before Qt starts, which gives a display that is itself starting the most time."""
    if sys.platform == "linux" and _uses_x11() and not _display_answers():
        raise InputError(f"The display {os.environ['DISPLAY']} does not answer. {_WITHOUT_A_WINDOW}")


def _uses_x11() -> bool:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    return platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays open: an X server with no other client resets when its last one leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))

"""Fills a chosen screen with a window."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QScreen
from PyQt6.QtWidgets import QWidget


def fill_screen(window: QWidget, screen: QScreen) -> None:
    """It is placed first: on macOS, setting a window's geometry takes it out of the full screen."""
    if window.isVisible() and window.isFullScreen() and window.geometry() == screen.geometry():
        return
    if window.isVisible() and (window.isFullScreen() or window.isMaximized()):
        window.showNormal()  # or the desktop would keep it where it is
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.showFullScreen()


def leave_full_screen(window: QWidget) -> None:
    """A slow desktop can leave it full, with no frame by which to get out."""
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)

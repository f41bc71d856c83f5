"""Starts the installed `steplab` command, waits for its first plot, and closes it."""

import os
import sys
import threading
import time
from importlib.metadata import entry_points

from PyQt6.QtCore import QMetaObject
from PyQt6.QtWidgets import QApplication


def close_once_plotted():
    for _ in range(600):
        time.sleep(0.1)
        window = QApplication.instance() and QApplication.activeWindow()
        if window and window.stage.canvases:
            print(f"Opened: {window.windowTitle()}")
            QMetaObject.invokeMethod(window, "close")
            return
    print("No plot appeared within a minute.", flush=True)
    os._exit(1)


threading.Thread(target=close_once_plotted, daemon=True).start()
sys.exit(entry_points(group="console_scripts")["steplab"].load()([]))

"""Remakes the pictures in docs/pictures from the real window: uv run python docs/make_pictures.py"""

import os
import tempfile
from pathlib import Path

from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from viz.export.film import pixels_of
from viz.export.gif import write_gif
from viz.runs.presets import preset_named
from viz.runs.setups import with_values
from viz.window.main_window import MainWindow
from viz.window.preferences import Preferences

FOLDER = Path(__file__).parent / "pictures"
# A lesson and its preset, whether it is in 3-D, the steps before each frame, and a frame's tenths of a second.
TOUR = (
    ("landscapes", "lab", True, [1, 1, 1, 1, 4, 8, 40], 9),
    ("network", "rings", False, [1, 1, 1, 1, 1, 1, 300, 900, 2100, 6000], 7),
    ("kmeans", None, False, [1] * 7, 8),
)


def settle(window, milliseconds=400):
    while not window.player.ready:
        QTest.qWait(10)
    QTest.qWait(milliseconds)


def tour(window):
    shots = []
    for lesson, preset, tilted, moves, tenths in TOUR:
        window.session.open_preset(lesson, preset)
        settle(window)
        if tilted:
            window.stage.cameras.set({"surface": None})
        for steps in moves:
            window.player.step(steps)
            settle(window, 1200 if tilted else 600)
            shots.append((pixels_of(window.grab().toImage()), tenths))
        shots.append((shots[-1][0], 12))
    write_gif(FOLDER / "tour.gif", shots, 10, [pixels for pixels, _ in shots])


def still(window, name, setups, steps):
    window.session.open(setups)
    window.player.step(steps)
    settle(window, 1000)
    window.grab().save(str(FOLDER / f"{name}.png"))


def surface(window):
    window.session.open(preset_named("gradient-descent", "learning-rates").setups)
    window.player.step(18)
    settle(window)
    window.stage.cameras.set({"surface": None})
    settle(window, 1500)
    window.stage.canvases["surface"].grab().save(str(FOLDER / "surface.png"))


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        app = QApplication(["steplab", "-platform", "offscreen"])
        window = MainWindow(Preferences(Path(home) / "preferences.ini"), Path(home))
        window.resize(1360, 800)
        window.show()
        tour(window)
        still(window, "compare", preset_named("gradient-descent", "optimisers").setups, 90)
        surface(window)
        window.menus.actions["dark"].setChecked(True)
        still(window, "million", [with_values(preset_named("kmeans").setups[0], {"n": 1_000_000})], 6)
        window.close()
        app.quit()


main()

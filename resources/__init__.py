"""Data sets, presets, exercises, the lecture and the icon."""

from pathlib import Path

RESOURCES = Path(__file__).parent  # importlib.resources would add a few milliseconds to every start

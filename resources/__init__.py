"""Data sets, presets and the icon. Read them with importlib.resources."""

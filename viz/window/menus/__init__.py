"""The menu bar, and the menus that belong to no one feature."""

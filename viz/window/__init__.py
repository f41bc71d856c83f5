"""The main window, its panels, and the player that feeds them."""

"""How steplab was installed, for advice that must be true on this computer."""

import os
import sys


def is_bundle() -> bool:
    """Whether it is the folder that brings its own Python, to which nothing can be added."""
    return hasattr(sys, "frozen")


def command_name() -> str:
    """What to type in a terminal. A bundle is not on the path, so that is for a terminal in its folder."""
    return f".{os.sep}steplab" if is_bundle() else "steplab"

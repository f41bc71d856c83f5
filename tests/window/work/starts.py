"""What to leave for a start to find, and what it then says."""

from dataclasses import replace

from tests.setups import preset
from tests.window.files import offers
from viz.engine.setup import Code
from viz.files.demos import Lecture
from viz.runs.setups import program_of
from viz.runs.work import Work
from viz.student.source import copy_of

DESCENT = "gradient-descent"


def said(ui):
    return " ".join(strip.text.text() for strip in offers(ui))


def leave_stored(folder, demo):
    work = Work(folder)
    work.note(demo)
    for code in Lecture((demo,)).codes():
        work.trust.grant(code.text)
    work.store.flush()


def with_code(ending):
    return replace(preset(DESCENT), code=Code("mine.py", f"{copy_of(program_of(preset(DESCENT)))}\n{ending}\n"))

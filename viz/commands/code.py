"""`steplab code`: a copy of a lesson's algorithm, or an exercise, to edit."""

import shlex
from argparse import Namespace

from viz.commands.run_options import demo_of
from viz.commands.starter_files import hand_over
from viz.runs.exercises import exercise_named
from viz.runs.setups import program_of
from viz.student.source import copy_of


def run(options: Namespace) -> None:
    hand_over(_text(options), options.output, ".py")


def _text(options: Namespace) -> str:
    setup = demo_of(options).setups[0]
    if options.exercise:
        setup = exercise_named(setup.lesson, options.exercise).setup()
    if setup.code:
        return setup.code.text
    words = ["--preset", options.preset] if options.preset else []
    words += [word for setting in options.set for word in ("--set", " ".join(setting.split()))]
    return copy_of(program_of(setup), shlex.join(words))

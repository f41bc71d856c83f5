"""`steplab trace`: print a run, and any that are compared with it."""

import sys
from argparse import Namespace

from viz.commands.run_options import demo_of
from viz.runs.compared_traces import write_runs
from viz.runs.naming import run_names
from viz.runs.setups import timeline_of


def run(options: Namespace) -> None:
    setups = demo_of(options).setups
    timelines = [timeline_of(setup, options.iterations) for setup in setups]
    write_runs(timelines, run_names(setups), sys.stdout, options.format, options.last)

"""`steplab trace`: print a run."""

import sys
from argparse import Namespace

from viz.commands.run_options import demo_of
from viz.runs.setups import timeline_of
from viz.runs.trace import write_trace


def run(options: Namespace) -> None:
    timeline = timeline_of(demo_of(options).setups[0], options.iterations)
    write_trace(timeline, sys.stdout, options.format, options.last)

"""`steplab trace`: print a run, and any that are compared with it."""

import sys
from argparse import Namespace
from contextlib import nullcontext

from viz.commands.progress_line import progress_line
from viz.commands.run_options import demo_of, table_of
from viz.engine.errors import part_of, unwatched
from viz.runs.compared_traces import write_runs
from viz.runs.naming import run_names
from viz.runs.setups import timeline_of


def run(options: Namespace) -> None:
    with progress_line() as progress:
        setups = demo_of(options, table_of(options, progress)).setups
        timelines = [timeline_of(setup, options.iterations) for setup in setups]
    if options.last or options.format == "json":  # the ending is needed before anything is printed
        with progress_line() as progress:
            for number, timeline in enumerate(timelines):
                timeline.finish(part_of(progress, number / len(timelines), (number + 1) / len(timelines)))
    seen_to_run = sys.stdout.isatty() and options.format != "csv"
    with nullcontext(unwatched) if seen_to_run else progress_line() as progress:
        write_runs(timelines, run_names(setups), sys.stdout, options.format, options.last, progress)

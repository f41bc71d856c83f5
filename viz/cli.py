"""The `steplab` command: its arguments and its exit codes. Each command is a module in viz.commands."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from importlib import import_module

from viz.commands.streams import ReaderLeft, guarded_streams
from viz.engine.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    # Idle BLAS threads spin and starve the window, and their number would change how sums round.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # imports make many objects and no garbage
    atexit.register(gc.freeze)  # or Python walks them all again as it leaves
    arguments = (sys.argv[1:] if arguments is None else arguments) or ["open"]
    if arguments[0].lower().endswith(".steplab"):
        arguments = ["open", *arguments]
    return _run(arguments) if sys.stderr else _run_without_a_console(arguments)


def window() -> int:
    """`steplab-window`, which is `steplab open` for a double click: on Windows it brings no console."""
    return main(["open", *sys.argv[1:]])


def _run(arguments: Sequence[str]) -> int:
    try:
        with guarded_streams():
            options = _parser().parse_args(arguments)
            import_module(f"viz.commands.{options.command}").run(options)
    except InputError as error:
        print(f"steplab: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("steplab: There is not enough memory for this run. Use fewer rows or columns.", file=sys.stderr)
        return 2
    except ReaderLeft:
        return 0
    except KeyboardInterrupt:
        return 130
    return 0


def _run_without_a_console(arguments: Sequence[str]) -> int:
    """A failure is shown in a box, or a double click would seem to do nothing."""
    with redirect_stderr(io.StringIO()) as said:
        try:
            status = _run(arguments)
        except SystemExit as refusal:  # argparse's
            status = 2 if refusal.code else 0
        except Exception as error:
            print(f"It could not start. {error!r}", file=said)
            status = 1
    if status in (1, 2):
        from viz.window.last_words import show_last_words

        show_last_words(said.getvalue())
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="steplab",
        description="Machine-learning algorithms, one step at a time. With no command, opens the window.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    opening = commands.add_parser("open", help="open the window")
    _add_run(opening, optional=True)
    opening.add_argument("--play", action="store_true", help="start playing at once")
    opening.add_argument("--speed", metavar="STEPS_PER_SECOND|max", help="from 0.25 up, or max")
    opening.add_argument("--present", action="store_true", help="start in full-screen presentation")

    trace = commands.add_parser("trace", help="print a run, step by step")
    _add_run(trace)
    trace.add_argument("--format", choices=("table", "csv", "json"), default="table")
    trace.add_argument("--last", action="store_true", help="leave out the steps")

    export = commands.add_parser("export", help="write a picture, film, trace, demo or worksheet")
    _add_run(export)
    export.add_argument("--output", required=True, metavar="FILE", help="png, svg, pdf, gif, mp4, csv, json or steplab")
    export.add_argument("--plot", metavar="KEY", help="that plot alone, with no page round it; a wrong KEY lists them")
    export.add_argument("--worksheet", action="store_true", help="a PDF to fill in by hand, with its answers")
    export.add_argument("--count", type=_count, metavar="N", help="N worksheets, with the answers in FILE-answers.pdf")
    export.add_argument("--students", metavar="FILE", help="the same, for each student number in a text file")
    export.add_argument("--from", type=_count, metavar="N", help="start a film after N iterations")
    export.add_argument("--theme", choices=("light", "dark"), help="of a picture or film; light unless given")
    export.add_argument("--size", metavar="WIDTHxHEIGHT", help="of a picture or film, in pixels")

    for command in (trace, export):
        command.add_argument("--iterations", type=_count, metavar="N", help="stop after N whole iterations")

    code = commands.add_parser("code", help="print a runnable copy of a lesson's algorithm, to edit")
    _add_run(code)
    code.add_argument("--exercise", metavar="NAME", help="print an exercise, with a gap to fill")
    code.add_argument("--output", metavar="FILE.py", help="write it to this new file")

    guide = commands.add_parser("guide", help="check a guide, and print its cards with their answers")
    guide.add_argument("what", metavar="LESSON|FILE.toml")
    guide.add_argument("--source", action="store_true", help="print a lesson's guide as a file, to start a lab from")
    guide.add_argument("--output", metavar="FILE.toml", help="write the source to this new file")
    guide.add_argument("--names", action="store_true", help="also list the numbers that each card can use")

    listing = commands.add_parser("list", help="list the lessons, presets, settings and data sets")
    listing.add_argument("--format", choices=("table", "json"), default="table")
    return parser


def _add_run(parser: argparse.ArgumentParser, optional: bool = False) -> None:
    parser.add_argument(
        "what",
        nargs="?" if optional else None,
        metavar="WHAT",
        help="a lesson, a ready lecture or a .steplab file",
    )
    parser.add_argument("--demo", type=_count, metavar="N", help="which demo of a lecture, from 1")
    parser.add_argument("--preset", metavar="NAME", help="start from this preset")
    parser.add_argument("--data", metavar="NAME|FILE", help="a built-in data set or a table")
    parser.add_argument("--sheet", metavar="NAME", help="the sheet to read from a workbook")
    parser.add_argument(
        "--column", action="append", default=[], metavar="C",
        help="a header name, or a position from 1; repeat it for x, then y",
    )  # fmt: skip
    parser.add_argument("--code", metavar="FILE.py", help="run this generator in place of the built-in one")
    parser.add_argument("--trust-code", action="store_true", help="run the code that a demo file carries")
    parser.add_argument("--label", metavar="C", help="the class column")
    parser.add_argument("--seed", metavar="N", help="drives the algorithm's random draws; any student number will do")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a setting; VALUE is JSON or a bare word",
    )


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 12:
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 up, not {text}")
    return int(text)

"""Load a student's code, call its generator, and gather what it yields into checked iterations."""

import inspect
import random
import sys
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from types import GeneratorType, ModuleType
from typing import Any, get_args

import numpy as np
import numpy.random  # now, and not in the time that the student's first step is allowed

from algorithms.arrays import freeze_all
from algorithms.outcome import Outcome, Status
from viz.engine.dataset import Dataset
from viz.engine.installation import command_name
from viz.engine.program import State
from viz.kit.lesson import Inputs, Lesson
from viz.lessons.registry import lesson_named
from viz.student.blame import Blame
from viz.student.child.explaining import explained
from viz.student.child.inspector import Inspector
from viz.student.child.values import Fault, NotFinite
from viz.student.messages import FILE, CodeError, Job, Piece, Recipe, ending

_DIVERGED = ending(Outcome("diverged", ""))


def built_in(recipe: Recipe) -> tuple[Lesson, State]:
    """The program that the code stands in for, and the Start to give it."""
    program = lesson_named(recipe.lesson).bound(Inputs(_native(recipe.data), recipe.settings, recipe.seed))
    start = program.first_start()
    for edited, changes in recipe.edits:
        program, start = program.edited(edited, {name: _native(value) for name, value in changes.items()})
    return program, start


def _native(value: Any) -> Any:
    """An unpickled array has a copy of its dtype, with which `np.add.at` is 25 times slower."""
    return replace(value, values=value.values.view(float)) if isinstance(value, Dataset) else value


def pieces(program: Lesson, start: State, job: Job, stepped: Callable[[], None]) -> Iterator[Piece]:
    """The run, ending with an Outcome or a CodeError."""
    inspector = Inspector(program, start)
    trouble: set[str] = set()  # what numpy has met: "overflow", "divide by zero" or "invalid value"
    states: list[State] = []
    lines: list[int] = []
    line = steps = 0
    with np.errstate(all="call", under="ignore", call=lambda kind, _: trouble.add(kind)):
        try:
            generator = _called(_function(program, job), program, start, job)
            while steps <= job.limits.steps:
                try:
                    yielded = next(generator)
                except StopIteration as stop:
                    yield Piece(states, lines, _returned(stop.value, steps))
                    return
                line = _line(generator)
                state = inspector.passed(yielded)
                if inspector.just_began:
                    yield Piece(states, lines, state)
                    states, lines = [], []
                    trouble.clear()
                else:
                    states.append(state)
                    lines.append(line)
                    steps += 1
                stepped()
            message = f"Stopped at {job.limits.steps:,} steps, the most that is recorded of your own code."
            yield ending(Outcome("limit", message))
        except Fault as fault:
            grown = "overflow" in trouble or (isinstance(fault, NotFinite) and fault.infinite and not trouble)
            if not (isinstance(fault, NotFinite) and grown and inspector.started):
                raise _located(fault, program, job, line) from None
            yield _DIVERGED
        except (CodeError, GeneratorExit):
            raise
        except BaseException as error:
            if not (inspector.started and _is_float_overflow(error)):
                raise explained(error, job, line, Blame(job.code.text, program.algorithm)) from None
            yield _DIVERGED


def _is_float_overflow(error: BaseException) -> bool:
    """`**` reports it in the system's words: Linux's speak of a range, and Windows's and macOS's do not."""
    return isinstance(error, OverflowError) and ("range" in str(error) or "Result too large" in str(error))


def _located(fault: Fault, program: Lesson, job: Job, line: int) -> CodeError:
    """At the line that made the value, if the fault is in one."""
    place = line or None
    if fault.source:
        place = Blame(job.code.text, program.algorithm).for_value(*fault.source, line)
    return CodeError(job.code.name, place, str(fault))


def _function(program: Lesson, job: Job) -> Callable[..., Any]:
    """The one with the built-in's name, or else the file's only generator."""
    # Seeded, so that an export or a second trace shows the same run.
    random.seed(program.seed)
    np.random.seed(program.seed)
    module = sys.modules["student"] = ModuleType("student")
    module.__file__ = job.code.name
    exec(compile(job.code.text, FILE, "exec", dont_inherit=True), vars(module))
    wanted = program.algorithm.__name__
    own = {name: f for name, f in vars(module).items() if inspect.isfunction(f) and f.__module__ == "student"}
    generators = [function for function in own.values() if inspect.isgeneratorfunction(function)]
    if callable(vars(module).get(wanted)):
        return vars(module)[wanted]
    if len(generators) == 1:
        return generators[0]
    command = f"{command_name()} code {program.name} --output new.py"
    raise Fault(f"It has no function called {wanted}. `{command}` writes one to start from.")


def _called(function: Callable[..., Any], program: Lesson, start: State, job: Job) -> Iterator[Any]:
    # The code may change what it carries in place, so it has copies. The data it may not change.
    carried = {name: deepcopy(value) for name, value in start._asdict().items()}
    fixed = {name: deepcopy(v) if type(v) is list else v for name, v in program.plan.algorithm.keywords.items()}
    freeze_all(tuple(fixed.values()))
    arguments = {**job.code.settings, **fixed, "first": carried.pop("t"), **carried}
    wanted, name = program.algorithm.__name__, getattr(function, "__name__", "The function")
    line = inspect.unwrap(function).__code__.co_firstlineno if inspect.isfunction(function) else None
    try:
        inspect.signature(function).bind(**arguments)
    except TypeError as error:
        given = ", ".join(key for key in inspect.signature(program.algorithm).parameters if key in arguments)
        reason = f"{name} must take the arguments {given} ({error})."
        if name != wanted:
            reason = f"This lesson and its settings run {wanted}({given}), and {name} does not take those arguments. "
            reason += "Go back to the built-in code, and make a new copy with these settings."
        raise CodeError(job.code.name, line, reason) from None
    generator = function(**arguments)
    if not inspect.isgenerator(generator):
        raise CodeError(job.code.name, line, f"{name} has no yield, so there are no steps to show.")
    return generator


def _line(generator: Any) -> int:
    """The line that has just yielded: the innermost of the student's own, after any `yield from`."""
    line = 0
    while type(generator) is GeneratorType and (frame := generator.gi_frame):
        if frame.f_code.co_filename == FILE:
            line = frame.f_lineno
        generator = generator.gi_yieldfrom
    return line


def _returned(value: Any, steps: int) -> Outcome:
    if not steps:
        raise Fault("The function ended before it had yielded a step.")
    if not isinstance(value, Outcome):
        return Outcome("finished", "Your code returned.")
    if value.status not in get_args(Status):
        raise Fault(f"After this line it returned an Outcome whose status is not one of {', '.join(get_args(Status))}.")
    words = f": “{str(value.message)[:300]}”" if value.message else "."
    return Outcome(value.status, f"Your code returned “{value.status}”{words}")

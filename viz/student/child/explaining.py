"""Python's exceptions, in plain words, at the student's own line."""

import re
import traceback

from viz.student.messages import FILE, CodeError, Job

GAP = "is still “...”, a gap for you to fill in"


def explained(error: BaseException, job: Job, last_yield: int) -> CodeError:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return CodeError(job.code.name, error.lineno, f"Python cannot read this line: {error.msg}.")
    if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
        return explained(error.__cause__, job, last_yield)
    return CodeError(job.code.name, lines[-1] if lines else last_yield or None, _reason(error, job))


def _reason(error: BaseException, job: Job) -> str:
    if isinstance(error, MemoryError):
        return f"It asked for more than {job.limits.memory / 2**30:g} GB of memory, so it was stopped."
    text = " ".join(str(error).split())[:300].rstrip(".")
    if isinstance(error, SystemExit):
        return "It called exit(). To end the run, use return."
    if isinstance(error, RecursionError):
        return "A function keeps calling itself, and never returns."
    if isinstance(error, EOFError):
        return "It asked for input, and there is no keyboard here. Put the value in the code."
    if isinstance(error, ZeroDivisionError):
        return "It divides by zero."
    if isinstance(error, NameError) and error.name:
        return f"{error.name} has no value here. Check its spelling, and that it is set or imported first."
    if "read-only" in text:
        return (
            "It changes a read-only array in place. The data, and arrays that have been yielded, must stay as they "
            "are. Make a new array: write a = a + b in place of a += b, or start with a = a.copy()."
        )
    if "'bitwise_xor'" in text or "for ^:" in text:
        return "In Python, ^ is not a power. Write x**2 in place of x^2."
    if "'ellipsis'" in text:
        return f"Something here {GAP}."
    if missing := re.fullmatch(r"(\w+)\.__new__\(\) (missing|takes|got) .*", text):
        named = f" It lacks {text.rpartition(': ')[2]}." if missing[2] == "missing" else ""
        return f"{missing[1]} is given the wrong values: too many, too few or misnamed.{named}"
    if isinstance(error, ValueError) and re.search("broadcast|not aligned|mismatch in its core", text):
        return f"The shapes of the arrays do not fit together: {text}."
    return f"{text[:1].upper()}{text[1:]} ({type(error).__name__})." if text else f"It raised {type(error).__name__}."

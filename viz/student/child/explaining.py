"""Python's exceptions, in plain words, at the student's own line."""

import re
import traceback

from viz.student.blame import Blame
from viz.student.child.algebra import in_python
from viz.student.child.failure import Failure
from viz.student.messages import FILE, CodeError, Job, unfilled
from viz.student.syntax import gap_lines

_MISFIT = "The shapes of the arrays do not fit together"
_NUMPY_FUNCTIONS = {"mean", "average", "sqrt", "square", "exp", "log", "tanh", "sin", "cos", "dot", "sign", "transpose"}


def explained(error: BaseException, job: Job, last_yield: int, blame: Blame) -> CodeError:
    if isinstance(error, SyntaxError) and error.filename == FILE:
        reason = f"Python cannot read this line: {error.msg}{'' if error.msg.endswith('?') else '.'}"
        if isinstance(error, IndentationError):
            reason += " Check the spaces that start it and the line above: lines in the same block must line up."
        elif re.search(r"= *\.\.\. *[^ #\n]", error.text or ""):
            reason = "Python cannot read this line. Delete the three dots, which only mark the gap."
        elif error.msg == "invalid decimal literal" and re.search(r"\d\.[a-z]+\(", error.text or ""):
            reason += " The dot is read as part of the number. Put brackets round what comes first: (r**2).mean()."
        elif error.msg == "invalid decimal literal":
            reason += " A number runs into a name. To multiply them, put a star between: 2 * x, and not 2x."
        elif mended := in_python(job.code.text, error.lineno or 0):
            signs = "Type its minus as a hyphen." if "−" in error.msg else "It multiplies with * and divides with /."
            reason = f"Python cannot read this line. {signs} Did you mean {mended}?"
        return CodeError(job.code.name, error.lineno, reason)
    if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
        return explained(error.__cause__, job, last_yield, blame)
    failure = Failure(error, job.code.text)
    line = failure.line or last_yield or None
    gaps = gap_lines(job.code.text)
    if gaps and (line in gaps or "'ellipsis'" in str(error)):
        return unfilled(job.code.name, line if line in gaps else gaps[0])
    if name := failure.indexed_number():
        reason = f"{name} is a single number, but line {line} picks from it with square brackets."
        source = blame.for_names({name}, line)
        if re.search(r"(sum|mean)\((?!.*axis)", _written(job, source)):
            reason += " Without axis, that takes in every number at once. Is axis=0 missing?"
        return CodeError(job.code.name, source or line, reason)
    reason = failure.wrong_brackets() or _reason(error, job, failure)
    if isinstance(error, TypeError) and (name := failure.uncalled_method()):
        line = blame.for_names({name}, line) or line
    if reason.startswith(_MISFIT):
        if source := blame.for_given_line(line):
            line, reason = source, f"Line {line} cannot use what this line made. {reason}"
        elif source := blame.unseen_source(line):
            reason += f" It uses line {source}, so check that too."
        if re.search(r"axis\s*=\s*-?1", _written(job, line)):
            reason += " Check the axis: axis=0 gives a number for each column, and axis=1 a number for each row."
    return CodeError(job.code.name, line, reason)


def _written(job: Job, line: int | None) -> str:
    return dict(enumerate(job.code.text.split("\n"), 1)).get(line or 0, "")


def _about_name(name: str, error: NameError) -> str:
    """On paper, letters side by side are a product."""
    frame = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
    if 2 <= len(set(name)) == len(name) <= 3 and all(letter in frame.f_locals for letter in name):
        return f"If it is a product, put a star between: {' * '.join(name)}."
    for known in frame.f_locals:
        if known.lower() == name.lower() and known != name:
            return f"Capitals and small letters differ in Python. Did you mean {known}?"
    if name in _NUMPY_FUNCTIONS:
        imported = "" if frame.f_globals.get("np") else ", with import numpy as np at the top"
        return f"It is one of numpy's functions: write np.{name}(...){imported}."
    return "Check its spelling, and that it is set or imported first."


def _reason(error: BaseException, job: Job, failure: Failure) -> str:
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
    if isinstance(error, NameError) and (name := re.search(r"'(\w+)'", text)):
        return f"{name[1]} has no value here. {_about_name(name[1], error)}"
    if "read-only" in text:
        return (
            "It would change the data, or another of the lesson's fixed arrays. After a = X[i], a is still part of X. "
            "Write a = a + b in place of a += b, or start with a = X[i].copy()."
        )
    if "'bitwise_xor'" in text or "for ^:" in text:
        return "In Python, ^ is not a power. Write ** in its place, as in 3**2."
    if re.fullmatch(r"'(int|float|numpy\.\w+)' object is not callable", text):
        return "A bracket comes straight after a number or array. To multiply, put a star between: 2 * (a + b)."
    if missing := re.fullmatch(r"(\w+)\.__new__\(\) (missing|takes|got) .*", text):
        named = f" It lacks {text.rpartition(': ')[2]}." if missing[2] == "missing" else ""
        return f"{missing[1]} is given the wrong values: too many, too few or misnamed.{named}"
    if isinstance(error, ValueError) and re.search("not aligned|mismatch in its core", text):
        return (
            f"{_MISFIT}{failure.shapes()}. In A @ B or A.dot(B), each row of A must be as long as each column of B. "
            "Their order matters, and B.T swaps the rows and columns of B."
        )
    if sizes := re.search(r"input array from shape \((\d+),\) into shape \((\d+),\)", text):
        return f"{_MISFIT}: the right of the = gives {sizes[1]} numbers, and the left has room for {sizes[2]}."
    if re.search("operand.*'(function|builtin_function_or_method)'|'builtin_function_or_method'", text):
        return "It uses a function as if it were a number. Are its brackets missing, as in x.sum for x.sum()?"
    if isinstance(error, ValueError) and "broadcast" in text:
        return f"{_MISFIT}{failure.sides(text)}."
    if misused := failure.misused_helper():
        return misused
    if isinstance(error, KeyError):
        return f"It looks up {text}, which is not there (KeyError)."
    if not re.match(r"[\w.]+\(", text):  # a function's name keeps its case
        text = text[:1].upper() + text[1:]
    return f"{text} ({type(error).__name__})." if text else f"It raised {type(error).__name__}."

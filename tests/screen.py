"""All that is written about a step, as a reader sees it."""

import re

import numpy as np

from viz.kit.working.lines import Fold, Remark
from viz.kit.working.sums import Sum, shared_digits
from viz.runs.explaining import point_table_of, question_of, sentence_of, working_of

_ROUNDING = re.compile("×10⁻(⁹|[¹²³][⁰¹²³⁴⁵⁶⁷⁸⁹])")


def _unfolded(lines):
    for line in lines:
        yield from _unfolded(line.lines) if isinstance(line, Fold) else [line]


def words_of(frame):
    lines = list(_unfolded(working_of(frame)))
    sums = [line for line in lines if isinstance(line, Sum)]
    words = [sentence_of(frame), *(line.text for line in lines if isinstance(line, Remark))]
    for line, digits in zip(sums, shared_digits(sums, 4), strict=True):
        pieces, result = line.written(4, digits)
        words.append(f"{line.name} = {''.join(piece.text for piece in pieces)} = {result.text}")
    if question := question_of(frame):
        words.append(question.why)
    if frame.outcome:
        words.append(frame.outcome.message)
    return words


def meaningless_numbers(frame):
    """For data of an ordinary size: whatever shows a number below 10⁻⁸, or one of ten digits."""
    found = [text for text in words_of(frame) if _ROUNDING.search(text) or re.search(r"[1-9](\.?\d){9}", text)]
    if table := point_table_of(frame):
        found += [name for name, column in table.columns.items() if (np.abs(column[column != 0]) < 1e-20).any()]
    return found

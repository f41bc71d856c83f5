"""What a mark can give away, so that a question can hide it. No Qt."""

from typing import Literal

# The move that the built-in rule will make, which a student's code may not; or the answer to the lesson's question.
Spoiler = Literal["next step", "answer"]

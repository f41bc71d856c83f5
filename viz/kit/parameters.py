"""A setting, declared once. Its widget, its validation and its entry in `list` all come from here.

A lesson's settings are a frozen dataclass. A field gives the name, type and default, and its annotation the rest:

    k: Annotated[int, Number("Clusters k", "How many centres to use.", low=1)] = 3

A default of None means that the lesson works one out, shown as "auto".
"""

import math
import re
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args

from algorithms.draws import Order
from viz.engine.errors import InputError
from viz.engine.seeds import LONGEST_SEED, seed_from

_LARGEST = 1e100
_LONGEST_PHRASE = 200
_LONGEST_LIST = 10_000


@dataclass(frozen=True)
class Parameter:
    label: str
    help: str
    _: KW_ONLY
    name: str = ""
    default: Any = None
    # In mid-run, a change restarts the run, carries on with the new value, moves the model there,
    # or alters only the view.
    effect: Literal["restart", "carry on", "move", "view"] = "restart"
    # Forgotten when the data set is swapped; or, if a preset set it, when the data changes at all.
    tied_to: Literal["nothing", "data set", "preset data"] = "nothing"
    clears: tuple[str, ...] = ()  # settings that this one replaces when it is changed in the window
    shared: bool = False  # like the data, it is what compared runs have in common, so they change together
    gives_way: bool = False  # to an argument of the same name that a student's code adds
    only_points: bool = False  # see `pointing`

    def of_type(self, declared: Any) -> Self:
        """With what follows from its field's type."""
        return self

    def check(self, value: Any) -> Any:
        """The value in its proper type, or an InputError."""
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "type": type(self).__name__.lower(),
            "default": self.default,
            "help": self.help,
        }

    def refuse(self, value: Any, wanted: str) -> InputError:
        return InputError(f"{self.name} must be {wanted}, not {str(value)[:60] or 'empty'}.")


@dataclass(frozen=True, kw_only=True)
class Number(Parameter):
    low: float = -_LARGEST
    high: float = _LARGEST
    whole: bool = False
    positive: bool = False
    span: tuple[float, float] | None = None  # what the slider covers; with none, there is only a box
    log: bool = False

    def of_type(self, declared: Any) -> Self:
        return replace(self, whole=declared in (int, int | None))

    def check(self, value: Any) -> float:
        given = value
        if isinstance(value, str):  # as people type it: .5, 1e-3, −2
            with suppress(ValueError):
                value = float(self._without_commas(value.replace("−", "-").strip()))
        if not _is_number(value) or (self.whole and value != int(value)):
            raise self.refuse(given, "a whole number" if self.whole else "a number")
        if self.positive and value <= 0:
            raise self.refuse(given, "above 0")
        if not self.low <= value <= self.high:
            bound = f"at least {self.low:,.10g}" if value < self.low else f"at most {self.high:,.10g}"
            raise self.refuse(given, bound)
        return int(value) if self.whole else float(value)

    def _without_commas(self, text: str) -> str:
        """0,025 and 1,000,000 can each be read in only one way. So can 1,250, if it must be whole."""
        if not re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", text):
            return text.replace(",", ".")
        return text.replace(",", "") if self.whole or text.count(",") > 1 else text

    def describe(self) -> dict[str, Any]:
        return {
            **super().describe(),
            "whole": self.whole,
            "range": [0 if self.positive else self.low, self.high],
        }


@dataclass(frozen=True, kw_only=True)
class SeedNumber(Number):
    low: float = 0
    whole: bool = True

    def check(self, value: Any) -> Any:
        if (seed := seed_from(value)) is None:
            wanted = f"a whole number from 0 up, or an id such as s1234567, of at most {LONGEST_SEED} characters"
            raise self.refuse(value, wanted)
        return seed


@dataclass(frozen=True, kw_only=True)
class Choice(Parameter):
    options: tuple[str, ...] = ()  # unless the field's type is a Literal

    def of_type(self, declared: Any) -> Self:
        return replace(self, options=self.options or get_args(declared))

    def check(self, value: Any) -> str:
        if value not in self.options:
            raise self.refuse(value, f"one of {', '.join(self.options)}")
        return str(value)

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "options": list(self.options)}


class Switch(Parameter):
    def check(self, value: Any) -> bool:
        word = str(value).lower()
        if word not in ("true", "false"):
            raise self.refuse(value, "true or false")
        return word == "true"


class Word(Parameter):
    """A name whose options depend on the data, such as a class or a column."""

    def check(self, value: Any) -> str:
        if not isinstance(value, str | int | float):
            raise self.refuse(value, "a name")
        return str(value)


class Phrase(Parameter):
    """Any short text. One that looks like numbers arrives as numbers."""

    long: ClassVar[bool] = False  # its field widens while it is being typed

    def check(self, value: Any) -> str:
        text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        if not 0 < len(text) <= _LONGEST_PHRASE:
            raise self.refuse(value, f"from 1 to {_LONGEST_PHRASE} characters long")
        return text


class Words(Parameter):
    def check(self, value: Any) -> list[str]:
        if not _is_list(value) or not all(isinstance(word, str | int) for word in value):
            raise self.refuse(value, 'a list of names, such as ["door", "wall"]')
        return [str(word) for word in value]


class Numbers(Parameter):
    def check(self, value: Any) -> list[float]:
        if not _is_numbers(value):
            raise self.refuse(value, "a list of numbers, such as [1, 2]")
        return [float(number) for number in value]


class Points(Parameter):
    def check(self, value: Any) -> list[list[float]]:
        if not _is_list(value) or not all(map(_is_numbers, value)) or len(set(map(len, value))) != 1:
            raise self.refuse(value, "a list of points, such as [[0, 0], [1, 2]]")
        return [[float(number) for number in point] for point in value]


@dataclass(frozen=True, kw_only=True)
class Counts(Parameter):
    """A short list of whole numbers. One number is a list of one, and 0 is an empty list."""

    longest: int
    low: int = 1
    high: int = _LONGEST_LIST

    def check(self, value: Any) -> list[int]:
        counts = list(value) if isinstance(value, list | tuple) else [value]
        if isinstance(value, str):  # as in --set hidden=4,2
            with suppress(ValueError):
                counts = [int(part) for part in value.split(",")]
        if counts == [0]:
            return []
        if len(counts) > self.longest or not all(
            _is_number(n) and n == int(n) and self.low <= n <= self.high for n in counts
        ):
            wanted = f"a list of up to {self.longest} whole numbers, from {self.low} to {self.high:,}, such as [4, 2]"
            raise self.refuse(value, wanted)
        return [int(count) for count in counts]


@dataclass(frozen=True, kw_only=True)
class Arrays(Parameter):
    """A list of lists of numbers, or of matrices. They may differ in size."""

    depth: Literal[2, 3]

    def check(self, value: Any) -> list[Any]:
        each = Numbers if self.depth == 2 else Points
        with suppress(InputError):
            if _is_list(value):
                return [each(self.label, self.help).check(part) for part in value]
        wanted = "lists, such as [[1, 2], [3]]" if self.depth == 2 else "matrices, such as [[[1, 2]], [[3], [4]]]"
        raise self.refuse(value, f"a list of {wanted}")


P = TypeVar("P", bound=Parameter)


def pointing(parameter: P) -> P:
    """A view that no measure depends on, such as which part is selected. The run so far is kept, and Undo skips it."""
    return replace(parameter, effect="view", only_points=True)


def starting(parameter: P) -> P:
    """A value that the model starts from. A change in mid-run moves the model there, and it goes with its data set."""
    return replace(parameter, effect="move", tied_to="data set")


@dataclass(frozen=True)
class Control:
    """What a parameter's widget should show for this run, where that depends on the data or other settings."""

    hidden: bool = False
    span: tuple[float, float] | None = None
    mark: tuple[float, str] | None = None  # a value to mark on the slider, and its caption
    tipping_point: float | None = None  # a value about which a log slider moves in much finer steps
    options: tuple[str, ...] = ()


Limit = Annotated[int | None, Number("Iteration limit", "How many iterations to run at most.", low=1, high=1e9)]
RowOrder = Annotated[
    Order,
    Choice(
        "Order",
        "random draws any row each time; shuffle takes every row once a pass; cyclic takes them in file order.",
        effect="carry on",
    ),
]
SEED = SeedNumber("Seed", "Drives the algorithm's random draws. Any student number will do.", name="seed", default=0)


def parameters_of(settings: Any) -> tuple[Parameter, ...]:
    """From a dataclass of settings."""
    parameters = []
    for field in fields(settings):
        declared, parameter = get_args(field.type)
        parameters.append(replace(parameter.of_type(declared), name=field.name, default=field.default))
    return tuple(parameters)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) and 0 < len(value) <= _LONGEST_LIST


def _is_numbers(value: Any) -> bool:
    return _is_list(value) and all(_is_number(number) and abs(number) <= _LARGEST for number in value)

"""Short names for compared runs, made of whatever tells them apart."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.setup import Setup
from viz.kit.parameters import Counts, Parameter
from viz.lessons.registry import LESSONS, lesson_named

LETTERS = "ABCD"


def lettered(setups: Sequence[Setup]) -> list[Setup]:
    """Each run with its letter, which it keeps for as long as it is being compared."""
    letters = [setup.letter if len(setups) > 1 else "" for setup in setups]
    for run, letter in enumerate(letters):
        if not letter or letter in letters[:run]:
            letters[run] = next(free for free in LETTERS if free not in letters)
    return [replace(setup, letter=letter) for setup, letter in zip(setups, letters, strict=True)]


def run_names(setups: Sequence[Setup]) -> list[str]:
    """Each starts with its letter. They do not depend on which run is in front."""
    runs = lettered(setups)
    if len(runs) == 1:  # with nothing to be told from
        return [runs[0].letter]
    traits = {run.letter: traits_of(run) for run in sorted(runs, key=lambda run: run.letter)}
    telling = telling_traits(list(traits.values()))
    words = {letter: ", ".join(own[name] for name in telling if own.get(name)) for letter, own in traits.items()}
    return [f"{run.letter}: {words[run.letter]}" if words[run.letter] else run.letter for run in runs]


def with_rates(names: Sequence[str], frames: Sequence[Frame[Any]]) -> list[str]:
    """An automatic η follows other settings, and may then be what really decides a race."""
    rates = [frame.program.in_force.get("eta") for frame in frames]
    one_lesson = len({frame.program.name for frame in frames}) == 1
    if not one_lesson or len(set(rates)) == 1 or None in rates or any("η" in name or name.isalpha() for name in names):
        return list(names)
    return [f"{name}, η = {short(rate)}" for name, rate in zip(names, rates, strict=True)]


def brief_names(names: Sequence[str]) -> list[str]:
    """For where room is short: no more than it takes to tell them apart, such as "A: on" and "B: off"."""
    parts = [name[len("A: ") :].split(", ") for name in names]
    different = len(set(map(tuple, parts)))
    count = next(n for n in range(1, max(map(len, parts)) + 1) if len({tuple(own[:n]) for own in parts}) == different)
    words = [", ".join(own[:count]).split() for own in parts]
    shared = set(words[0]).intersection(*words[1:])
    kept = [" ".join(word for word in own if word not in shared).removeprefix("= ") for own in words]
    return [f"{name[0]}: {text}" if text else name[0] for name, text in zip(names, kept, strict=True)]


def setting_in_words(parameter: Parameter, value: Any) -> str:
    last_word = parameter.label.split()[-1]
    symbol = last_word if len(last_word) == 1 and "of" not in parameter.label else parameter.label.lower()
    if isinstance(value, bool):
        return f"{symbol} {'on' if value else 'off'}"
    if isinstance(value, int | float):
        return f"{symbol} = {short(value)}"
    if isinstance(parameter, Counts):
        return f"{symbol} = {'–'.join(map(str, value)) or 0}"
    if isinstance(value, str):
        return value
    return f"{'own' if value else 'auto'} {symbol}"


def telling_traits(traits: Sequence[dict[str, str]]) -> list[str]:
    """Two traits that differ, and any more that it takes to tell the runs apart."""
    names = dict.fromkeys(name for each in traits for name in each)
    differing = [name for name in names if len({each[name] for each in traits if name in each}) > 1]
    # A word says more than a number, and "auto" may stand for the very value that another run has.
    differing.sort(key=lambda name: name in ("seed", "edits") or any(" = " in each.get(name, "") for each in traits))
    differing.sort(key=lambda name: any(each.get(name, "").startswith("auto ") for each in traits))

    def kinds(names: Sequence[str]) -> int:
        return len({tuple(map(each.get, names)) for each in traits})

    if kinds(["lesson"]) == len(traits) > 1:
        return ["lesson"]
    telling = differing[:2]
    for name in differing[2:]:
        if kinds([*telling, name]) > kinds(telling):
            telling.append(name)
    return telling


def traits_of(setup: Setup) -> dict[str, str]:
    traits = {"lesson": LESSONS[setup.lesson].title, "code": setup.code.name if setup.code else "built in"}
    for parameter in lesson_named(setup.lesson).parameters:
        if not parameter.only_points:
            traits[parameter.name] = _first_and_last(parameter, setup)
    if setup.code:
        from viz.student.syntax import number_defaults

        for keyword, value in {**number_defaults(setup.code.text), **setup.code.settings}.items():
            traits[f"your {keyword}"] = f"{keyword} = {short(value)}"
    edited = f"changed at {setup.edits[-1].iteration - 1:,}" if setup.edits else ""
    return {**traits, "seed": f"seed {setup.seed}", "edits": edited}


def _first_and_last(parameter: Parameter, setup: Setup) -> str:
    """Such as "η = 0.05→0.2", or else a run would be named for a value that it no longer has."""
    words = setting_in_words(parameter, setup.settings.get(parameter.name, parameter.default))
    later = [edit.changes[parameter.name] for edit in setup.edits if parameter.name in edit.changes]
    if parameter.effect != "carry on" or not later or isinstance(later[-1], list):
        return words
    return f"{words}→{setting_in_words(parameter, later[-1]).rpartition(' = ')[2]}"

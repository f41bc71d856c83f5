"""Short names for compared runs, made of whatever tells them apart."""

from collections.abc import Sequence

from viz.engine.numbers import short
from viz.engine.setup import Setup
from viz.lessons.registry import LESSONS, lesson_named


def run_names(setups: Sequence[Setup]) -> list[str]:
    """Each starts with its letter: A is the run that can be changed, and the rest are pinned."""
    traits = [_traits(setup) for setup in setups]
    differing = [name for name in traits[0] if len({each.get(name, traits[0][name]) for each in traits}) > 1]
    # A word says more than a number, and the end of a long name may be cut off.
    differing.sort(key=lambda name: name in ("seed", "edits") or any(" = " in each.get(name, "") for each in traits))
    if "lesson" in differing:
        differing = ["lesson"] if len({setup.lesson for setup in setups}) == len(setups) else differing
    words = [", ".join([each[name] for name in differing if each.get(name)][:2]) for each in traits]
    return [f"{letter}: {word}" if word else letter for letter, word in zip("ABCD", words, strict=False)]


def _traits(setup: Setup) -> dict[str, str]:
    traits = {"lesson": LESSONS[setup.lesson].title, "code": setup.code.name if setup.code else "built in"}
    for parameter in lesson_named(setup.lesson).parameters:
        value = setup.settings.get(parameter.name, parameter.default)
        last_word = parameter.label.split()[-1]
        symbol = last_word if len(last_word) == 1 and "of" not in parameter.label else parameter.label.lower()
        if isinstance(value, bool):
            traits[parameter.name] = f"{symbol} {'on' if value else 'off'}"
        elif isinstance(value, int | float):
            traits[parameter.name] = f"{symbol} = {short(value)}"
        elif isinstance(value, str):
            traits[parameter.name] = value
        else:
            traits[parameter.name] = f"{'own' if value else 'auto'} {symbol}"
    edited = f"changed at {setup.edits[-1].iteration - 1:,}" if setup.edits else ""
    return {**traits, "seed": f"seed {setup.seed}", "edits": edited}

"""Advised settings, in words."""

from collections.abc import Mapping
from typing import Any

from viz.engine.numbers import counted, short
from viz.kit.working.phrases import and_joined


def advice_in_words(advice: Mapping[str, Any]) -> str:
    return and_joined([setting_in_words(name, value) for name, value in advice.items()])


def setting_in_words(name: str, value: Any) -> str:
    match name:
        case "eta":
            return f"η = {short(value)}"
        case "beta":
            return f"β = {short(value)}"
        case "ridge":
            return f"ridge λ = {short(value)}"
        case "decay":
            return f"decay = {short(value)}" if value else "no decay"
        case "noise":
            return f"noise σ = {short(value)}"
        case "limit":
            return counted(value, "iteration")
        case "batch_size":
            return f"batches of {value:,}"
        case "standardise":
            return "standardising"
        case "optimiser":
            return "Adam" if value == "adam" else f"{value} descent"
        case "order":
            return "every point in each"
    return f"the {value} {name}"

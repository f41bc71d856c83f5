"""Lights what a card or a term speaks of."""

from collections.abc import Sequence


class Spotlight:
    def __init__(self) -> None:
        self.targets: dict[str, Sequence[str]] = {}

    def light(self, owner: str, targets: Sequence[str]) -> None:
        """In place of this owner's last. viz.runs.guides.lighting has the targets' forms."""
        self.targets[owner] = targets

"""Dataclasses that are quick to define and to make, for what start-up defines by the dozen and frames make anew."""

from dataclasses import dataclass, field
from typing import dataclass_transform


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
class Record:
    """A subclass is a dataclass that is equal only to itself. The type checker holds it frozen, at no cost to a run."""

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        super().__init_subclass__()
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` writes out a signature
        dataclass(cls, eq=False, repr=False, kw_only=kw_only)

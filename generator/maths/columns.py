"""An exact number for each candidate."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property

import numpy as np

from .amounts import Floats, safe_log
from .real import log_of

EXACT_CANDIDATES = 201
EXACT_WORK = 10**9  # candidates × bits², which is how the cost of fractions grows


class Column:
    """An exact number for each candidate, or a single one for them all."""

    def __init__(self, values: Iterable[Fraction]) -> None:
        self.values = tuple(values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Column) and self.values == other.values

    def __hash__(self) -> int:
        return hash(self.values)

    def __getitem__(self, index: int) -> Fraction:
        return self.values[index if len(self.values) > 1 else 0]

    @cached_property
    def floats(self) -> Floats:
        return np.array([v.numerator / v.denominator for v in self.values])

    @cached_property
    def logs(self) -> Floats:
        return np.array([log_of(value) for value in self.values])

    @cached_property
    def complement(self) -> "Column":
        """1 less each value, kept for all the priors that need it."""
        return Column(1 - value for value in self.values)

    @cached_property
    def bits(self) -> int:
        """The size of the values over their common denominator."""
        common = math.lcm(*{value.denominator for value in self.values})
        return max(common, int(max(map(abs, self.values)) * common)).bit_length()

    @property
    def is_small(self) -> bool:
        """Whether exact sums over these values are cheap."""
        size = len(self.values)
        return size <= EXACT_CANDIDATES and size * self.bits**2 <= EXACT_WORK


class Derived(Column):
    """A function of another column, worked out exactly only where that is asked for."""

    def __init__(
        self, source: Column, function: Callable[[Fraction], Fraction], floats: Floats
    ) -> None:
        self._source, self._function, self.floats = source, function, floats

    @cached_property
    def values(self) -> tuple[Fraction, ...]:  # type: ignore[override]
        return tuple(map(self._function, self._source.values))

    def __getitem__(self, index: int) -> Fraction:
        return self._function(self._source[index])

    @cached_property
    def logs(self) -> Floats:
        return safe_log(self.floats)

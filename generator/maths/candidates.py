"""What the truth may be: a set of candidates or, where there are no names, a whole range."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..reading.shielding import shield
from .amounts import Floats, Indices, Mask
from .bounds import Bounds
from .columns import Column
from .facts import facts
from .printing import Printed, Printer
from .unknown import Unknown

NAMES_LISTED = 6


class Axis(Column):
    """The candidates' values, in the author's order."""

    @cached_property
    def rising(self) -> Indices:
        order = np.argsort(self.floats, kind="stable")
        if (np.diff(self.floats[order]) == 0).any():
            return np.array(sorted(order.tolist(), key=self.values.__getitem__))
        return order

    @cached_property
    def sorted(self) -> list[Fraction]:
        return [self.values[index] for index in self.rising.tolist()]

    def distances_from(self, point: Fraction) -> Floats:
        """Signed. Where the values are large and close together, floats alone would lose them."""
        if np.ptp(self.floats) > 1e-3 * np.abs(self.floats).max():
            return self.floats - float(point)
        return self._offsets - float(point - self.values[0])

    @cached_property
    def _offsets(self) -> Floats:
        return np.array([float(value - self.values[0]) for value in self.values])

    def within(self, bounds: Bounds) -> Mask:
        start, stop = 0, len(self.values)
        if low := bounds.low:
            start = (bisect_left if low.included else bisect_right)(self.sorted, low.value)
        if high := bounds.high:
            stop = (bisect_right if high.included else bisect_left)(self.sorted, high.value)
        inside = np.zeros(len(self.values), dtype=np.bool_)
        inside[self.rising[start:stop]] = True
        return inside


@facts
class Candidate:
    name: str
    named: bool
    value: Printed | None  # None where it has none, or where that is its name


@facts
class Several:
    """The first few of some candidates, and how many there are in all."""

    first: list[Candidate]
    size: int

    @property
    def more(self) -> int:
        return self.size - len(self.first)


@facts
class Listing:
    """A number for each candidate. Where they are many, one may stand for "every other"."""

    entries: list[tuple[Candidate, Printed]]
    common: Printed | None
    left_out: int


@dataclass(frozen=True)
class Candidates:
    names: tuple[str, ...] = ()
    unknown: Unknown | None = None
    values: Axis = field(default_factory=lambda: Axis(()))
    named: bool = False  # by the author
    numbered: bool = False  # in a scenario and its results
    named_by_value: bool = False  # in what a student reads
    step: Fraction | None = None
    ends: Bounds | None = None  # of a continuous range, where the author has cut it

    @staticmethod
    def at(values: Iterable[Fraction], unknown: Unknown | None) -> "Candidates":
        """Values that are worked with and never named."""
        axis = Axis(values)
        return Candidates(("",) * len(axis.values), unknown, axis)

    @property
    def size(self) -> int:
        return len(self.names)

    @property
    def range(self) -> Bounds:
        """Where the unknown may lie."""
        assert self.unknown
        return self.ends or self.unknown.range

    @property
    def least(self) -> float:
        return float(self.values.floats.min()) if self.size else self.range.floats[0]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    @cached_property
    def with_value(self) -> dict[Fraction | None, list[int]]:
        owners: dict[Fraction | None, list[int]] = {}
        for index, value in enumerate(self.values.values):
            owners.setdefault(value, []).append(index)
        return owners

    @cached_property
    def _printed(self) -> dict[tuple[Printer, int], Candidate]:
        return {}

    def printed(self, printer: Printer, index: int) -> Candidate:
        if (key := (printer, index)) not in self._printed:
            self._printed[key] = self._print(printer, index)
        return self._printed[key]

    def _print(self, printer: Printer, index: int) -> Candidate:
        value = printer.candidate(self.values[index]) if self.unknown else None
        if self.named_by_value:
            return Candidate(str(value), False, None)
        return Candidate(shield(self.names[index]), self.named, value)

    def label(self, printer: Printer, index: int) -> str:
        """What a student would call it."""
        if self.numbered and self.named_by_value:
            return printer.candidate(self.values[index]).plain
        return self.names[index]

    def several(self, printer: Printer, indices: Sequence[int]) -> Several:
        listed = indices if len(indices) <= NAMES_LISTED else indices[: NAMES_LISTED - 2]
        return Several([self.printed(printer, index) for index in listed], len(indices))

    def listing(self, printer: Printer, numbers: Sequence[Fraction], most: int | None) -> Listing:
        common = None
        if len(numbers) > 8 and (top := Counter(numbers).most_common(1)[0])[1] > len(numbers) / 2:
            common = top[0]
        own = [index for index, number in enumerate(numbers) if number != common]
        entries = [(self.printed(printer, i), printer.given(numbers[i])) for i in own[:most]]
        shared = None if common is None else printer.given(common)
        return Listing(entries, shared, len(own) - len(entries))

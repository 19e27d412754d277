"""What the questions about a difference and a ratio share."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from ...charts.chart import Chart
from ...distributions.contrast import Contrast
from ...inference.belief import Record
from ...inference.subject import About
from ...maths.bounds import Bounds
from ...maths.facts import Explanation, facts
from ...maths.keys import ASKED, Key, NumberKey, NumberSlot, Slips, Slot
from ...maths.printing import Printed, PrintedBounds, Printer
from ...maths.real import Real
from ...maths.scale import Verdict, on_scale
from ...models.shared.base import Model
from .base import Answer, Cases, OfASubject, boundary_slips, kind_of_chance
from .two_groups import OfTwoGroups


@facts
class Lead:
    """Bounds which say that the first group is ahead of the second, or behind it."""

    higher: bool
    by: Printed | None  # None for any amount
    included: bool


@facts
class Bounded:
    about: About
    bounds: PrintedBounds
    of: list[str]  # empty for the first two groups
    lead: Lead | None


@facts
class End:
    """Of the central 95% interval."""

    side: int  # of no difference
    size: Printed  # without its sign


@facts
class Compared:
    chance: Verdict
    ends: list[End]  # none if the interval is a single value, or has no ends
    coarse: bool
    is_exact: bool  # whether the contrast has a curve of its own, and so needs no slices
    working: Explanation
    chart: Callable[[], Chart] | None


@dataclass(frozen=True)
class Comparison(OfTwoGroups, OfASubject):
    bounds: Bounds
    is_ratio: ClassVar = False

    @abstractmethod
    def contrast(self, cases: Cases) -> Contrast: ...

    def posed(self, model: Model) -> Bounded:
        about, printer = self.subject.posed(model), self.subject.printer(model)
        return Bounded(about, printer.bounds(self.bounds), self.named_groups, self._lead(printer))

    def _lead(self, printer: Printer) -> Lead | None:
        low, high = self.bounds.low, self.bounds.high
        if (low and high) or not (end := low or high):
            return None
        by = (end.value - self.is_ratio) * (1 if low else -1)
        if by < 0 or (by and self.is_ratio):
            return None
        return Lead(bool(low), printer.given(by) if by else None, end.included)

    def answer(self, two: Cases) -> Answer:
        printer = self.subject.printer(two.each[0].model)
        return _Answer(self.bounds, self.contrast(two), two, printer)


class _Answer(Answer):
    def __init__(self, bounds: Bounds, contrast: Contrast, cases: Cases, printer: Printer) -> None:
        self.bounds, self.contrast, self.cases, self.printer = bounds, contrast, cases, printer
        self.held = contrast.chance(bounds).yes

    def record(self) -> Record:
        low, median, high = self.contrast.summary
        return {"value": self.held, "median": median, "interval_95": [low, high]}

    def gist(self) -> Real:
        return self.held

    def key(self) -> Key:
        return NumberKey.near(self.held)

    def slots(self) -> list[Slot]:
        shown = self.contrast.pair.printed(self.printer, self.held)
        first, second = self.contrast.first, self.contrast.second
        shift = max(first.shift, second.shift)
        return [NumberSlot(ASKED, kind_of_chance(first), self.held, shown, shift=shift)]

    def slips(self) -> Slips:
        yield from super().slips()
        first, second = self.contrast.first, self.contrast.second
        if first.measure == "probability":
            yield from boundary_slips(self.bounds, self.contrast.chance)
        yield (
            "groups_swapped",
            ASKED,
            Contrast(second, first, self.contrast.ratio).chance(self.bounds).yes,
        )

    def explain(self) -> Compared:
        contrast, printer = self.contrast, self.printer
        return Compared(
            Verdict(contrast.pair.printed(printer, self.held), on_scale(self.held)),
            self._ends(),
            self.cases.too_coarse,
            contrast.exact is not None,
            contrast.explain_chance(printer, self.bounds, self.held),
            None if None in contrast.summary else lambda: contrast.chart(self.bounds),
        )

    def _ends(self) -> list[End]:
        (low, _, high), level = self.contrast.summary, int(self.contrast.ratio)
        if low is None or high is None:
            return []
        ends = [
            End((end > level) - (end < level), self.printer.number(abs(end), apart_from=1))
            for end in (low, high)
        ]
        return ends if ends[0] != ends[1] else []

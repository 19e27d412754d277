"""What every question gives: its options, its needs, and an answer with a record and a key."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ...distributions.base import Distribution
from ...inference.belief import Record
from ...inference.case import Case, Setting, Step
from ...inference.needs import Need
from ...inference.priors import Prior
from ...inference.subject import UNKNOWN, Subject
from ...maths.bounds import Bounds
from ...maths.facts import Explanation
from ...maths.keys import ASKED, Key, Kind, Label, NumberSlot, Slips, Slot
from ...maths.printing import Printed
from ...maths.real import ONE, Chance, Real
from ...models.shared.base import Model
from ...reading import values
from ...reading.nodes import Node
from ...reading.schema import Schema

if TYPE_CHECKING:
    from ...distributions.contrast import Contrast


class Answer(ABC):
    @abstractmethod
    def record(self) -> Record:
        """Its entry in the JSON result."""

    def gist(self) -> Any:
        """The `value` of its record, for which the rest need not be worked out."""
        return self.record()["value"]

    @abstractmethod
    def key(self) -> Key: ...

    @abstractmethod
    def slots(self) -> list[Slot]:
        """What a student fills in. Neither their labels nor their number may hint at the answer."""

    def slips(self) -> Slips:
        """Those made with the right belief, the likeliest first."""
        for slot in self.slots():
            if not isinstance(slot, NumberSlot) or not slot.value:
                continue
            if slot.kind in ("chance", "area") and slot.label == ASKED:
                yield "complement", slot.label, ONE - slot.value
            elif slot.kind == "ratio":
                yield "upside_down", slot.label, ONE / slot.value
            elif slot.kind == "sd":
                yield "variance", slot.label, slot.value**2

    @abstractmethod
    def explain(self) -> Explanation:
        """The `s` of its wording."""


def value_slot(label: Label, within: Distribution, value: Real, shown: Printed) -> NumberSlot:
    """For one of the values that a distribution can take."""
    return NumberSlot(label, "place", value, shown, within.width, within.step_at(value))


def candidate_choices(model: Model, indices: Iterable[int]) -> list[Label]:
    return [("candidate", model.candidate(index)) for index in indices]


def boundary_slips(bounds: Bounds, chance: Callable[[Bounds], Chance]) -> Slips:
    """Each end in turn, counted in where it is out and out where it is in."""
    for side, end in ("low", bounds.low), ("high", bounds.high):
        if end and not bounds.is_single:
            other = replace(end, included=not end.included)
            moved = Bounds(other, bounds.high) if side == "low" else Bounds(bounds.low, other)
            yield f"{side}_end", ASKED, chance(moved).yes


def kind_of_chance(within: Distribution) -> Kind:
    return "area" if within.measure == "density" else "chance"


@dataclass(frozen=True)
class Cases:
    """All the groups, under one prior."""

    each: list[Case]
    _pairs: "dict[tuple[int, int], Cases]" = field(default_factory=dict, init=False, compare=False)

    def two(self, first: int, second: int) -> "Cases":
        """These groups alone. Each pair is kept, since its contrasts are slow to work out."""
        if (first, second, len(self.each)) == (0, 1, 2):
            return self
        return self._pairs.setdefault((first, second), Cases([self.each[first], self.each[second]]))

    @cached_property
    def difference(self) -> "Contrast":
        return self.contrast(UNKNOWN, ratio=False)

    @cached_property
    def ratio(self) -> "Contrast":
        return self.contrast(UNKNOWN, ratio=True)

    def contrast(self, subject: Subject, *, ratio: bool) -> "Contrast":
        from ...distributions.contrast import Contrast

        return Contrast(subject.after(self.each[0]), subject.after(self.each[1]), ratio)

    @property
    def too_coarse(self) -> bool:
        return any(case.too_coarse for case in self.each)


class Question(ABC):
    """A subclass is a frozen dataclass, whose fields are the question's options."""

    schema: ClassVar[Schema]
    needs: ClassVar[tuple[Need, ...]] = ()
    needs_options: ClassVar[bool] = False
    compares_groups: ClassVar[bool] = False
    compares_priors: ClassVar[bool] = False

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        if not values.is_blank(node):
            raise node.place.error("this question takes no options.")
        return cls()

    @abstractmethod
    def answers(self, cases: Cases) -> list[Answer]:
        """One for each group, or one that compares them."""

    def posed(self, model: Model) -> Explanation:
        """The `q` of its wording. A worksheet sees this, so it holds no result."""
        return None

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        """The steps whose slips bear on it. None, where it is slow to answer again."""
        return "belief", "likelihood"

    def effort(self, setting: Setting) -> float:
        """For each posterior, if it can be slow: 1 is a second or two."""
        return 0

    def ruled_out(self, setting: Setting) -> list[Prior]:
        """The priors that it reports as unable to produce the data, which is then no error."""
        return []

    @property
    def name(self) -> str:
        return type(self).__module__.rpartition(".")[2]

    # What it singles out, which tables and views then show too.

    @property
    def named_candidates(self) -> tuple[int, ...]:
        return ()

    @property
    def named_value(self) -> Fraction | None:
        return None

    @property
    def named_range(self) -> Bounds | None:
        return None


@dataclass(frozen=True)
class OfASubject(Question):
    """One that takes `about`. It has `subject.posed(model)` as the `about` of what it poses."""

    subject: Subject = field(default=UNKNOWN, kw_only=True)

    @classmethod
    def read(cls, node: Node, model: Model, subject: Subject = UNKNOWN) -> Self:
        return replace(super().read(node, model), subject=subject)

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        steps = super().reworked(cases)
        return steps if self.subject.is_parameter else ("average", *steps)

    def effort(self, setting: Setting) -> float:
        return self.subject.effort(setting.model)


class OfEachGroup(Question):
    @abstractmethod
    def answer(self, case: Case) -> Answer: ...

    def answers(self, cases: Cases) -> list[Answer]:
        return list(map(self.answer, cases.each))

"""An answer as it is marked: its key on a marking sheet, and the slots that a student fills in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from .facts import facts
from .printing import Printed
from .real import ZERO, Real

_OF_A_NUMBER = 0.01
_OF_A_SPREAD = 0.1
FEW_RESULTS = 4  # that are each asked for
FEW_CHOICES = 25


@dataclass(frozen=True)
class NumberKey:
    value: Real
    resolution: Real  # which its digits must reach

    @staticmethod
    def near(value: Real, spread: Real | None = None) -> "NumberKey":
        """A place within a distribution is judged by its `spread`, wherever 0 may lie."""
        return NumberKey(value, spread * _OF_A_SPREAD if spread else abs(value) * _OF_A_NUMBER)

    @staticmethod
    def exactly(value: Real | int) -> "NumberKey":
        return NumberKey(Real.of(value), ZERO)


@dataclass(frozen=True)
class ChoiceKey:
    right: Sequence[str]


@dataclass(frozen=True)
class PartsKey:
    """With a `separator`, the parts make one entry on a marking sheet; without, one each."""

    parts: Sequence[tuple[str, "Key"]]
    separator: str = ""


Key = NumberKey | ChoiceKey | PartsKey


def number_or(value: Real | None, phrase: str, spread: Real | None = None) -> Key:
    return ChoiceKey([phrase]) if value is None else place(value, spread)


def place(value: Real, spread: Real | None) -> Key:
    """Within a distribution that may reach to infinity."""
    if value.value.is_finite():
        return NumberKey.near(value, spread)
    return ChoiceKey(["infinity" if value > 0 else "minus infinity"])


Label = tuple[object, ...]  # the name of a macro in lesson/blanks.md.j2, and then its arguments
ASKED: Label = ("asked",)  # just what the question says

# An area is a chance that comes from a table of a curve, and a place is a value in a distribution.
Kind = Literal["chance", "area", "ratio", "amount", "sd", "place", "whole"]


@facts
class NumberSlot:
    """How near an answer must come follows from these facts, in tolerance.py."""

    label: Label
    kind: Kind
    value: Real
    shown: Printed
    spread: Real = ZERO  # of the distribution that a place lies in
    step: Real | None = None  # from a place to the nearest other, where they are separate
    slack: Real = ZERO  # what honest work may be off by, beyond what is usual for its kind
    shift: float = 0  # of an area: the scores by which rounding may move its curve


@facts
class ChoiceSlot:
    label: Label
    choices: Callable[[], Sequence[Label]]
    right: Sequence[int]


Slot = NumberSlot | ChoiceSlot
# Each is the name of a macro in lesson/slips.md.j2, a slot, and the wrong number or choice.
Slips = Iterator[tuple[str, Label, Real | int]]


def no_number(label: Label) -> ChoiceSlot:
    """For a question that has nothing else to ask."""
    return ChoiceSlot(label, lambda: [("finite",), ("not_finite",)], [1])


def share_slots(
    names: Sequence[Label],
    chance: Callable[[int], Real],
    leaders: Sequence[int],
    printed: Callable[[Real], Printed],
) -> list[Slot]:
    """Each probability where they are few, or else the leader and its probability."""

    def slot(label: Label, index: int) -> NumberSlot:
        return NumberSlot(label, "chance", chance(index), printed(chance(index)))

    if len(names) <= FEW_RESULTS:
        return [slot(("chance_of", *name), index) for index, name in enumerate(names)]
    return [ChoiceSlot(("leader",), lambda: names, leaders), slot(("top_chance",), leaders[0])]

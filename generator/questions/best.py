"""Each group's probability of having the highest value, or the lowest."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from ..distributions.contest import contest
from ..distributions.spread import Moments
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Step
from ..maths.facts import Explanation, facts
from ..maths.keys import Key, Slot
from ..maths.printing import Printed
from ..models.shared.base import Model
from ..reading import values
from ..reading.nodes import Node
from ..reading.shielding import shield
from .shared.base import Answer, Cases, Question
from .shared.shares import Shares, Standing

_ENDS = ("highest", "lowest")


@facts
class Sought:
    lowest: bool


@facts
class LongShot:
    """The likeliest group has a worse mean than another, and more room to be far out."""

    other: str
    means: list[Printed]  # its own, and the other's
    sds: list[Printed]


@facts
class Ranked:
    standing: Standing
    working: Explanation  # for the first of the leaders
    rivals: list[str]  # of that one
    coarse: bool
    long_shot: LongShot | None


@dataclass(frozen=True)
class Best(Question):
    schema: ClassVar = {
        "description": "Each group's probability of having the highest value, or the lowest.",
        "enum": [None, *_ENDS],
    }
    needs: ClassVar = (
        needs.that(
            lambda s: len(s.groups) > 1, "it compares two or more groups, given under groups"
        ),
        needs.VALUES,
    )
    compares_groups: ClassVar = True
    lowest: bool = False

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        return cls(not values.is_blank(node) and values.keyword(node, "best", _ENDS) == "lowest")

    def posed(self, model: Model) -> Sought:
        return Sought(self.lowest)

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        return ()

    def answers(self, cases: Cases) -> list[Answer]:
        return [_Answer(cases, lowest=self.lowest)]


class _Answer(Answer):
    def __init__(self, cases: Cases, *, lowest: bool) -> None:
        self.cases, self.lowest = cases, lowest
        self.contest = contest([case.belief.after for case in cases.each], lowest=lowest)
        self.shares = Shares([case.group.name for case in cases.each], self.contest.chances())

    def record(self) -> Record:
        return {"value": self.shares.record()}

    def key(self) -> Key:
        return self.shares.key()

    def slots(self) -> list[Slot]:
        return self.shares.slots(partial(self.contest.printed, self.cases.each[0].printer))

    def explain(self) -> Ranked:
        printer, leader = self.cases.each[0].printer, self.shares.leaders[0]
        standing = self.shares.standing(partial(self.contest.printed, printer))
        return Ranked(
            standing,
            self.contest.explain(printer, leader, self.shares.chances[leader]),
            [share.name for at, share in enumerate(standing.shares) if at != leader],
            self.cases.too_coarse,
            self._long_shot(leader),
        )

    def _long_shot(self, leader: int) -> LongShot | None:
        each, printer = self.cases.each, self.cases.each[0].printer
        if any(case.belief.after.sd is None for case in each):
            return None
        other = (min if self.lowest else max)(each, key=lambda case: case.belief.after.centre)
        both = each[leader].belief.after, other.belief.after
        means = [printer.mean(*Moments.of(after)) for after in both]
        sds = [printer.number(after.width) for after in both]
        if means[0].value == means[1].value or sds[0].value <= sds[1].value:
            return None
        return LongShot(shield(other.group.name), means, sds)


QUESTION = Best

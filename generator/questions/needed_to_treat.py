"""How many in the first group it takes to gain one good outcome over the second."""

from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from ..distributions.contrast import Contrast
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Step
from ..maths import terms
from ..maths.facts import facts
from ..maths.keys import ASKED, Key, NumberSlot, Slips, Slot, no_number, number_or
from ..maths.printing import Printed, Printer
from ..maths.real import ONE, ZERO, Real
from ..models.shared.base import Ability, Model
from ..reading import schema, values
from ..reading.nodes import Node
from ..reading.outcomes import Spellings
from ..reading.shielding import shield
from .shared.base import Answer, Cases
from .shared.options import spelled_out
from .shared.two_groups import OF_SCHEMA, OfTwoGroups, read_of

_ROUNDED_MEANS = Real.of(0.001)


@facts
class Good:
    outcome: str
    of: list[str]  # empty for the first two groups


@facts
class Inverted:
    """A difference, and 1 over it."""

    sign: int
    gain: Printed
    line: terms.Line | None  # None at a difference of 0
    size: Printed | None


@facts
class Treated:
    story: Literal["no_difference", "helps", "harms"]
    means: list[Printed]
    gain: terms.Line
    line: terms.Line | None
    size: Printed | None
    settled: bool
    ends: list[Printed]  # of the difference's interval, unless that is a single point
    worst: Inverted  # the ends of the central 95% interval
    best: Inverted
    coarse: bool


@dataclass(frozen=True)
class NeededToTreat(OfTwoGroups):
    schema: ClassVar = schema.options(
        "The number needed to gain one of this outcome.",
        *("string", "number", "boolean"),
        outcome=schema.described(schema.NAME, "The good outcome."),
        of=OF_SCHEMA,
    )
    needs: ClassVar = (needs.GROUPS, needs.VALUES, needs.able(Ability.TWO_OUTCOMES))
    good: int

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        if not (good := spelled_out(node, "outcome", "of").get("outcome")):
            example = "{outcome: survived, of: [A, B]}" if values.keys(node) else "survived"
            raise node.place.error(f"name the good outcome, as in needed_to_treat: {example}.")
        spellings, typed = Spellings(model.outcome_names), values.line(good, "the good outcome")
        if (outcome := spellings.one(typed)) is None:
            raise good.place.error(spellings.complaint(typed))
        return cls(outcome, of=read_of(node))

    def posed(self, model: Model) -> Good:
        return Good(shield(model.outcome_names[self.good]), self.named_groups)

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        return ()

    def answer(self, two: Cases) -> Answer:
        return _Answer(self.good, two)


class _Answer(Answer):
    def __init__(self, good: int, cases: Cases) -> None:
        self.cases, self.contrast = cases, cases.difference
        treated, control = self.contrast.first, self.contrast.second
        self.means = [treated.centre, control.centre]
        if good:  # the unknown is the chance of the other outcome
            self.contrast = Contrast(control, treated, ratio=False)
            self.means = [ONE - mean for mean in self.means]
        self.gain = self.contrast.mean_difference or ZERO
        self.value = _inverse(self.gain)

    @property
    def worst(self) -> Real:
        return self.contrast.summary[0] or ZERO

    @property
    def best(self) -> Real:
        return self.contrast.summary[2] or ZERO

    def gist(self) -> Real | None:
        return self.value

    def record(self) -> Record:
        return {
            "value": self.value,
            "interval_95": [_inverse(self.best), _inverse(self.worst)],
            "through_infinity": not self.contrast.leaves_out_zero,
        }

    def key(self) -> Key:
        return number_or(self.value, "no difference")

    def slots(self) -> list[Slot]:
        if (value := self.value) is None:
            return [no_number(ASKED)]
        # Each mean is rounded before the two are subtracted, and the gain may be far smaller.
        lost = min(_ROUNDED_MEANS / abs(self.gain), Real.of(0.2))
        shown, slack = self.cases.each[0].printer.number(value), abs(value) * lost / (ONE - lost)
        return [NumberSlot(("needed",), "amount", value, shown, slack=slack)]

    def slips(self) -> Slips:
        if self.value is not None:
            yield "not_inverted", ("needed",), self.gain
            yield "sign", ("needed",), ZERO - self.value

    def explain(self) -> Treated:
        printer, gain = self.cases.each[0].printer, self.gain
        mean, worst, best = (_inverted(printer, each) for each in (gain, self.worst, self.best))
        return Treated(
            story="helps" if gain > 0 else "harms" if gain else "no_difference",
            means=list(map(printer.chance, self.means)),
            gain=terms.number_line(printer, terms.minus(*map(terms.chance, self.means)), gain),
            line=mean.line,
            size=mean.size,
            settled=self.contrast.leaves_out_zero,
            ends=[worst.gain, best.gain] if worst.gain != best.gain else [],
            worst=worst,
            best=best,
            coarse=self.cases.too_coarse,
        )


def _inverse(gain: Real) -> Real | None:
    return ONE / gain if gain else None


def _inverted(printer: Printer, gain: Real) -> Inverted:
    if (number := _inverse(gain)) is None:
        return Inverted(0, printer.number(gain), None, None)
    line = terms.number_line(printer, terms.over(terms.given(1), terms.worked(gain)), number)
    return Inverted(1 if gain > 0 else -1, printer.number(gain), line, printer.number(abs(number)))


QUESTION = NeededToTreat

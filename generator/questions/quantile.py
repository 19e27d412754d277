"""The smallest value whose cumulative probability reaches a level."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self

from ..charts.chart import Chart
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case
from ..inference.subject import UNKNOWN, About, Subject
from ..maths.facts import Explanation, facts
from ..maths.keys import ASKED, Key, Slips, Slot, no_number, place
from ..maths.printing import Printed
from ..maths.real import Real
from ..models.shared.base import Model
from ..reading import schema, values
from ..reading.nodes import Node
from .shared.base import Answer, OfASubject, OfEachGroup, value_slot
from .shared.options import read_level


@facts
class Share:
    about: About
    level: Printed


@facts
class Reached:
    value: Printed
    mass: Printed  # of that value and all below it
    overshoots: bool
    coarse: bool
    working: Explanation
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class Quantile(OfEachGroup, OfASubject):
    schema: ClassVar = schema.number("The value with this much probability at or below it.")
    needs: ClassVar = (needs.VALUES,)
    needs_options: ClassVar = True
    level: Fraction

    @classmethod
    def read(cls, node: Node, model: Model, subject: Subject = UNKNOWN) -> Self:
        if values.is_blank(node):
            raise node.place.error("give the probability to reach, as in quantile: 0.2.")
        return cls(read_level(node), subject=subject)

    def posed(self, model: Model) -> Share:
        return Share(self.subject.posed(model), model.printer.given(self.level))

    def answer(self, case: Case) -> Answer:
        return _Answer(case, self.subject, self.level)


class _Answer(Answer):
    def __init__(self, case: Case, subject: Subject, level: Fraction) -> None:
        self.case, self.after, self.printer = case, subject.after(case), subject.printer(case.model)
        self.level, self.value = level, self.after.quantile(level)

    def record(self) -> Record:
        return {"value": self.value}

    def key(self) -> Key:
        return place(self.value, self.after.width)

    def slots(self) -> list[Slot]:
        if not self.value.value.is_finite():
            return [no_number(ASKED)]
        return [value_slot(("asked_value",), self.after, self.value, self._printed)]

    def slips(self) -> Slips:
        yield "other_end", ("asked_value",), self.after.quantile(1 - self.level)

    @property
    def _printed(self) -> Printed:
        extra = self.printer.digits_to_resolve(self.value, self.after.width)
        return self.after.printed(self.printer, self.value, extra, apart=True)

    def explain(self) -> Reached:
        after, printer, printed, level = self.after, self.printer, self._printed, self.level
        up_to = after.up_to(level)
        is_spread = after.measure == "density" and bool(after.width)
        mass = Real.of(level) if is_spread else after.chance(up_to).yes
        return Reached(
            printed,
            printer.chance(mass, apart_from=level),
            mass > Real.of(level) + 1e-12,
            self.case.too_coarse,
            after.explain_quantile(printer, level, printed),
            lambda: after.chart(printer, up_to),
        )


QUESTION = Quantile

"""The posterior mean, median and standard deviation."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from ..charts.chart import Chart, mark
from ..distributions.bulk import Bulk, bulk, printed_median
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case, Step
from ..inference.subject import About, Subject
from ..maths.facts import Explanation, facts
from ..maths.keys import Key, NumberSlot, PartsKey, Slips, Slot, no_number, number_or
from ..maths.printing import Printed
from ..models.shared.base import Model
from ..reading import schema
from .shared.base import Answer, Cases, OfASubject, OfEachGroup, value_slot
from .shared.cautions import CutOff, cut_off, near_a_hollow_mean


@facts
class Sought:
    about: About


@facts
class Estimated:
    mean: Printed | None  # None where it does not exist
    sd: Printed | None
    median: Printed
    bulk: Bulk | None  # where there is no standard deviation
    coarse: bool
    near_hollow: Printed | None
    cut_off: CutOff | None
    working: Explanation
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class Estimate(OfEachGroup, OfASubject):
    schema: ClassVar = schema.described(schema.NOTHING, "The mean, median and standard deviation.")
    needs: ClassVar = (needs.VALUES,)

    def posed(self, model: Model) -> Sought:
        return Sought(self.subject.posed(model))

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        steps = super().reworked(cases)
        return steps if self.subject.is_unknown else ("average", *steps)

    def answer(self, case: Case) -> Answer:
        return _Answer(case, self.subject)


class _Answer(Answer):
    def __init__(self, case: Case, subject: Subject) -> None:
        self.case, self.after, self.printer = case, subject.after(case), subject.printer(case.model)
        self.subject = subject
        self.median, self.sd = self.after.quantile(Fraction(1, 2)), self.after.sd

    def record(self) -> Record:
        return {"value": self.after.mean, "median": self.median, "sd": self.sd}

    def key(self) -> Key:
        width = self.after.width
        parts = ("", self.after.mean, width), ("sd", self.sd, None), ("median", self.median, width)
        return PartsKey([(label, number_or(n, "does not exist", by)) for label, n, by in parts])

    def slots(self) -> list[Slot]:
        after, printer = self.after, self.printer
        if after.mean is None or (mean := after.printed_mean(printer)) is None:
            if not self.median.value.is_finite():
                return [no_number(("median",))]
            return [value_slot(("median",), after, self.median, self._median)]
        slots: list[Slot] = [NumberSlot(("mean",), "place", after.mean, mean, after.width)]
        if self.sd is not None:
            slots.append(NumberSlot(("sd",), "sd", self.sd, printer.number(self.sd)))
        return slots

    def slips(self) -> Slips:
        if (mode := self.after.peak) is not None:
            yield "mode", ("mean",), mode
        yield "median", ("mean",), self.median
        yield from super().slips()

    @property
    def _median(self) -> Printed:
        return printed_median(self.after, self.printer)

    def explain(self) -> Estimated:
        after, printer, median = self.after, self.printer, self._median
        is_finite = after.centre.value.is_finite()
        rules = [mark("rule", "ink", [float(after.centre)], label="{mean}")] if is_finite else []
        return Estimated(
            after.printed_mean(printer),
            after.printed_sd(printer),
            median,
            bulk(after, printer) if self.sd is None else None,
            self.case.too_coarse,
            near_a_hollow_mean(self.case, self.subject, after),
            cut_off(self.case),
            after.explain_moments(printer, median),
            lambda: after.chart(printer, None, *rules),
        )


QUESTION = Estimate

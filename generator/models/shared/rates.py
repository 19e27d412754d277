"""What counts and waiting times share: events that come at a steady rate, over some exposure."""

from abc import abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
import scipy

from ...distributions.base import Distribution
from ...distributions.density import Density
from ...distributions.gamma import Gamma
from ...maths import terms
from ...maths.amounts import Floats, safe_log
from ...maths.bounds import Bounds
from ...maths.factors import Constant, Decay, Factor
from ...maths.facts import Explanation, facts
from ...maths.kernel import Kernel
from ...maths.printing import Printed
from ...maths.product import Product
from ...maths.real import WIDE, Real
from ...maths.unknown import Unknown
from ...maths.worked import Worked, given, total
from ...reading import numbers, values
from ...reading.nodes import Mapping, Node
from .base import Ability, Batches
from .batches import Batch, Group, observations
from .measurements import NumberModel, as_typed
from .samples import Sample, joined

if TYPE_CHECKING:
    from .conjugate import Conjugate

RATE = Unknown("\\lambda", "λ", Bounds.between(0, None))
_SUMMARY = "{events: 7, exposure: 2.5}"
_TERMS_IN_FULL = 12
EVENTS, EXPOSURE = range(2)  # the two parts of the data that pull on a rate


@dataclass(frozen=True)
class Events(Batch):
    events: int
    exposure: Fraction

    @property
    def size(self) -> int:
        return int(self.exposure > 0)


@facts
class RateTotals:
    events: int
    exposure: Printed


@facts
class RateSums:
    totals: RateTotals
    events: terms.Line | None
    exposure: terms.Line | None
    constant: terms.Line | None
    only_totals: bool  # for some batch, which may then hold waits that were cut short


@facts
class EvenRate:
    line: terms.Line
    seen: Printed


@facts
class NeverAnEvent:
    events: int


@dataclass(frozen=True)
class RateModel(NumberModel):
    @abstractmethod
    def as_events(self, sample: Sample) -> Events: ...

    @abstractmethod
    def stretches(self, sample: Sample) -> tuple[Floats, Floats]:
        """The events and the exposure of each observation."""

    def constant(self, observed: Batches) -> Worked:
        """The part of the likelihood that is the same at every rate."""
        return given(1)

    def pooled(self, observed: Batches) -> Events:
        each = [b if isinstance(b, Events) else self.as_events(joined([b])) for b in observed]
        return Events(sum(b.events for b in each), numbers.total(b.exposure for b in each))

    def gist(self, batch: Batch) -> Hashable:
        return self.pooled([batch])

    def read_summary(self, node: Mapping) -> Batch:
        if {"n", "mean"} & values.keys(node).keys():
            whole, n = ("events", "exposure")[:: 1 if self.whole_numbers else -1]
            raise node.place.error(
                f"give the totals, as in {_SUMMARY}. "
                f"Here {n} is n, and {whole} is n times the mean."
            )
        if len(found := values.fields(node, ("events", "exposure"), _SUMMARY)) < 2:
            raise node.place.error(f"give both events and exposure, as in {_SUMMARY}.")
        exposure = numbers.quantity(found["exposure"], "the exposure")
        if exposure <= 0:
            raise found["exposure"].place.error("the exposure must be above 0.")
        return Events(numbers.count(found["events"], "the number of events"), exposure)

    def as_summary(self, observed: Batch) -> dict[str, object]:
        data = self.pooled([observed])
        return {"events": data.events, "exposure": as_typed(data.exposure)}

    def totals(self, observed: Batches) -> RateTotals:
        data = self.pooled(observed)
        return RateTotals(data.events, self.printer.given(data.exposure))

    def measures(self, observed: Batches) -> dict[str, Printed]:
        data, printed = self.pooled(observed), self.printer.given
        return {"events": printed(data.events), "exposure": printed(data.exposure)}

    def formula(self, observed: Batches) -> Product:
        data, rates = self.pooled(observed), self.candidates.values
        factors = [
            Factor(rates, data.events, source=EVENTS),
            Decay(rates, data.exposure, source=EXPOSURE),
        ]
        if (constant := self.constant(observed).value).exact != 1:
            factors.append(Constant(size=constant))
        return Product(self.candidates.size, factors)

    def kernel(self, observed: Batches) -> Kernel:
        data = self.pooled(observed)
        events, exposure = data.events, float(data.exposure)
        if not exposure:  # waits of no length
            return Kernel(lambda x: scipy.special.xlogy(events, x), RATE.range)
        best = events / data.exposure

        def logs(rates: Floats) -> Floats:
            if not events:
                return -exposure * rates
            excess = (rates - float(best)) / float(best)
            near = np.abs(excess) < 0.5
            ratio_logs = np.where(near, np.log1p(excess * near), safe_log(rates / float(best)))
            return events * (ratio_logs - excess)

        landmark = float(best), (events + 1) ** 0.5 / exposure
        return Kernel(logs, RATE.range, self.fit_at(best, observed), (landmark,))

    def lacks(self, ability: Ability, group: Group) -> str | None:
        return None if ability is Ability.CLOSED_FORM else super().lacks(ability, group)

    def closed_form(self, prior: Density | None) -> "Conjugate | None":
        from .gamma_rate import GammaRate

        return GammaRate(self, prior) if prior is None or isinstance(prior, Gamma) else None

    def check_horizon(self, count: int, node: Node) -> None:
        """Any number of further observations can be predicted."""

    def ruled_out_by(self, group: Group, index: int) -> NeverAnEvent:
        return NeverAnEvent(self.pooled(observations(group.batches)).events)

    def prelude(self, observed: Batches) -> RateSums:
        parts: list[Events] = []
        if sum(batch.size for batch in observed) <= _TERMS_IN_FULL:
            parts = [self.pooled([piece]) for batch in observed for piece in _pieces(batch)]

        def summed(amounts: list[Fraction] | list[int]) -> terms.Line | None:
            if len(amounts) < 2 or set(amounts) == {1}:
                return None
            return terms.line(
                self.printer, total(map(given, amounts)).term, self.printer.given(sum(amounts))
            )

        constant = self.constant(observed)
        worked = terms.line(self.printer, constant.term, self.printed_constant(constant.value))
        return RateSums(
            self.totals(observed),
            summed([part.events for part in parts]),
            summed([part.exposure for part in parts]),
            None if constant.value.exact == 1 else worked,
            only_totals=any(isinstance(batch, Events) for batch in observed),
        )

    def printed_constant(self, constant: Real) -> Printed:
        """With digits to spare, since later lines multiply by it."""
        return self.printer.number(constant, 2)

    def moral(
        self, observed: Batches, before: Distribution | None, after: Distribution
    ) -> Explanation:
        from .timeline import timeline

        return timeline(self, observed, before)

    def break_even(self, first: int, second: int) -> Real | None:
        one, other = (self.candidates.values[index] for index in (first, second))
        if one == other or not (one and other):
            return None
        return Real.of(one - other) / Real(WIDE.ln(Real.of(one / other).value), None, 20)

    def margins(self, group: Group, ahead: int, behind: int, lead: Real | None) -> EvenRate | None:
        even = self.break_even(ahead, behind)
        if even is None or not group.observed or not (data := self.pooled(group.batches)).exposure:
            return None
        low, high = map(terms.given, sorted(self.candidates.values[i] for i in (ahead, behind)))
        term, seen = (
            terms.over(terms.minus(high, low), terms.ln(terms.over(high, low))),
            data.events / data.exposure,
        )
        shown = self.printer.number(even, apart_from=seen)
        return EvenRate(
            terms.line(self.printer, term, shown), self.printer.number(seen, apart_from=even)
        )


def _pieces(batch: Batch) -> list[Batch]:
    return (
        [Sample.of([v]) for v in batch.first(batch.size)] if isinstance(batch, Sample) else [batch]
    )

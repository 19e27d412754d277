"""What models share when the unknown is the most that an observation can be."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import scipy

from ...charts.chart import Chart, Span, mark
from ...distributions.base import Distribution
from ...maths import terms
from ...maths.amounts import Floats
from ...maths.bounds import Bounds
from ...maths.columns import Derived
from ...maths.factors import Factor
from ...maths.facts import facts
from ...maths.printing import Printed
from ...maths.product import Product
from ...maths.real import ONE, Real
from ...maths.snippet import Snippet, are_many
from ...maths.worked import given
from ...reading import numbers, values
from ...reading.nodes import Mapping
from .base import Batches
from .batches import Batch, Group, observations
from .dots import MOST_DOTS, dots_beneath
from .measured import Measured
from .measurements import NumberModel, as_typed
from .samples import Sample, joined
from .statistic import Amount

_SUMMARY = "{n: 5, largest: 60}"


@dataclass(frozen=True)
class Largest(Batch):
    n: int
    largest: Fraction

    @property
    def size(self) -> int:
        return self.n


def pooled(observed: Batches) -> Largest:
    tops = (batch.largest for batch in observed if isinstance(batch, Sample | Largest))
    return Largest(sum(batch.size for batch in observed), max(tops, default=Fraction(0)))


@facts
class CeilingTotals:
    n: int
    largest: Printed


@facts
class TooLarge:
    value: Printed
    largest: Printed


@facts
class SmallerStakesMore:
    n: int


@facts
class Shorter:
    end: Printed
    half: Printed  # the end halfway down to the cliff
    mean: Printed
    shorter_mean: Printed
    sd: Printed
    shorter_sd: Printed
    matters: bool


@facts
class Cliff:
    largest: Printed
    rules_out: bool
    shorter: Shorter | None
    thinned: bool
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class CeilingModel(NumberModel):
    def gist(self, batch: Batch) -> Hashable:
        return pooled([batch])

    def read_summary(self, node: Mapping) -> Batch:
        if len(found := values.fields(node, ("n", "largest"), _SUMMARY)) < 2:
            raise node.place.error(f"give both n and largest, as in {_SUMMARY}.")
        return Largest(numbers.count(found["n"], "n", least=1), self.read_number(found["largest"]))

    def as_summary(self, observed: Batch) -> dict[str, object]:
        return {"n": observed.size, "largest": as_typed(pooled([observed]).largest)}

    def high_enough(
        self, largest: Fraction, function: Callable[[Fraction], Fraction], floats: Floats
    ) -> Derived:
        """A function of each candidate, or 0 for one that could not have given the largest."""
        ends = self.candidates.values
        allowed = ends.within(Bounds.between(largest, None)) & (ends.floats > 0)
        return Derived(
            ends,
            lambda v: function(v) if v and v >= largest else Fraction(0),
            np.where(allowed, floats, 0),
        )

    def formula(self, observed: Batches) -> Product:
        data, ends = pooled(observed), self.candidates.values
        with np.errstate(divide="ignore"):
            shares = self.high_enough(data.largest, lambda value: 1 / value, 1 / ends.floats)

        def written(index: int) -> terms.Term:
            return (
                (given(1) / given(ends[index]) ** data.n).term if shares[index] else terms.given(0)
            )

        return Product(self.candidates.size, [Factor(shares, data.n, written=written)])

    def totals(self, observed: Batches) -> CeilingTotals:
        data = pooled(observed)
        return CeilingTotals(data.n, self.printer.given(data.largest))

    def measures(self, observed: Batches) -> dict[str, Printed]:
        return {"largest": self.totals(observed).largest}

    def ruled_out_by(self, group: Group, index: int) -> TooLarge:
        value = self.printer.given(self.candidates.values[index])
        return TooLarge(value, self.totals(observations(group.batches)).largest)

    def prelude(self, observed: Batches) -> CeilingTotals:
        return self.totals(observed)

    def margins(
        self, group: Group, ahead: int, behind: int, lead: Real | None
    ) -> SmallerStakesMore | None:
        ends = self.candidates.values
        return (
            SmallerStakesMore(group.size)
            if group.observed and ends[ahead] != ends[behind]
            else None
        )

    def moral(self, observed: Batches, before: Distribution | None, after: Distribution) -> Cliff:
        data, candidates = pooled(observed), self.candidates
        ends = (
            candidates.range
            if not candidates.size
            else Bounds.between(*(candidates.values.sorted[i] for i in (0, -1)))
        )
        assert ends.low and ends.high
        tops = [float(batch.largest) for batch in observed if isinstance(batch, Largest)]
        known = np.append(joined(observed).floats, tops)
        rule = mark("rule", "ink", [float(data.largest)], label="{largest}")
        return Cliff(
            self.printer.given(data.largest),
            ends.low.value < data.largest,
            self._shorter(after, max(data.largest, ends.low.value), ends.high.value),
            len(known) > MOST_DOTS,
            lambda: dots_beneath(after, known, rule),
        )

    def _shorter(self, after: Distribution, low: Fraction, high: Fraction) -> Shorter | None:
        """The mean, had the prior stopped halfway from the cliff to its end."""
        half = Fraction(self.printer.number((low + high) / 2).value)
        if self.candidates.size:
            half = max((end for end in self.candidates.values.values if end <= half), default=low)
        kept = Bounds.between(None, half)
        if not low < half < high or not after.chance(kept).yes or not after.width:
            return None
        shorter = after.given(kept)
        mean, less = (self.printer.mean(each.centre, after.width**2) for each in (after, shorter))
        end, halfway = map(self.printer.given, (high, half))
        sd, narrower = (self.printer.number(each.width) for each in (after, shorter))
        return Shorter(end, halfway, mean, less, sd, narrower, mean.plain != less.plain)

    def snippet(self, observed: Batches) -> Snippet:
        data = pooled(observed)
        return Snippet("under_a_ceiling", steep=are_many(data.n), n=data.n, largest=data.largest)


class Maximum(Measured):
    """The largest of so many numbers that are spread evenly from 0 to the unknown."""

    model: CeilingModel

    def __init__(self, model: CeilingModel, data: Largest) -> None:
        self.model, self.seen, self.n = model, data.largest, data.n

    @property
    def study(self) -> CeilingTotals:
        return CeilingTotals(self.n, self.model.printer.given(self.seen))

    def as_data(self, count: Amount) -> Batch:
        return Largest(self.n, Fraction(count))

    def log_heights(self, amounts: Floats, values: Floats) -> Floats:
        logs = np.log(self.n / values) + scipy.special.xlogy(self.n - 1, amounts / values)
        return np.where(amounts <= values, logs, -np.inf)

    def up_to(self, amount: Amount, value: Fraction) -> Real:
        return Real.of(amount / value) ** self.n if amount < value else ONE

    def tails(self, value: Fraction) -> tuple[Real, Real]:
        return self.up_to(self.seen, value), ONE - self.up_to(self.seen - int(self.whole), value)

    def span(self, value: Fraction) -> Span:
        top = float(value or self.seen) or 1
        return max(top * 1e-4 ** (1 / self.n) * (self.n > 8), self.least or 0), top

    @property
    def offered(self) -> Span:
        candidates = self.model.candidates
        top = float(candidates.values.sorted[-1]) if candidates.size else candidates.range.floats[1]
        low = self.least or top / 50
        return low, max(top, low + self.whole) or 1

    def repeat(self, belief: Distribution) -> Distribution:
        from . import futures, laws

        kind = laws.HighestOf if self.whole else laws.LargestOf
        return futures.blended(kind(self.n, futures.top_of(belief)), belief, self.n)

    def likeliest(self, value: Fraction) -> Fraction:
        return value

    @property
    def best_fit(self) -> Fraction:
        return Fraction(self.seen)

    @property
    def precision(self) -> tuple[float, float]:
        return float(self.seen), max(float(self.seen) / self.n, self.whole)

"""Waiting times between events that come at an unknown rate."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

import numpy as np

from ..charts.chart import Span
from ..distributions import standard_gamma, sums
from ..distributions.base import Distribution
from ..distributions.gamma import Gamma
from ..distributions.pmf import Pmf
from ..maths import terms
from ..maths.amounts import Floats, safe_log
from ..maths.facts import facts
from ..maths.real import Real
from ..maths.snippet import Snippet, are_many
from ..maths.worked import Worked, found, given
from ..reading.fields import Fields
from ..reading.units import rate_parts, unit_noun
from ..reading.words import Noun, Words
from .shared.base import Ability, Batches, Random
from .shared.batches import Batch, Group
from .shared.candidates import read_values
from .shared.measured import Measured
from .shared.measurements import read_nouns
from .shared.next_number import Forecast
from .shared.rates import RATE, Events, RateModel, RateTotals
from .shared.samples import Sample, recorded
from .shared.statistic import Amount

WORDS = Words(Noun("rate", "rates"), Noun("wait", "waits"), Noun("rate", "rates"))
_A_TIME = re.compile(r"(?!.*\b(rate|per)\b).*(time|life|span|wait|duration|gap|interval|scale)")


def read(fields: Fields, digits: int) -> "Exponential":
    words = read_nouns(fields, WORDS)
    if _A_TIME.fullmatch(words.parameter.one.lower()):
        fields.refuse(
            "words",
            f"the unknown here is a rate, which is 1 over the {words.parameter.one}. Call it one, "
            "as in parameter: failure rate. The question predict gives the mean wait.",
        )
    return Exponential(read_values(fields, "values", RATE), words, digits)


@facts
class Waiting:
    time: Noun | None


@dataclass(frozen=True)
class Exponential(RateModel):
    look_up = "GAMMA"
    gives_chances: ClassVar[bool] = False

    def fault(self, value: Fraction) -> str | None:
        return "a waiting time cannot be negative" if value < 0 else None

    def as_events(self, sample: Sample) -> Events:
        return Events(sample.size, sample.total)

    def stretches(self, sample: Sample) -> tuple[Floats, Floats]:
        return np.ones(sample.size), sample.floats

    def lacks(self, ability: Ability, group: Group) -> str | None:
        if ability in (Ability.STATISTIC, Ability.TAILS) and group.observed and group.batches:
            data = self.pooled(group.batches)
            if not (data.events and data.exposure):
                return "it needs a wait that ended, and a total time above 0"
        return super().lacks(ability, group)

    def statistic(self, observed: Batches) -> "TotalWait":
        return TotalWait(self, self.pooled(observed))

    def gives_a_posterior(self, resample: Sample) -> bool:
        return bool(resample.total)

    def forecast(self, belief: Distribution, seen: Batches, count: int) -> Forecast:
        wait, square = (_mean_wait(belief, power) for power in (1, 2))
        doubt = None
        if wait and square:
            doubt = square.result - wait.result**2
            doubt = doubt if doubt.value > 0 else given(0)
            doubt = doubt if count == 1 else given(count) ** 2 * doubt
        return Forecast(
            wait and wait.times(count),
            square and square.times(count),
            doubt,
            lambda totals, rates: _logs(count, totals, rates),
            (0, math.inf),
        )

    def predictive(self, belief: Distribution, seen: Batches, count: int) -> Distribution:
        from .shared import futures

        futures.refuse_zero(belief, "the rate may be 0, and then the wait would never end")
        return futures.waits(belief, count, futures.parts_of(self, belief, seen, count))

    def draw(self, truth: int, like: Batches, random: Random) -> tuple[Batch, ...]:
        rate = float(self.candidates.values[truth])
        wait = 1 / rate if rate > 1e-100 else 1e100

        def drawn(batch: Batch) -> Batch:
            if isinstance(batch, Sample):
                return recorded(random.exponential(wait, batch.size), batch, wait)
            data = self.pooled([batch])
            if not data.events:  # there is no wait to draw, so the exposure stays
                expected = min(rate * float(data.exposure), 1e8)
                return Events(int(random.poisson(expected)), data.exposure)
            total = random.gamma(data.events, wait, 1)
            return Events(data.events, recorded(total, Sample.of([data.exposure]), wait).total)

        return tuple(map(drawn, like))

    def setting(self, batches: Batches, most: int | None) -> Waiting:
        unit = next(filter(None, rate_parts(self.words.unit)[::-1]), "")
        time = unit_noun(unit) if unit else None
        return Waiting(time and time.shielded)

    def snippet(self, observed: Batches) -> Snippet:
        data = self.pooled(observed)
        steep = are_many(data.events)
        return Snippet("waits", steep=steep, events=data.events, exposure=data.exposure)


class TotalWait(Measured):
    def __init__(self, model: Exponential, data: Events) -> None:
        self.model, self.seen, self.events = model, data.exposure, data.events

    @property
    def study(self) -> RateTotals:
        return RateTotals(self.events, self.model.printer.given(self.seen))

    def as_data(self, count: Amount) -> Batch:
        return Events(self.events, Fraction(count))

    def log_heights(self, amounts: Floats, values: Floats) -> Floats:
        return _logs(self.events, amounts, values)

    def span(self, value: Fraction) -> Span:
        wait, reach = float(1 / (value or self.best_fit)), 4.5 * math.sqrt(self.events)
        return max(self.events - reach, 0) * wait, (self.events + reach) * wait

    @property
    def offered(self) -> Span:
        return float(self.seen) / 3, float(self.seen) * 2.5

    def tails(self, value: Fraction) -> tuple[Real, Real]:
        total = Gamma(Fraction(self.events), Fraction(1))
        return total.below(value * self.seen), total.above(value * self.seen)

    def repeat(self, belief: Distribution) -> Distribution:
        from .shared.futures import waits

        return waits(belief, self.events)

    def likeliest(self, value: Fraction) -> Fraction:
        return (self.events - 1) / (value or self.best_fit)

    @property
    def best_fit(self) -> Fraction:
        return self.events / Fraction(self.seen)

    @property
    def precision(self) -> tuple[float, float]:
        return float(self.best_fit), float(self.best_fit) / math.sqrt(self.events)


def _logs(waits: int, totals: Floats, rates: Floats) -> Floats:
    """The density of the total of so many waits."""
    return standard_gamma.log_heights(waits, totals * rates) + safe_log(rates)


def _mean_wait(belief: Distribution, power: int) -> Worked | None:
    """The average of 1/λ, or of its square."""
    if (mean := belief.moment(-power)) is None:
        return None
    if isinstance(belief, Gamma):
        below = [found(belief.shape_) - given(k + 1) for k in range(power)]
        return found(belief.rate) ** power / math.prod(below[1:], start=below[0])
    if isinstance(belief, Pmf):
        chance, rate = belief.masses.at, belief.values.__getitem__
        return Worked(
            mean,
            sums.over(
                belief,
                lambda i: terms.over(terms.chance(chance(i)), (given(rate(i)) ** power).term),
            ),
        )
    return found(mean)

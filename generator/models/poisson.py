"""Counts of events, each in one unit of exposure, at an unknown rate."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

import numpy as np

from ..charts import plots
from ..distributions.base import Distribution
from ..distributions.gamma import Gamma
from ..maths import terms
from ..maths.amounts import Floats, Indices, safe_log
from ..maths.facts import facts
from ..maths.printing import Printed
from ..maths.product import factorial
from ..maths.real import ONE, Real
from ..maths.snippet import Snippet
from ..maths.worked import Worked, found, given
from ..reading import limits
from ..reading.fields import Fields
from ..reading.units import is_exposure, rate_parts, unit_noun
from ..reading.words import Noun, Words
from .shared.base import Batches, Misworked, Model, Random
from .shared.batches import Batch, observations
from .shared.candidates import read_values
from .shared.measurements import read_nouns
from .shared.next_number import Forecast, moments
from .shared.rates import RATE, Events, RateModel, RateTotals
from .shared.samples import Sample, joined, samples
from .shared.statistic import Amount, Sampling, log_factorials, times_logs

WORDS = Words(Noun("rate", "rates"), Noun("period", "periods"), Noun("rate", "rates"))
_FACTORIALS_IN_FULL = 8
_EXACT_COUNTS = 200
_SELDOM = 0.01
_LARGEST_DRAWN = 1e15


def read(fields: Fields, digits: int) -> "Poisson":
    """The unit may name what is counted, the exposure, or both, as in goals per match."""
    words = read_nouns(fields, WORDS)
    counted, exposure = rate_parts(words.unit)
    if not exposure and is_exposure(counted):
        counted, exposure = "", counted
    if exposure and words.trial == WORDS.trial and not exposure[0].isdigit():
        words = replace(words, trial=unit_noun(exposure))
    is_trial = exposure in ("", words.trial.one, words.trial.many)
    nouns = unit_noun(counted or "events"), words.trial if is_trial else unit_noun(exposure)
    return Poisson(read_values(fields, "values", RATE), words, digits, *nouns)


@facts
class Counting:
    event: Noun
    exposure: Noun
    is_extent: bool  # of time or space, and not a thing such as a sheep


@facts
class Scatter:
    mean: Printed
    variance: Printed


@dataclass(frozen=True)
class Poisson(RateModel):
    look_up = "POISSON"
    example: ClassVar[str] = "[4, 2, 0]"
    whole_numbers: ClassVar[bool] = True
    event: Noun
    exposure: Noun

    def fault(self, value: Fraction) -> str | None:
        if value.denominator == 1 and 0 <= value <= limits.TRIALS:
            return None
        return f"a count must be a whole number from 0 to {limits.TRIALS:,}"

    def as_events(self, sample: Sample) -> Events:
        return Events(int(sample.total), Fraction(sample.size))

    def stretches(self, sample: Sample) -> tuple[Floats, Floats]:
        return sample.floats, np.ones(sample.size)

    def constant(self, observed: Batches) -> Worked:
        listed, summaries = joined(observed), [b for b in observed if isinstance(b, Events)]
        stretched = [
            given(b.exposure) ** b.events for b in summaries if b.events and b.exposure != 1
        ]
        above = math.prod(stretched[1:], start=stretched[0]) if stretched else given(1)
        counts = [b.events for b in summaries]
        if listed.size > _EXACT_COUNTS:
            above /= found(Real.from_log(float(log_factorials(listed.floats).sum())))
        else:
            counts = [*listed.numerators, *counts]
        divisors = [Worked(factorial(k), terms.factorial(k)) for k in counts if k > 1]
        whole = above / math.prod(divisors[1:], start=divisors[0]) if divisors else above
        is_long = (
            len(divisors) + len(stretched) > _FACTORIALS_IN_FULL or listed.size > _EXACT_COUNTS
        )
        return whole.result if is_long else whole

    def statistic(self, observed: Batches) -> "EventCount":
        return EventCount(self, self.pooled(observed))

    def misworked(self, batches: Batches) -> Misworked:
        if not batches or len(observations(batches)) < len(batches):
            return {}
        return {"no_exposure": (self, [Events(self.pooled(batches).events, Fraction(1))])}

    def forecast(self, belief: Distribution, seen: Batches, count: int) -> Forecast:
        mean, variance = moments(belief)
        expected = mean and mean.times(count)
        doubt = variance and (variance if count == 1 else given(count) ** 2 * variance)
        return Forecast(
            expected, expected, doubt, lambda y, rates: _logs(y, rates * count), (0, math.inf), True
        )

    def predictive(self, belief: Distribution, seen: Batches, count: int) -> Distribution:
        from .shared import futures

        return futures.events(
            belief, Fraction(count), futures.parts_of(self, belief, seen, count)
        ).listed()

    def draw(self, truth: int, like: Batches, random: Random) -> tuple[Batch, ...]:
        rate = float(self.candidates.values[truth])

        def drawn(batch: Batch) -> Batch:
            if rate * float(self.pooled([batch]).exposure) > limits.TRIALS / 2:
                return Sample(())
            if isinstance(batch, Events):
                return Events(int(random.poisson(rate * float(batch.exposure))), batch.exposure)
            return Sample(tuple(random.poisson(rate, batch.size).tolist()), 1, batch.in_order)

        return tuple(map(drawn, like))

    def misfit(self, observed: Batches) -> Scatter | None:
        """The index of dispersion has a chi-squared distribution, which is a Gamma."""
        counts = joined(observed)
        if len(samples(observed)) < len(observed) or counts.size < 5 or counts.total < 10:
            return None
        mean, freedom = counts.total / counts.size, counts.size - 1
        if Gamma(Fraction(freedom, 2), Fraction(1, 2)).above(counts.squares / mean) > _SELDOM:
            return None
        variance, number = Real.of(counts.squares / freedom), self.printer.number
        return Scatter(number(mean, apart_from=variance), number(variance, apart_from=mean))

    def setting(self, batches: Batches, most: int | None) -> Counting:
        return Counting(self.event.shielded, self.exposure.shielded, is_exposure(self.exposure.one))

    def snippet(self, observed: Batches) -> Snippet:
        data = self.pooled(observed)
        return Snippet("counted_events", events=data.events, exposure=data.exposure)


class EventCount(Sampling):
    seen: int

    def __init__(self, model: Poisson, data: Events) -> None:
        self.model, self.seen, self.exposure = model, data.events, data.exposure

    @property
    def shown_range(self) -> tuple[int, int]:
        return 0, max(10, 2 * self.seen + 4)

    @property
    def study(self) -> RateTotals:
        return RateTotals(self.seen, self.model.printer.given(self.exposure))

    def as_data(self, count: Amount) -> Batch:
        return Events(int(count), self.exposure)

    def logs(self, model: Model, counts: Indices | Floats, candidates: Indices) -> Floats:
        expected = model.candidates.values.floats[candidates] * float(self.exposure)
        return _logs(counts.astype(np.float64)[:, None], expected[None, :])

    def tails(self, value: Fraction) -> tuple[Real, Real]:
        """So many events come within an exposure just when the wait for the last is no longer."""
        one, expected = Fraction(1), value * self.exposure
        at_least = Gamma(Fraction(self.seen), one).below(expected) if self.seen else ONE
        return Gamma(self.seen + one, one).above(expected), at_least

    def repeat(self, belief: Distribution) -> Distribution:
        from .shared.futures import events

        return events(belief, self.exposure)

    def counts_in_view(self, value: Fraction) -> Indices:
        centres = [min(float(value * self.exposure), _LARGEST_DRAWN), self.seen]
        sds = [math.sqrt(centre) for centre in centres]
        return plots.counts_in_view(max(centres) + 4 * max(sds) + 3, centres, sds)

    def likeliest(self, value: Fraction) -> int:
        return math.floor(value * self.exposure)

    @property
    def best_fit(self) -> Fraction:
        return self.seen / self.exposure

    @property
    def precision(self) -> tuple[float, float]:
        return float(self.best_fit), math.sqrt(self.seen + 1) / float(self.exposure)


def _logs(counts: Floats, expected: Floats) -> Floats:
    """A column of counts against a row of expected counts."""
    return times_logs(counts, safe_log(expected)) - expected - log_factorials(counts)

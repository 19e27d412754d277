"""Measurements with normal errors of a known spread, about an unknown mean."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from ..distributions.base import Distribution
from ..distributions.density import Density
from ..distributions.normal import Normal
from ..maths import terms
from ..maths.factors import Constant, Decay
from ..maths.facts import facts
from ..maths.kernel import Kernel
from ..maths.printing import Printed
from ..maths.product import Product
from ..maths.real import Real
from ..maths.snippet import Snippet
from ..maths.worked import PI, Worked, found, given
from ..reading import numbers, schema, values
from ..reading.fields import Fields
from ..reading.nodes import Mapping, Node
from ..reading.words import Noun, Words
from .shared import choice
from .shared.base import Batches, Misworked
from .shared.batches import Batch, observations
from .shared.candidates import read_values
from .shared.means import MEAN, MeanModel, MeanTotals, Summary, pooled
from .shared.measurements import as_typed, read_nouns
from .shared.next_number import Forecast, moments
from .shared.samples import Sample

if TYPE_CHECKING:
    from .shared.conjugate import Conjugate

_NOUN = Noun("true value", "true values")
WORDS = Words(_NOUN, Noun("measurement", "measurements"), _NOUN)
OPTIONS = schema.options(
    "The known spread of one measurement.",
    "null",
    sd=schema.number("Its standard deviation."),
    variance=schema.number("Or its variance."),
)
_SUMMARY = "{n: 9, mean: 5.2}"


def read(fields: Fields, digits: int) -> MeanModel | None:
    common = read_values(fields, "values", MEAN), read_nouns(fields, WORDS), digits
    if (options := choice.options(fields)) is None:
        from .unknown_spread import UnknownSpread

        return UnknownSpread(*common)
    spread = fields.problems.attempt(_read_spread, options)
    return KnownSpread(*common, *spread) if spread else None


def _read_spread(node: Node) -> tuple[Fraction, bool]:
    if len(found := values.fields(node, ("sd", "variance"), "{normal: {sd: 3}}")) != 1:
        raise node.place.error("give either sd or variance, as in {normal: {sd: 3}}.")
    ((key, typed),) = found.items()
    if (spread := numbers.quantity(typed, f"the {key}")) <= 0:
        raise typed.place.error(f"the {key} must be above 0.")
    return (spread**2, True) if key == "sd" else (spread, False)


@facts
class StatedSpread:
    by_sd: bool
    number: Printed


@facts
class KnownSums:
    totals: MeanTotals
    mean: terms.Line | None
    peak: terms.Line
    squares: terms.Line | None  # where the data are scattered
    listed: bool


@dataclass(frozen=True)
class KnownSpread(MeanModel):
    look_up = "NORM"
    variance: Fraction
    by_sd: bool

    def noise(self, data: Summary) -> Fraction:
        return self.variance

    def sampling_curve(self, data: Summary, value: Fraction) -> Normal:
        return Normal(value, self.variance / data.n)

    def read_summary(self, node: Mapping) -> Batch:
        if "sd" in (keys := values.keys(node)):
            raise keys["sd"].place.error(
                "the model gives the spread already. Leave this sd out or, "
                "to estimate the spread from the data, write model: normal alone."
            )
        if len(found := values.fields(node, ("n", "mean"), _SUMMARY)) < 2:
            raise node.place.error(f"give both n and mean, as in {_SUMMARY}.")
        return Summary(
            numbers.count(found["n"], "n", least=1), numbers.quantity(found["mean"], "the mean")
        )

    def as_summary(self, observed: Batch) -> dict[str, object]:
        return {"n": observed.size, "mean": as_typed(pooled([observed]).mean)}

    def peak(self, observed: Batches) -> Worked:
        """The likelihood where μ is the mean of the data. A summary has the density of its mean."""
        variance, data = given(self.variance), pooled(observed)
        listed = sum(batch.size for batch in observed if isinstance(batch, Sample))
        widths = [(given(2) * PI * variance).sqrt() ** listed] if listed else []
        summaries = (batch for batch in observed if isinstance(batch, Summary))
        widths += [(given(2) * PI * variance.over(batch.n)).sqrt() for batch in summaries]
        between = data.squares - sum(b.squares for b in observed if isinstance(b, Summary))
        above = (found(between) / (given(2) * variance)).decay() if between else given(1)
        whole = above / math.prod(widths[1:], start=widths[0]) if widths else above
        return whole.result if widths[3:] else whole

    def formula(self, observed: Batches) -> Product:
        data = pooled(observed)

        def written(index: int) -> terms.Term:
            return terms.decay(
                (self.squared_gap(data, index) / (given(2) * given(self.variance))).term
            )

        falling = Decay(
            self.distances(data, Fraction(1)), data.n / (2 * self.variance), written=written
        )
        return Product(
            self.candidates.size,
            [Constant(size=self.peak(observed).value), falling] if data.n else [],
        )

    def kernel(self, observed: Batches) -> Kernel:
        data = pooled(observed)
        mean, steepness = float(data.mean), float(data.n / (2 * self.variance))
        landmarks = ((mean, float(self.error(data))),) if data.n else ()
        return Kernel(
            lambda x: -steepness * (x - mean) ** 2, MEAN.range, self.peak(observed).value, landmarks
        )

    def closed_form(self, prior: Density | None) -> "Conjugate | None":
        from .shared.normal_mean import NormalMean

        return NormalMean(self, prior) if prior is None or isinstance(prior, Normal) else None

    def misworked(self, batches: Batches) -> Misworked:
        found: Misworked = {}
        if len(observations(batches)) == len(batches) and (data := pooled(batches)).n > 1:
            found["one_measurement"] = self, [Summary(1, data.mean)]
        if self.by_sd:
            found["spread_not_squared"] = (
                replace(self, variance=Real.of(self.variance).sqrt().fraction),
                batches,
            )
        return found

    def forecast(self, belief: Distribution, seen: Batches, count: int) -> Forecast:
        mean, variance = moments(belief)
        curve = Normal(Fraction(0), self.variance / count)
        noise = given(self.variance).over(count)
        return Forecast(mean, noise, variance, lambda y, means: curve.log_heights(y - means))

    def predictive(self, belief: Distribution, seen: Batches, count: int) -> Distribution:
        from .shared import futures

        return futures.normal_mean(
            belief, self.variance, count, futures.parts_of(self, belief, seen, count)
        )

    def setting(self, batches: Batches, most: int | None) -> StatedSpread:
        variance = Real.of(self.variance)
        return StatedSpread(
            self.by_sd, self.printer.given(variance.sqrt() if self.by_sd else variance)
        )

    def prelude(self, observed: Batches) -> KnownSums:
        totals = self.totals(observed)
        return KnownSums(
            totals,
            self.mean_line(observed),
            self.peak(observed).line(self.printer),
            terms.line(self.printer, self.squares_of(observed).term, totals.squares)
            if pooled(observed).squares
            else None,
            listed=all(isinstance(batch, Sample) for batch in observed),
        )

    def snippet(self, observed: Batches) -> Snippet:
        data = pooled(observed)
        return Snippet("known_spread", n=data.n, mean=data.mean, sd=math.sqrt(self.variance))

"""Measurements of a known spread under a normal prior: precisions add."""

from fractions import Fraction
from typing import TYPE_CHECKING

from ...distributions.base import NoAreaError
from ...distributions.normal import Normal
from ...maths import terms
from ...maths.facts import facts
from ...maths.printing import Printed
from ...maths.snippet import Snippet
from ...maths.worked import found, given
from .base import Batches
from .exact_update import ExactUpdate
from .means import pooled

if TYPE_CHECKING:
    from ..normal import KnownSpread


@facts
class BlankPrecisions:
    pass


@facts
class Blend:
    prior_precision: terms.Line
    precision: terms.Line
    mean: terms.Line
    data_share: str
    evidence: terms.Line


@facts
class NormalWorking:
    data_precision: terms.Line
    error: Printed
    blend: Blend | None  # None under a flat prior
    sd: terms.Line


class NormalMean(ExactUpdate):
    family = "normal"
    model: "KnownSpread"
    prior: Normal | None

    def posterior(self, observed: Batches) -> Normal:
        data, prior = pooled(observed), self.prior
        pulls = [(data.n / self.model.variance, data.mean)]
        pulls += [(1 / prior.variance_, prior.mean_)] if prior else []
        if not (precision := sum((weight for weight, _ in pulls), Fraction(0))):
            raise NoAreaError("a flat prior on every mean needs a measurement")
        return Normal(sum(weight * at for weight, at in pulls) / precision, 1 / precision)

    def blank_table(self) -> BlankPrecisions:
        return BlankPrecisions()

    def working(self, observed: Batches) -> NormalWorking:
        model, printer, data = self.model, self.model.printer, pooled(observed)
        after = self.posterior(observed)
        from_data, blend = given(data.n) / given(model.variance), None
        if prior := self.prior:
            centre, spread = found(prior.mean_, after.sd), found(prior.variance_)
            from_prior, error = given(1) / spread, given(model.variance).over(data.n)
            precision = from_prior.result + from_data.result
            mean = (
                from_prior.result * centre + from_data.result * model.mean_of(data)
            ) / precision.result
            both = (spread + error).result
            fall = ((model.mean_of(data) - centre) ** 2 / (given(2) * both)).decay()
            evidence = model.peak(observed).result * (error.result / both).sqrt() * fall
            blend = Blend(
                from_prior.line(printer),
                precision.line(printer),
                mean.line(printer, after.sd),
                printer.percent(from_data.value / precision.value),
                evidence.line(printer),
            )
        sd = given(1) / found(1 / after.variance_).sqrt()
        return NormalWorking(
            from_data.line(printer), printer.number(model.error(data)), blend, sd.line(printer)
        )

    def snippet(self, observed: Batches) -> Snippet:
        data, prior = pooled(observed), self.prior
        return Snippet(
            "normal_update",
            n=data.n,
            mean=data.mean,
            sd=float(self.model.variance) ** 0.5,
            prior_mean=prior and prior.mean_,
            prior_sd=prior and float(prior.variance_) ** 0.5,
        )

"""Events under a Gamma prior: the posterior is again a Gamma."""

from fractions import Fraction

from ...distributions.base import NoAreaError
from ...distributions.gamma import Gamma
from ...distributions.parameters import parameter
from ...maths import terms
from ...maths.facts import facts
from ...maths.printing import Printed
from ...maths.snippet import Snippet
from ...maths.worked import found, given
from .base import Batches
from .exact_update import ExactUpdate
from .rates import RateModel


@facts
class BlankGamma:
    pass


@facts
class GammaWorking:
    start: list[Printed]  # the prior's shape and rate
    worth: list[Printed]  # the same, rounded for a sentence
    powers: list[Printed]  # of the rate, before and after
    shape: terms.Line
    rate: terms.Line
    constant: Printed | None
    seen_rate: Printed | None
    blend: terms.Line | None


class GammaRate(ExactUpdate):
    family = "gamma"
    model: RateModel
    prior: Gamma | None

    @property
    def _start(self) -> tuple[Fraction, Fraction]:
        """A flat prior acts as a Gamma with shape 1 and rate 0."""
        return (self.prior.shape_, self.prior.rate) if self.prior else (Fraction(1), Fraction(0))

    def posterior(self, observed: Batches) -> Gamma:
        (shape, rate), data = self._start, self.model.pooled(observed)
        if not rate + data.exposure:
            raise NoAreaError("a flat prior on every rate needs an exposure above 0")
        return Gamma(shape + data.events, rate + data.exposure)

    def blank_table(self) -> BlankGamma:
        return BlankGamma()

    def working(self, observed: Batches) -> GammaWorking:
        printer, data, after = (
            self.model.printer,
            self.model.pooled(observed),
            self.posterior(observed),
        )
        (shape, rate), ends = self._start, after.form(printer).parameters
        start = (
            self.prior.form(printer).parameters
            if self.prior
            else list(map(printer.given, self._start))
        )
        seen = data.events / data.exposure if data.exposure else None
        constant, blend = self.model.constant(observed).value, None
        if self.prior and seen is not None:
            whole, events, exposure = found(after.rate), given(data.events), given(data.exposure)
            mean = found(rate) / whole * found(shape / rate) + exposure / whole * (
                events / exposure
            )
            blend = mean.line(printer, after.sd)
        return GammaWorking(
            start=start,
            worth=list(map(printer.number, self._start)),
            powers=[parameter(printer, each - 1) for each in (shape, after.shape_)],
            shape=terms.line(
                printer,
                terms.plus(terms.as_printed(lambda _: start[0]), terms.given(data.events)),
                ends[0],
            ),
            rate=terms.line(
                printer,
                terms.plus(terms.as_printed(lambda _: start[1]), terms.given(data.exposure)),
                ends[1],
            ),
            constant=None if constant.exact == 1 else self.model.printed_constant(constant),
            seen_rate=None if seen is None else printer.number(seen),
            blend=blend,
        )

    def snippet(self, observed: Batches) -> Snippet:
        (shape, rate), data = self._start, self.model.pooled(observed)
        return Snippet(
            "gamma_update", shape=shape, rate=rate, events=data.events, exposure=data.exposure
        )

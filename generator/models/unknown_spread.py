"""Normal measurements whose spread σ is unknown too, and is averaged out under the prior 1/σ."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Self

import numpy as np
import scipy

from ..distributions.base import Distribution, NoAreaError
from ..distributions.density import Density
from ..distributions.student import Student
from ..maths import terms
from ..maths.amounts import Floats
from ..maths.factors import Factor
from ..maths.facts import facts
from ..maths.kernel import Kernel
from ..maths.product import Product
from ..maths.real import Real
from ..maths.snippet import Snippet
from ..maths.worked import found, given
from ..reading import numbers, values
from ..reading.nodes import Mapping
from ..reading.problems import UnanswerableError
from .shared.base import Ability, Batches, Misworked
from .shared.batches import Batch, Group, observations
from .shared.conjugate import Conjugate
from .shared.exact_update import ExactUpdate
from .shared.means import MEAN, MeanModel, MeanTotals, Summary, pooled
from .shared.measurements import as_typed
from .shared.next_number import Forecast, moments
from .shared.samples import Sample, samples

_SUMMARY = "{n: 9, mean: 5.2, sd: 1.1}"
_NO_SPREAD = (
    "with an unknown spread it needs two measurements that differ. "
    "Add more, or give the spread, as in model: {normal: {sd: 3}}"
)


@facts
class SpreadSums:
    totals: MeanTotals
    mean: terms.Line | None
    squares: terms.Line
    from_sd: bool


@facts
class BlankStudent:
    pass


@facts
class StudentWorking:
    df: terms.Line
    sd: terms.Line
    scale: terms.Line
    reach: terms.Line  # of a central 95% interval
    normal_reach: terms.Line


@dataclass(frozen=True)
class UnknownSpread(MeanModel):
    look_up = "T"
    look_up_for_likelihood = True
    has_evidence: ClassVar[bool] = False
    seen: tuple[Batch, ...] = ()  # earlier batches, which have told something of the spread

    def noise(self, data: Summary) -> Fraction:
        return data.variance

    def sampling_curve(self, data: Summary, value: Fraction) -> Student:
        if not data.squares:
            raise NoAreaError(_NO_SPREAD)
        return Student(Fraction(data.n - 1), value, data.variance / data.n)

    def read_summary(self, node: Mapping) -> Batch:
        if len(found := values.fields(node, ("n", "mean", "sd"), _SUMMARY)) < 3:
            raise node.place.error(
                f"give n, mean and sd, as in {_SUMMARY}. "
                "If the spread is known, it goes with the model: model: {normal: {sd: 3}}."
            )
        n, sd = numbers.count(found["n"], "n", least=2), numbers.quantity(found["sd"], "the sd")
        if sd < 0:
            raise found["sd"].place.error("the sd cannot be negative.")
        return Summary(n, numbers.quantity(found["mean"], "the mean"), sd**2 * (n - 1))

    def as_summary(self, observed: Batch) -> dict[str, object]:
        data = pooled([observed])
        return {"n": data.n, "mean": as_typed(data.mean), "sd": repr(float(data.variance) ** 0.5)}

    def after(self, seen: Batches) -> Self:
        return replace(self, seen=tuple(seen))

    def formula(self, observed: Batches) -> Product:
        """As a share of its peak. After earlier batches, it is what these add to them."""
        parts = (pooled([*self.seen, *observed]), -1), (pooled(self.seen), 1)
        return Product(self.candidates.size, [self._factor(*part) for part in parts if part[0].n])

    def _factor(self, data: Summary, power: int) -> Factor:
        if not data.squares:
            raise NoAreaError(_NO_SPREAD)

        def written(index: int) -> terms.Term:
            base = given(1) + self.squared_gap(data, index) / found(data.squares)
            return terms.raised(base.term, Fraction(power * data.n, 2))

        base = self.distances(data, data.n / data.squares, 1)
        return Factor(base, Fraction(power * data.n, 2), written=written)

    def kernel(self, observed: Batches) -> Kernel:
        if not (data := pooled(observed)).n:
            return Kernel(np.zeros_like, MEAN.range)
        curve = self.sampling_curve(data, data.mean)
        peak = curve.log_height(data.mean)
        landmark = float(data.mean), float(curve.scale)
        return Kernel(lambda x: curve.log_heights(x) - peak, MEAN.range, landmarks=(landmark,))

    def closed_form(self, prior: Density | None) -> Conjugate | None:
        return None if prior else FlatMean(self, None)

    def lacks(self, ability: Ability, group: Group) -> str | None:
        if ability is Ability.SAMPLING:
            return "with an unknown spread, a mean alone does not say what data to expect"
        return super().lacks(ability, group)

    def gives_a_posterior(self, resample: Sample) -> bool:
        return bool(resample.squares)

    def misworked(self, batches: Batches) -> Misworked:
        if len(observations(batches)) < len(batches) or (data := pooled(batches)).n < 2:
            return {}
        return {"spread_not_divided": (self, [Summary(data.n, data.mean, data.squares * data.n)])}

    def forecast(self, belief: Distribution, seen: Batches, count: int) -> Forecast:
        data, (mean, variance), noise = pooled(seen), moments(belief), None
        if not data.squares:
            raise UnanswerableError("nothing is known yet of the spread")
        if mean and variance and data.n > 2:
            gap = mean - self.mean_of(data)
            away = variance + gap**2 if gap.value else variance
            noise = ((found(data.squares) + away.times(data.n)) / (given(data.n) - given(2))).over(
                count
            )
        standard = Student(Fraction(data.n), Fraction(0), Fraction(1))

        def log_heights(results: Floats, means: Floats) -> Floats:
            squares = float(data.squares) + data.n * (means - float(data.mean)) ** 2
            scales = np.sqrt(squares / data.n / count)
            return standard.log_heights((results - means) / scales) - np.log(scales)

        return Forecast(mean, noise, variance, log_heights)

    def predictive(self, belief: Distribution, seen: Batches, count: int) -> Distribution:
        from .shared import futures, laws

        data, parts = pooled(seen), futures.parts_of(self, belief, seen, count)
        if not data.squares:
            raise UnanswerableError("nothing is known yet of the spread")
        if isinstance(belief, Student):
            return futures.student_mean(belief, data.n, count, parts)
        law = laws.StudentAbout(data.n, float(data.mean), float(data.squares), count)
        return futures.blended(law, belief, count, parts)

    def prelude(self, observed: Batches) -> SpreadSums:
        data, totals = pooled(observed), self.totals(observed)
        squares, from_sd = self.squares_of(observed), len(observed) == 1 and not samples(observed)
        if from_sd:
            squares = given(data.n - 1) * given(Real.of(data.variance).sqrt()) ** 2
        line = terms.line(self.printer, squares.term, totals.squares)
        return SpreadSums(totals, self.mean_line(observed), line, from_sd)

    def snippet(self, observed: Batches) -> Snippet:
        data = pooled(observed)
        return Snippet("unknown_spread", n=data.n, mean=data.mean, squares=data.squares)


class FlatMean(ExactUpdate):
    family = "student"
    model: UnknownSpread

    def posterior(self, observed: Batches) -> Student:
        return self.model.sampling_curve(data := pooled(observed), data.mean)

    def blank_table(self) -> BlankStudent:
        return BlankStudent()

    def working(self, observed: Batches) -> StudentWorking:
        printer, data, after = self.model.printer, pooled(observed), self.posterior(observed)
        sd = (found(data.squares) / given(data.n - 1)).sqrt()
        scale = sd.result / given(data.n).sqrt()
        scores = -after.standard_quantile(0.025), -float(scipy.special.ndtri(0.025))
        reach, normal_reach = ((found(score) * scale.result).line(printer) for score in scores)
        df = (given(data.n) - given(1)).line(printer)
        return StudentWorking(df, sd.line(printer), scale.line(printer), reach, normal_reach)

    def snippet(self, observed: Batches) -> Snippet:
        data = pooled(observed)
        return Snippet("student_update", n=data.n, mean=data.mean, sd=float(data.variance) ** 0.5)

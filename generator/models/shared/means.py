"""What models of normal measurements share, whether or not their spread is known."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal

import numpy as np

from ...charts.chart import Chart, Span
from ...distributions.base import Distribution
from ...distributions.bell import Bell
from ...distributions.parameters import in_decimals
from ...maths import terms
from ...maths.amounts import Floats
from ...maths.bounds import Bounds
from ...maths.columns import Derived
from ...maths.facts import facts
from ...maths.printing import Printed
from ...maths.real import Real
from ...maths.unknown import Unknown
from ...maths.worked import Worked, found, given, total
from ...reading.nodes import Node
from .base import Ability, Batches, Random
from .batches import Batch, Group
from .dots import MOST_DOTS, dots_beneath
from .measured import Measured
from .measurements import NumberModel
from .samples import Sample, joined, recorded, samples
from .statistic import Amount

MEAN = Unknown("\\mu", "μ", Bounds())
TERMS_IN_FULL = 10


@dataclass(frozen=True)
class Summary(Batch):
    n: int
    mean: Fraction
    squares: Fraction = Fraction(0)  # of the distances from the mean, where they are known

    @property
    def size(self) -> int:
        return self.n

    @property
    def variance(self) -> Fraction:
        return self.squares / max(self.n - 1, 1)


def pooled(observed: Batches) -> Summary:
    each = [b if isinstance(b, Summary) else _summary(joined([b])) for b in observed]
    n = sum(part.n for part in each)
    mean = sum((part.n * part.mean for part in each), Fraction(0)) / (n or 1)
    squares = sum((part.squares + part.n * (part.mean - mean) ** 2 for part in each), Fraction(0))
    return Summary(n, mean, squares)


def _summary(sample: Sample) -> Summary:
    return Summary(sample.size, sample.total / (sample.size or 1), sample.squares)


@facts
class MeanTotals:
    n: int
    mean: Printed
    sd: Printed | None  # of the data, where the model needs it
    variance: Printed  # of one measurement, known or estimated
    squares: Printed


@facts
class Halfway:
    line: terms.Line
    seen: Printed


@facts
class UnderTheCurve:
    listed: bool
    thinned: bool
    sd: Printed | None  # of the posterior
    spread: Printed  # of one measurement
    narrower: bool
    from_prior: Literal["little", "part", "most"]  # of the posterior's precision
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class MeanModel(NumberModel):
    gives_chances: ClassVar[bool] = False
    example: ClassVar[str] = "[5.1, 4.9, 4.7]"

    @abstractmethod
    def noise(self, data: Summary) -> Fraction:
        """The variance of one measurement, known or estimated."""

    @abstractmethod
    def sampling_curve(self, data: Summary, value: Fraction) -> Bell:
        """Of the mean of such data, about this value."""

    def gist(self, batch: Batch) -> Hashable:
        return pooled([batch]).mean

    def error(self, data: Summary) -> Real:
        return Real.of(self.noise(data) / (data.n or 1)).sqrt()

    def mean_of(self, data: Summary) -> Worked:
        """As an operand."""
        return found(data.mean, self.error(data) / 10)

    def totals(self, observed: Batches) -> MeanTotals:
        data, printer = pooled(observed), self.printer
        sd = (
            None
            if self.has_evidence or data.n < 2
            else in_decimals(printer, Real.of(data.variance).sqrt())
        )
        mean = in_decimals(printer, data.mean, self.error(data) or None)
        return MeanTotals(
            data.n, mean, sd, *(in_decimals(printer, x) for x in (self.noise(data), data.squares))
        )

    def measures(self, observed: Batches) -> dict[str, Printed]:
        totals = self.totals(observed)
        return {"n": self.printer.given(totals.n), "mean": totals.mean} | (
            {"sd": totals.sd} if totals.sd else {}
        )

    def mean_line(self, observed: Batches) -> terms.Line | None:
        data = pooled(observed)
        if len(samples(observed)) == len(observed) and 1 < data.n <= TERMS_IN_FULL:
            parts = list(map(given, joined(observed).first(data.n)))
        elif 1 < len(observed) <= TERMS_IN_FULL:
            parts = [self.mean_of(part := pooled([batch])).times(part.n) for batch in observed]
        else:
            return None
        return terms.line(self.printer, total(parts).over(data.n).term, self.totals(observed).mean)

    def squares_of(self, observed: Batches) -> Worked:
        """The sum of the squared distances from the mean, term by term where they are few."""
        data = pooled(observed)
        if len(samples(observed)) < len(observed) or data.n > TERMS_IN_FULL:
            return found(data.squares)
        return total((given(y) - self.mean_of(data)) ** 2 for y in joined(observed).first(data.n))

    def distances(self, data: Summary, scale: Fraction, shift: int = 0) -> Derived:
        """For each candidate: shift + scale × its squared distance from the mean of the data."""
        values = self.candidates.values
        floats = shift + float(scale) * values.distances_from(data.mean) ** 2
        return Derived(values, lambda value: shift + scale * (value - data.mean) ** 2, floats)

    def squared_gap(self, data: Summary, index: int) -> Worked:
        return ((self.mean_of(data) - given(self.candidates.values[index])) ** 2).times(data.n)

    def statistic(self, observed: Batches) -> "SampleMean":
        return SampleMean(self, observed)

    def lacks(self, ability: Ability, group: Group) -> str | None:
        return None if ability is Ability.CLOSED_FORM else super().lacks(ability, group)

    def check_horizon(self, count: int, node: Node) -> None:
        """The mean of any number of further measurements can be predicted."""

    def draw(self, truth: int, like: Batches, random: Random) -> tuple[Batch, ...]:
        mean, sd = float(self.candidates.values[truth]), float(self.noise(pooled(like))) ** 0.5

        def drawn(batch: Batch) -> Batch:
            if isinstance(batch, Sample):
                return recorded(random.normal(mean, sd, batch.size), batch, sd * 3)
            n, typed, error = batch.size, Sample.of([pooled([batch]).mean]), sd / batch.size**0.5
            if not (centre := recorded(random.normal(mean, error, 1), typed, error * 3)).size:
                return centre
            if self.has_evidence or n == 1:
                return Summary(n, centre.total)
            spread = recorded(sd * np.sqrt(random.chisquare(n - 1, 1) / (n - 1)), Sample(()), sd)
            return Summary(n, centre.total, spread.total**2 * (n - 1))

        return tuple(map(drawn, like))

    def ruled_out_by(self, group: Group, index: int) -> None:
        """Any mean can produce any measurement."""

    def break_even(self, first: int, second: int) -> Real | None:
        one, other = (self.candidates.values[index] for index in (first, second))
        return None if one == other else Real.of((one + other) / 2)

    def margins(self, group: Group, ahead: int, behind: int, lead: Real | None) -> Halfway | None:
        if (even := self.break_even(ahead, behind)) is None or not group.observed:
            return None
        middle = total(given(self.candidates.values[i]) for i in sorted((ahead, behind))).over(2)
        line = terms.line(self.printer, middle.term, self.printer.given(even))
        return Halfway(line, self.totals(group.batches).mean)

    def moral(
        self, observed: Batches, before: Distribution | None, after: Distribution
    ) -> UnderTheCurve:
        data, listed = pooled(observed), len(samples(observed)) == len(observed)
        spread = Real.of(self.noise(data)).sqrt()
        # The posterior's standard deviation, over the one that the data alone would give.
        left = float(after.sd / spread) * data.n**0.5 if after.sd and spread else 1
        return UnderTheCurve(
            listed=listed,
            thinned=listed and data.n > MOST_DOTS,
            sd=after.printed_sd(self.printer),
            spread=self.printer.number(spread),
            narrower=after.sd is not None and after.sd < spread * 0.95,
            from_prior="most" if left**2 < 0.49 else "part" if left < 0.95 else "little",
            chart=lambda: dots_beneath(
                after, joined(observed).floats if listed else np.array([float(data.mean)])
            ),
        )


class SampleMean(Measured):
    model: MeanModel

    def __init__(self, model: MeanModel, observed: Batches) -> None:
        self.model, self.data = model, pooled(observed)
        self.seen, self._error = self.data.mean, float(model.error(self.data))

    @property
    def study(self) -> MeanTotals:
        return self.model.totals([self.data])

    def as_data(self, count: Amount) -> Batch:
        return Summary(self.data.n, Fraction(count), self.data.squares)

    def log_heights(self, amounts: Floats, values: Floats) -> Floats:
        return self.model.sampling_curve(self.data, Fraction(0)).log_heights(amounts - values)

    def span(self, value: Fraction) -> Span:
        return float(value) - 4.5 * self._error, float(value) + 4.5 * self._error

    def tails(self, value: Fraction) -> tuple[Real, Real]:
        curve = self.model.sampling_curve(self.data, value)
        return curve.below(self.data.mean), curve.above(self.data.mean)

    def repeat(self, belief: Distribution) -> Distribution:
        return self.model.predictive(belief, [self.data], self.data.n)

    def likeliest(self, value: Fraction) -> Fraction:
        return value

    @property
    def best_fit(self) -> Fraction:
        return self.data.mean

    @property
    def precision(self) -> tuple[float, float]:
        return float(self.data.mean), self._error

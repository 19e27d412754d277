"""Serial numbers, drawn from 1 to an unknown N."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import ClassVar, Self

import numpy as np
import scipy

from ..distributions import sums
from ..distributions.base import Distribution
from ..distributions.pmf import Pmf
from ..maths import terms
from ..maths.amounts import Floats
from ..maths.bounds import Bounds
from ..maths.factors import Factor
from ..maths.facts import facts
from ..maths.product import Product, coefficient
from ..maths.real import ONE, ZERO, Real
from ..maths.snippet import Snippet
from ..maths.unknown import Unknown
from ..maths.worked import Worked, found, given
from ..reading import limits, values
from ..reading.fields import Fields
from ..reading.problems import UnanswerableError
from ..reading.words import Noun, Words
from .shared.base import Ability, Batches, Random
from .shared.batches import Batch, Group
from .shared.candidates import read_bounded_values
from .shared.ceilings import CeilingModel, Largest, Maximum, pooled
from .shared.measurements import read_nouns
from .shared.next_number import Forecast, moments
from .shared.samples import Sample, joined, samples
from .shared.statistic import Amount

SIZE = Unknown("N", "N", Bounds.between(1, None), whole=True)
WORDS = Words(Noun("size", "sizes"), Noun("sighting", "sightings"), Noun("size", "sizes"))


def read(fields: Fields, digits: int) -> "Serial":
    sizes = read_bounded_values(fields, SIZE, "{from: 1, to: 1000}")
    put_back = fields.read("replace", lambda node: values.flag(node, "replace"), True)
    return (Serial if put_back else SerialOnce)(sizes, read_nouns(fields, WORDS), digits)


@facts
class Drawing:
    put_back: bool


@dataclass(frozen=True)
class Serial(CeilingModel):
    example: ClassVar[str] = "[60, 30, 90]"
    whole_numbers: ClassVar[bool] = True
    put_back: ClassVar[bool] = True

    def fault(self, value: Fraction) -> str | None:
        if value.denominator == 1 and 1 <= value <= limits.TRIALS:
            return None
        return f"a serial number must be a whole number from 1 to {limits.TRIALS:,}"

    def statistic(self, observed: Batches) -> "HighestNumber":
        return HighestNumber(self, pooled(observed))

    def forecast(self, belief: Distribution, seen: Batches, count: int) -> Forecast:
        mean, variance = moments(belief)
        assert mean and variance
        one = HighestNumber(self, Largest(1, Fraction(1)))
        noise = ((variance + mean**2).result - given(1)) / given(12)
        middle = (mean + given(1)).over(2)
        return Forecast(middle, noise, variance.over(4), one.log_heights, (1, math.inf), True)

    def predictive(self, belief: Distribution, seen: Batches, count: int) -> Distribution:
        from .shared import futures

        parts = futures.parts_of(self, belief, seen, count)
        parts()  # which refuses if no number may be left
        return futures.serial_numbers(belief, joined(() if self.put_back else seen).floats, parts)

    def draw(self, truth: int, like: Batches, random: Random) -> tuple[Batch, ...]:
        size, wanted = int(self.candidates.values[truth]), sum(batch.size for batch in like)
        if size > limits.TRIALS or (size < wanted and not self.put_back):
            return (Sample(()),)
        if wanted > limits.OUTCOMES_IN_ORDER:
            raise UnanswerableError(
                f"variants have a limit of {limits.OUTCOMES_IN_ORDER:,} numbers"
            )
        drawn = iter((random.choice(size, wanted, replace=self.put_back) + 1).tolist())
        each = [Sample(tuple(islice(drawn, batch.size)), 1, batch.in_order) for batch in like]
        return tuple(
            s if isinstance(b, Sample) else pooled([s]) for s, b in zip(each, like, strict=True)
        )

    def setting(self, batches: Batches, most: int | None) -> Drawing:
        return Drawing(self.put_back)


@dataclass(frozen=True)
class SerialOnce(Serial):
    """No number can be seen twice."""

    put_back: ClassVar[bool] = False
    taken: int = 0  # by earlier batches

    def clash(self, batches: Batches) -> str | None:
        if (data := pooled(batches)).n > data.largest and not samples(batches):
            return f"{data.n:,} different numbers cannot all be {int(data.largest):,} or less"
        repeats = (n for n, times in Counter(joined(batches).numerators).items() if times > 1)
        return next((f"{n:,} is seen twice, which replace: false rules out" for n in repeats), None)

    def after(self, seen: Batches) -> Self:
        return replace(self, taken=sum(batch.size for batch in seen))

    def formula(self, observed: Batches) -> Product:
        data, sizes = pooled(observed), self.candidates.values
        least = max(data.largest, Fraction(self.taken + data.n))
        left = self.high_enough(least, lambda size: size - self.taken, sizes.floats - self.taken)
        return Product(self.candidates.size, [Factor(left, data.n, step=-1, power=-1)])

    def statistic(self, observed: Batches) -> "HighestOfUnlike":
        return HighestOfUnlike(self, pooled(observed))

    def lacks(self, ability: Ability, group: Group) -> str | None:
        if ability is Ability.RESAMPLING:
            return "it needs independent observations, which replace: false rules out"
        if ability is Ability.PREDICTION and any(isinstance(b, Largest) for b in group.batches):
            return (
                "the next is one of those not yet seen, and a summary does not say which those are"
            )
        return super().lacks(ability, group)

    def runs_out(self, group: Group) -> bool:
        return (
            pooled(group.batches).largest == group.size and group.size in self.candidates.with_value
        )

    def forecast(self, belief: Distribution, seen: Batches, count: int) -> Forecast:
        """The next is any of the numbers not yet seen."""
        assert isinstance(belief, Pmf)
        gone, possible = joined(seen), belief.masses.possible
        sizes, weights = belief.values.floats[possible], belief.masses.floats[possible]
        if (left := sizes - gone.size).min() <= 0:
            raise UnanswerableError("it may be that every number has been seen, and none is next")
        means = (sizes * (sizes + 1) / 2 - gone.floats.sum()) / left
        squares = (sizes * (sizes + 1) * (2 * sizes + 1) / 6 - (gone.floats**2).sum()) / left
        mean = float(weights @ means)

        def term(index: int) -> terms.Term:
            size = belief.values[index]
            return (
                (given(size * (size + 1) / 2) - given(gone.total)) / given(size - gone.size)
            ).term

        def log_heights(results: Floats, each: Floats) -> Floats:
            is_left = (results <= each) & ~np.isin(results, gone.floats)
            return np.where(is_left, -np.log(each - gone.size), -np.inf)

        return Forecast(
            Worked(Real.of(mean), sums.averaged(belief, term)),
            found(float(weights @ (squares - means**2).clip(0))),
            found(float(weights @ (means - mean) ** 2)),
            log_heights,
            (1, math.inf),
            whole=True,
        )

    def snippet(self, observed: Batches) -> Snippet:
        plain = super().snippet(observed)
        return Snippet(plain.name, steep=plain.steep, put_back=False, **plain.given)


class HighestNumber(Maximum):
    whole = True
    least: int | None = 1

    def log_heights(self, amounts: Floats, values: Floats) -> Floats:
        sizes = np.floor(values)
        logs = self.n * np.log(amounts / sizes) + np.log(-np.expm1(self.n * np.log1p(-1 / amounts)))
        return np.where(amounts <= sizes, logs, -np.inf)


class HighestOfUnlike(HighestNumber):
    def __init__(self, model: CeilingModel, data: Largest) -> None:
        super().__init__(model, data)
        self.least = data.n

    def log_heights(self, amounts: Floats, values: Floats) -> Floats:
        def orders(total: Floats, chosen: int) -> Floats:
            return np.asarray(
                -np.log(total + 1) - scipy.special.betaln(total - chosen + 1, chosen + 1)
            )

        sizes = np.floor(values)
        logs = orders(amounts - 1, self.n - 1) - orders(sizes, self.n)
        return np.where((self.n <= amounts) & (amounts <= sizes), logs, -np.inf)

    def repeat(self, belief: Distribution) -> Distribution:
        from .shared import futures, laws

        enough = belief.given(Bounds.between(self.n, None))
        return futures.blended(laws.HighestOfUnlike(self.n, futures.top_of(enough)), enough, self.n)

    def up_to(self, amount: Amount, value: Fraction) -> Real:
        if not self.n <= amount < value:
            return ZERO if amount < self.n else ONE
        ways = (coefficient((self.n, int(top) - self.n)) for top in (amount, value))
        return next(ways) / next(ways)

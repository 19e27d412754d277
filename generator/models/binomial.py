"""Coins: independent trials with two outcomes, and an unknown bias."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from ..charts.chart import Chart
from ..charts.drawings import bent_coins
from ..distributions import sums
from ..distributions.base import Distribution
from ..distributions.beta import Beta, binomial_at_least
from ..distributions.density import Density
from ..distributions.pmf import Pmf
from ..maths import terms
from ..maths.amounts import Amounts
from ..maths.candidates import Candidate, Candidates
from ..maths.columns import Column
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed
from ..maths.real import Real
from ..maths.snippet import Snippet
from ..maths.spacing import spaced
from ..maths.unknown import ZERO_TO_ONE, Unknown
from ..reading import limits, schema, values
from ..reading.fields import Fields
from ..reading.nodes import Node
from ..reading.words import Noun, Words, read_outcomes, read_words
from .shared import candidates, two_outcomes
from .shared.base import Ability, Batches, Random
from .shared.batches import Batch, Group, UncertainCount
from .shared.heads import Heads
from .shared.next_count import CountPrediction, WeightedCounts
from .shared.outcomes import OutcomeModel, Outcomes, shuffled
from .shared.resamples import Resamples
from .shared.tallies import Stopped, Tally, pooled, stopped_by, uncertain

if TYPE_CHECKING:
    from ..distributions.curve import Curve
    from ..maths.kernel import Kernel
    from .shared.conjugate import Conjugate
    from .shared.stopping import CountBeforeStop, Run

BIAS = Unknown("\\theta", "θ", ZERO_TO_ONE, "bias")
WORDS = Words(Noun("coin", "coins"), Noun("flip", "flips"), Noun("bias", "biases"))
SIDES: tuple[str, ...] = ("heads", "tails")
SCHEMA = {
    "coins": schema.described(candidates.SCHEMA, "The candidate coins, each with its bias."),
    "outcomes": schema.described(schema.PAIR, "The two outcomes. By default [heads, tails]."),
}
_LOOK_UP_TRIALS = 100
_OF_ONE_COUNT = (Ability.STATISTIC, Ability.TAILS, Ability.RESAMPLING)


def read(fields: Fields, digits: int) -> "Binomial | None":
    coins = candidates.read_values(
        fields, "coins" if "coins" in fields else "values", BIAS, numbered=True
    )
    words = fields.read("words", lambda node: read_words(node, WORDS), WORDS)
    outcomes = fields.read("outcomes", read_outcomes, None if "outcomes" in fields else SIDES)
    if not outcomes:
        return None
    if _go_by_value(coins, words, outcomes):
        coins = replace(coins, named_by_value=True)
        if words.hypothesis == WORDS.hypothesis:
            words = replace(words, hypothesis=words.parameter)
    return Binomial(coins, words, digits, outcomes)


def _go_by_value(coins: Candidates, words: Words, outcomes: tuple[str, ...]) -> bool:
    """Nobody speaks of population 8. But coins have numbers, and so may a few listed things."""
    if not coins.numbered or len(coins.with_value) < coins.size:
        return False
    if words.hypothesis != WORDS.hypothesis:
        return bool(coins.step) and values.fold(words.hypothesis.one) != WORDS.hypothesis.one
    return words.parameter != WORDS.parameter and set(map(values.fold, outcomes)) != set(SIDES)


@facts
class Drawing:
    shown: list[Candidate]
    every: bool
    chart: Callable[[], Chart]


@facts
class LookUps:
    """Each likelihood as a table of the cumulative binomial gives it."""

    chances: list[Printed]
    count: int
    fewer: int
    trials: int
    lines: list[terms.Line]


@dataclass(frozen=True)
class Binomial(OutcomeModel):
    look_up = "BINOM"
    values_key: ClassVar[str] = "coins"
    has_two_sides: ClassVar[bool] = True
    no_stopping: ClassVar[str | None] = None

    def recorded(self, bias: Fraction) -> Fraction:
        """The chance that a flip is written down as heads."""
        return bias

    @cached_property
    def _chances(self) -> tuple[Column, Column]:
        heads = Column(map(self.recorded, self.candidates.values.values))
        return heads, Column(
            Fraction(c.denominator - c.numerator, c.denominator) for c in heads.values
        )

    def chance(self, outcome: int) -> Column:
        return self._chances[outcome]

    def statistic(self, observed: Batches) -> "Heads | CountBeforeStop":
        heads, (until, *others) = Heads(self, pooled(observed)), stopped_by(observed) or {None}
        if until is None or others:
            return heads
        from .shared.stopping import CountBeforeStop

        return CountBeforeStop(heads, until)

    def resampled(self, observed: Batches, resamples: int, random: Random) -> Resamples:
        return self.statistic(observed).resampled(resamples, random)

    def lacks(self, ability: Ability, group: Group) -> str | None:
        if ability is Ability.CLOSED_FORM or (ability is Ability.DRAWING and self.candidates.size):
            return None
        if ability in _OF_ONE_COUNT and len(stopped_by(group.batches)) > 1:
            return "it needs a single count, and these batches did not all stop in the same way"
        return super().lacks(ability, group)

    def rule(self, batches: Batches) -> "Run | None":
        if not (runs := [batch for batch in batches if isinstance(batch, Stopped)]):
            return None
        from .shared.stopping import run_of

        return run_of(self, runs[0])

    def describe_observed(self, observed: Batches, most: int | None) -> Outcomes:
        counts = super().describe_observed(observed, most)
        if observed[1:] or not (run := self.rule(observed)):
            return counts
        from .shared.stopping import StoppedOutcomes

        return StoppedOutcomes(**vars(counts), run=run)

    def prelude(self, observed: Batches) -> Explanation | None:
        if not self.rule(observed):
            return None
        from .shared.stopping import orders

        return orders(self, observed)

    def closed_form(self, prior: Density | None) -> "Conjugate | None":
        from .shared.beta_binomial import BetaBinomial

        return BetaBinomial(self, prior) if prior is None or isinstance(prior, Beta) else None

    def kernel(self, observed: Batches) -> "Kernel":
        from .shared.bias_curve import kernel

        return kernel(self, observed)

    def describe_kernel(self, observed: Batches) -> Explanation:
        from .shared.bias_curve import describe

        return describe(observed)

    def predict_from_curve(self, posterior: "Curve", seen: Batches, count: int) -> CountPrediction:
        from .shared.bias_curve import predict

        return predict(self, posterior, seen, count)

    def check_horizon(self, count: int, node: Node) -> None:
        """Any number of further flips can be predicted."""

    def predict(self, posterior: Pmf, seen: Batches, count: int) -> CountPrediction:
        masses, future = posterior.masses, self.statistic([Tally((0, count))])
        logs = future.averaged_logs(masses, np.arange(count + 1))

        def each(heads: int) -> Amounts:
            return self.likelihood([future.as_data(heads)]).amounts()

        def term(heads: int) -> terms.Term:
            if count == 1:
                typed = self.chance(1 - heads)
                return sums.averaged(posterior, lambda index: terms.given(typed[index]))
            chances = each(heads)
            return sums.averaged(posterior, lambda index: terms.chance(chances.at(index)))

        exact = None
        if masses.exact and len(masses) * (count + 1) <= 300:
            totals = [(masses * each(heads)).total().exact for heads in range(count + 1)]
            exact = None if None in totals else tuple(total or Fraction(0) for total in totals)
        predicted = Amounts(logs, exact).normalised()
        return CountPrediction(self, predicted, WeightedCounts(count), term)

    def effort_to_predict(self, count: int) -> float:
        return self.candidates.size / limits.CANDIDATES * count / limits.PREDICTED_TRIALS

    def predictive(self, belief: Distribution, seen: Batches, count: int) -> Distribution:
        from .shared.future_flips import flips

        return flips(self, belief, seen, count)

    def draw(self, truth: int, like: Batches, random: Random) -> tuple[Batch, ...]:
        return tuple(_flip(batch, self.batch_chance(truth, random), random) for batch in like)

    def batch_chance(self, truth: int, random: Random) -> float:
        return float(self.chance(0)[truth])

    def break_even(self, first: int, second: int) -> Real | None:
        return two_outcomes.break_even(self.chance(0)[first], self.chance(0)[second])

    @property
    def drawn_by_default(self) -> bool:
        same_sides = set(map(values.fold, self.outcomes)) == set(SIDES)
        return same_sides and values.fold(self.words.hypothesis.one) == WORDS.hypothesis.one

    def drawing(self) -> Drawing:
        biases = self.candidates.values
        indices = biases.rising[spaced(self.candidates.size - 1, 11)].tolist()
        shown = list(map(self.candidate, indices))
        coins = [
            (c.name, str(c.value or ""), float(biases[i]))
            for c, i in zip(shown, indices, strict=True)
        ]
        return Drawing(shown, len(shown) == self.candidates.size, lambda: bent_coins(*coins))

    def look_ups(self, group: Group, pair: Sequence[int], fits: Sequence[Real]) -> LookUps | None:
        if not group.observed or len(group.batches) > 1 or isinstance(group.batches[0], Stopped):
            return None
        (heads, tails), printer = pooled(group.batches), self.printer
        if not (heads and tails) or group.size > _LOOK_UP_TRIALS or min(fits) < 1e-3:
            return None
        differences = []
        for index, fit in zip(pair, fits, strict=True):
            up_to = (binomial_at_least(tails + k, heads - k, self.chance(1)[index]) for k in (0, 1))
            differences.append(
                (terms.minus(*(terms.chance(p, 3) for p in up_to)), printer.chance(fit, 1))
            )
        chances = [printer.given(self.chance(0)[index]) for index in pair]
        return LookUps(chances, heads, heads - 1, group.size, terms.lines(printer, differences))

    def snippet(self, observed: Batches) -> Snippet | None:
        return Snippet("flips", **self._flips(observed))

    def _flips(self, observed: Batches) -> dict[str, Any]:
        return {
            "heads": None if isinstance(observed[0], UncertainCount) else pooled(observed)[0],
            "trials": sum(batch.size for batch in observed),
            "stopped": any(isinstance(batch, Stopped) for batch in observed),
        }


def _flip(like: Batch, chance: float, random: Random) -> Batch:
    if isinstance(like, Stopped):
        from .shared.stopping import run_again

        return run_again(like, chance, random)
    heads = int(random.binomial(like.size, chance))
    if not isinstance(like, UncertainCount):
        return shuffled([heads, like.size - heads], like, random)
    # The same spread of doubt, around the new count.
    lowest, highest = like.possibilities[0].count, like.possibilities[-1].count
    shift = min(max(heads - (lowest + highest) // 2, -lowest), like.size - highest)
    return uncertain(like.size, [(each.count + shift, each.weight) for each in like.possibilities])

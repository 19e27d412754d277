"""Coins where each batch has a bias of its own, drawn from a Beta around the coin's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

import numpy as np
import scipy

from ..distributions.base import Distribution
from ..maths import terms
from ..maths.amounts import Amounts, Floats, Indices, Masses
from ..maths.candidates import Candidate
from ..maths.columns import Column
from ..maths.factors import Factor
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed
from ..maths.product_terms import written_out
from ..maths.real import Real
from ..maths.snippet import MOST_NUMBERS, Snippet
from ..reading import limits, numbers, schema, values
from ..reading.nodes import Node
from .binomial import Binomial
from .shared.base import Ability, Batches, Model, Random
from .shared.batches import Group
from .shared.beta_binomial import rising_factors
from .shared.heads import Heads
from .shared.statistic import MANY_CANDIDATES
from .shared.tallies import Tally, pooled, tallies

SCHEMA = {
    "hidden_layer": schema.options(
        "Each batch has its own bias, drawn from a Beta around the coin's.",
        weight=schema.number("The larger it is, the more alike the batches are."),
    )
    | {"required": ["weight"]}
}
_FLOATS_SUFFICE = 10**8  # past this weight, logarithms of the gamma function cancel
_FACTORS_IN_AN_EFFORT = 25 * 10**6
_SAFE_DRIFT = 500  # what underflowed is still negligible after gaining e to this power


def refine(model: Model, node: Node) -> "HiddenLayer":
    if not (isinstance(model, Binomial) and model.candidates.size):
        raise node.place.error("hidden_layer needs a set of coins, such as coins: {points: 101}.")
    if model.layer_key:
        raise node.place.error(f"hidden_layer and {model.layer_key} cannot be used together.")
    given = values.fields(node, ["weight"], "{weight: 10}")
    weight = numbers.beta_shape(given.get("weight", node), "the weight")
    return HiddenLayer(model.candidates, model.words, model.digits, model.outcomes, weight)


@facts
class HiddenBatch:
    leader: Candidate
    shapes: list[Printed]
    data: Explanation | None = None
    line: terms.Line | None = None


@dataclass(frozen=True)
class HiddenLayer(Binomial):
    look_up = "GAMMALN"
    look_up_for_likelihood = True
    layer_key: ClassVar[str] = "hidden_layer"
    no_stopping: ClassVar[str | None] = "until is not worked out under a hidden layer."
    weight: Fraction

    @cached_property
    def shapes(self) -> list[Column]:
        return [Column(self.weight * chance for chance in self.chance(o).values) for o in (0, 1)]

    def factors(self, observed: Batches) -> list[Factor]:
        return rising_factors(
            self.shapes, Column([self.weight]), [t.counts for t in tallies(observed)]
        )

    def effort_to_update(self, observed: Batches) -> float:
        return self.candidates.size * len(self.factors(observed)) / _FACTORS_IN_AN_EFFORT

    def statistic(self, observed: Batches) -> "HeadsInBatches":
        return HeadsInBatches(self, observed)

    def lacks(self, ability: Ability, group: Group) -> str | None:
        most = limits.HIDDEN_LAYER_TEST_TRIALS
        if ability in (Ability.INDEPENDENCE, Ability.RESAMPLING):
            return "it needs independent trials, which a hidden layer rules out"
        if ability is Ability.STATISTIC and len(group.batches) > 1:
            return "it shows a single count, and under a hidden layer the batches cannot be pooled"
        if ability is Ability.TAILS and group.size > most:
            return f"under a hidden layer its p-values have a limit of {most:,} trials"
        if ability is Ability.CLOSED_FORM:
            return "with a hidden layer the posterior is not a Beta curve"
        return super().lacks(ability, group)

    def batch_chance(self, truth: int, random: Random) -> float:
        if 0 < (chance := super().batch_chance(truth, random)) < 1:
            return random.beta(float(self.shapes[0][truth]), float(self.shapes[1][truth]))
        return chance

    @property
    def plainer(self) -> Binomial:
        return Binomial(self.candidates, self.words, self.digits, self.outcomes)

    def break_even(self, first: int, second: int) -> None:
        return None

    def look_ups(self, group: Group, pair: Sequence[int], fits: Sequence[Real]) -> None:
        return None

    def setting(self, batches: Batches, most: int | None) -> Printed:
        return self.printer.given(self.weight)

    def opening(self, batches: Batches, leader: int) -> HiddenBatch:
        bias, first = (
            self.candidates.values[leader],
            [Tally(t.counts) for t in tallies(batches)[:1]],
        )
        shapes = [self.printer.given(shape[leader]) for shape in self.shapes]
        formula = self.at([bias]).likelihood(first)
        if not (first and 0 < bias < 1 and (factors := written_out(formula, 0))):
            return HiddenBatch(self.candidate(leader), shapes)
        line = terms.chance_line(self.printer, terms.times(*factors), formula.amounts().at(0))
        return HiddenBatch(
            self.candidate(leader), shapes, self.describe_observed(first, None), line
        )

    def snippet(self, observed: Batches) -> Snippet | None:
        if len(observed) > MOST_NUMBERS or self.weight > _FLOATS_SUFFICE:
            return None
        heads, trials = [t.counts[0] for t in tallies(observed)], [b.size for b in observed]
        return Snippet(
            "layered_flips", steep=True, heads=heads or None, trials=trials, weight=self.weight
        )


class HeadsInBatches(Heads):
    """Beta-binomial within a batch, and a sum of those over several."""

    model: HiddenLayer

    def __init__(self, model: HiddenLayer, observed: Batches) -> None:
        super().__init__(model, pooled(observed))
        self._batches = observed
        self._totals: dict[Fraction, Masses] = {}

    def sequence_logs(self, model: Model, heads: Floats, candidates: Indices) -> Floats:
        assert isinstance(model, HiddenLayer)
        gammaln, weight = scipy.special.gammaln, float(model.weight)
        logs = np.full(
            (len(heads), len(candidates)), gammaln(weight) - gammaln(weight + self.trials)
        )
        for counts, shape in zip((heads, self.trials - heads), model.shapes, strict=True):
            first = shape.floats[candidates]
            with np.errstate(invalid="ignore"):
                term = gammaln(first + counts) + (shape.logs[candidates] - gammaln(first + 1))
            term[counts[:, 0] == 0] = 0
            logs += term
        return logs

    def _averaged(self, masses: Masses, run: Indices, near: Indices) -> Floats:
        """Each count's terms from those of the one before, which spares the gamma functions."""
        first, second = (shape.floats[near] for shape in self.model.shapes)
        if np.count_nonzero(first * second) <= MANY_CANDIDATES:
            return super()._averaged(masses, run, near)
        logs, shares, scale, drift = [], np.zeros(len(near)), 0.0, math.inf
        for heads in run.tolist():
            tails = self.trials - heads
            if heads > 1 and tails and drift < _SAFE_DRIFT:
                ratios = first + (heads - 1)
                ratios /= second + tails
                drift += abs(math.log(ratios[-1] / ratios[0]))
                shares *= ratios
                scale += math.log((tails + 1) / heads)
            else:
                (joint,) = next(self._blocks(masses, np.array([heads]), near))
                scale, drift = float(joint.max()), 0.0
                shares = np.exp(joint - scale)
            total = shares.sum()
            shares *= 1 / total
            scale += math.log(total)
            logs.append(scale)
        return np.array(logs)

    def _total(self, value: Fraction) -> Masses:
        if value not in self._totals:
            coin, logs = self.model.at([value]), np.zeros(1)
            for batch in self._batches:
                each = coin.statistic([batch]).logs(coin, np.arange(batch.size + 1), np.array([0]))
                logs = _convolve(logs, each[:, 0])
            self._totals[value] = Amounts(logs).normalised()
        return self._totals[value]

    def tails(self, value: Fraction) -> tuple[Real, Real]:
        total, counts = self._total(value), np.arange(self.trials + 1)
        return total.chance(counts <= self.seen).yes, total.chance(counts >= self.seen).yes

    def outline(self, value: Fraction) -> tuple[Indices | Floats, Floats]:
        if len(self._batches) == 1 and value not in self._totals:
            return super().outline(value)
        return np.arange(self.trials + 1), self._total(value).floats

    def repeat(self, belief: Distribution) -> Distribution:
        from .shared import repeats

        sizes = [batch.size for batch in self._batches]
        if not sizes[1:]:
            return super().repeat(belief)
        return repeats.heads_in_batches(self.model, belief, sizes)

    def centres(self, value: Fraction) -> list[float]:
        return [*super().centres(value), 0, self.trials]

    def typical_share(self, value: Fraction) -> Fraction:
        """The mode of the hidden Beta takes the place of the bias."""
        weight = self.model.weight
        return value if weight == 2 else (weight * value - 1) / (weight - 2)

    @property
    def best_fit(self) -> None:
        return None

    @property
    def peak(self) -> Fraction:
        """By search, on ever finer grids."""
        best, step = Fraction(1, 2), Fraction(1, 20)
        for _ in range(6):
            biases = [bias for k in range(-10, 11) if 0 <= (bias := best + k * step) <= 1]
            fits = self.model.at(biases).likelihood(self._batches).amounts(exact=False)
            best, step = biases[int(fits.logs.argmax())], step / 10
        return best


def _convolve(first: Floats, second: Floats) -> Floats:
    short, long = sorted((first, second), key=len)
    total = np.full(len(short) + len(long) - 1, -np.inf)
    for shift, log in enumerate(short):
        window = total[shift : shift + len(long)]
        np.logaddexp(window, long + log, out=window)
    return total

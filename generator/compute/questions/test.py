from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ...scenario.model import Question, Scenario
from ..amounts import Amounts, Floats, Masses
from ..beta import Beta
from ..forward import HiddenLayer
from ..real import ONE, Real
from ..results import Case
from ..update import Mixture
from . import likelihood


@dataclass(frozen=True)
class Test:
    null: likelihood.Likelihood
    bayes_factor: Real
    at_most: Real
    at_least: Real
    totals: Masses | None  # the null distribution of the count, where it is not a binomial

    def record(self, scenario: Scenario) -> dict[str, Any]:
        return {"value": self.bayes_factor, "p_at_most": self.at_most, "p_at_least": self.at_least}


def answer(question: Question, case: Case) -> Test:
    assert not isinstance(case.belief, Mixture)
    null = likelihood.answer(question, case)
    factor = null.value / case.belief.evidence
    coin = case.model.at_bias(question.options.bias)
    heads, tails = case.group.counts
    if not isinstance(coin, HiddenLayer):
        chance = coin.chance(0)[0]
        tail_areas = (
            binomial_at_least(tails, heads, 1 - chance),
            binomial_at_least(heads, tails, chance),
        )
        return Test(null, factor, *tail_areas, None)
    logs = np.zeros(1)
    for tally in case.group.tallies:
        counts = np.arange(tally.trials + 1)
        logs = _convolve(logs, coin.count_logs(tally.trials, counts, np.array([0]))[:, 0])
    totals, counts = Amounts(logs).normalised(), np.arange(len(logs))
    return Test(
        null, factor, totals.chance(counts <= heads).yes, totals.chance(counts >= heads).yes, totals
    )


def binomial_at_least(hits: int, misses: int, chance: Fraction) -> Real:
    """The probability of `hits` or more in `hits + misses` trials."""
    return Beta(Fraction(hits), Fraction(misses + 1)).below(chance) if hits else ONE


def _convolve(first: Floats, second: Floats) -> Floats:
    short, long = sorted((first, second), key=len)
    total = np.full(len(short) + len(long) - 1, -np.inf)
    for shift, log in enumerate(short):
        window = total[shift : shift + len(long)]
        np.logaddexp(window, long + log, out=window)
    return total

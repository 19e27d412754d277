"""The one number that sums up a study's data, and how it varies from study to study."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

import numpy as np

from ...charts import plots
from ...charts.chart import Mark, Panel
from ...distributions.base import Distribution
from ...maths.amounts import Amounts, Floats, Indices, Masses, safe_log
from ...maths.facts import Explanation
from ...maths.printing import Printed
from ...maths.real import Real
from ...maths.spacing import spaced
from .batches import Batch

if TYPE_CHECKING:
    from .base import Model

_NEGLIGIBLE_LOG = 40
_CELLS_AT_ONCE = 500_000
MANY_CANDIDATES = 1000


Amount = int | Fraction  # a value of a statistic


class Statistic(ABC):
    """A count, unless a subclass says otherwise."""

    whole = True
    seen: Amount
    least: int | None = 0  # None where there is no limit
    most: int | None = None

    @property
    @abstractmethod
    def shown_range(self) -> tuple[Amount, Amount]:
        """What a slider or an axis offers."""

    def stops(self, most: int) -> list[Amount]:
        """Evenly spaced values across that range."""
        low, high = self.shown_range
        return [low + step for step in spaced(int(high - low), most)]

    def repeat(self, belief: Distribution) -> Distribution:
        """Its distribution in a new study of the same size, averaged over this belief.

        Only chances, quantiles and marks may be asked of it. May raise `UnanswerableError`.
        """
        raise NotImplementedError

    def shown(self, amount: Amount) -> int | Printed:
        return int(amount)

    @property
    @abstractmethod
    def study(self) -> Explanation:
        """The size of the study, for the model's wording."""

    @abstractmethod
    def as_data(self, count: Amount) -> Batch:
        """The data of a study of the same size, had this been its count."""


class Sampling(Statistic):
    """A statistic whose distribution is known at every value of the unknown."""

    model: "Model"

    @abstractmethod
    def logs(self, model: "Model", counts: Indices | Floats, candidates: Indices) -> Floats:
        """log P(count | candidate), with a row for each count and a column for each candidate."""

    @abstractmethod
    def tails(self, value: Fraction) -> tuple[Real, Real]:
        """The probabilities of at most and of at least what was seen."""

    @abstractmethod
    def counts_in_view(self, value: Fraction) -> Indices | Floats: ...

    @abstractmethod
    def likeliest(self, value: Fraction) -> Amount: ...

    @property
    @abstractmethod
    def best_fit(self) -> Fraction | None:
        """The value at which the likelihood peaks, where that has a simple form."""

    @property
    @abstractmethod
    def precision(self) -> tuple[float, float]:
        """Where the data alone put the unknown, and with what standard deviation."""

    def gives_data(self, value: Fraction) -> bool:
        """False where the study would never end."""
        return True

    def aside(self, value: Fraction, p: Real, level: float) -> Explanation | None:
        """Something more to say of the two-sided p-value at this value."""
        return None

    @property
    def reach(self) -> float:
        """How far from its peak the likelihood is worth drawing finely."""
        return 6 * self.precision[1]

    @property
    def peak(self) -> Fraction | None:
        """None if the likelihood is flat."""
        return self.best_fit

    @property
    def is_scant(self) -> bool:
        """Whether the data are too few to point anywhere."""
        return False

    @property
    def rising(self) -> Indices:
        """The model's candidates, from the one that expects the smallest count."""
        return self.model.candidates.values.rising

    def outline(self, value: Fraction) -> tuple[Indices | Floats, Floats]:
        """P(count | value) over the counts worth drawing, the observed one among them."""
        counts = np.union1d(self.counts_in_view(value), [float(self.seen)])
        return counts, np.exp(self.logs(self.model.at([value]), counts, np.array([0]))[:, 0])

    def panel(self, value: Fraction, tail: Literal["lower", "upper"] | None, *more: Mark) -> Panel:
        (amounts, heights), seen = self.outline(value), float(self.seen)
        counts = amounts.astype(np.float64)
        chosen = None if tail is None else counts <= seen if tail == "lower" else counts >= seen
        return plots.over_amounts(counts, heights, "likelihood", chosen, *more, whole=self.whole)

    def fits(self, model: "Model", count: Amount) -> Amounts:
        """P(count | candidate), for each of the model's candidates."""
        formula, precise = model.likelihood([self.as_data(count)]), model.candidates.size == 1
        return formula.amounts(refine=precise, exact=precise)

    def chance(self, value: Fraction, count: Amount) -> Real:
        return self.fits(self.model.at([value]), count).at(0)

    def joint_logs(self, masses: Masses, counts: Indices) -> Iterator[tuple[Indices, Floats]]:
        """Blocks of log P(count and candidate) for rising counts, each with its candidates."""
        for run, near in self._runs(masses, counts):
            for block in self._blocks(masses, run, near):
                yield near, block

    def averaged_logs(self, masses: Masses, counts: Indices) -> Floats:
        """log P(count), averaged over the candidates, for consecutive counts."""
        return np.concatenate([self._averaged(masses, *run) for run in self._runs(masses, counts)])

    def _averaged(self, masses: Masses, run: Indices, near: Indices) -> Floats:
        logs = []
        for block in self._blocks(masses, run, near):
            top = np.nan_to_num(block.max(axis=1), neginf=0)
            block -= top[:, None]
            logs.append(top + safe_log(np.exp(block, out=block).sum(axis=1)))
        return np.concatenate(logs)

    def _runs(self, masses: Masses, counts: Indices) -> Iterator[tuple[Indices, Indices]]:
        """Runs of the counts, each with the candidates that matter to it.

        A larger count only ever shifts belief towards those that expect more, so the candidates
        that matter within a run lie between those that matter at its two ends.
        """
        possible = self.rising[masses.possible[self.rising]]
        are_many = len(possible) > MANY_CANDIDATES
        stride = max(128 if are_many else len(counts), len(counts) // 100)
        for start in range(0, len(counts), stride):
            run, near = counts[start : start + stride], possible
            if are_many:
                ends = self.logs(self.model, run[[0, -1]], possible) + masses.logs[possible]
                matter = ends >= ends.max(axis=1, keepdims=True) - _NEGLIGIBLE_LOG
                first, last = np.flatnonzero(matter.any(axis=0))[[0, -1]]
                near = possible[first : last + 1]
            yield run, near

    def _blocks(self, masses: Masses, run: Indices, near: Indices) -> Iterator[Floats]:
        rows = max(1, _CELLS_AT_ONCE // len(near))
        for row in range(0, len(run), rows):
            block = self.logs(self.model, run[row : row + rows], near)
            block += masses.logs[near]
            yield block


def log_factorials(counts: Floats) -> Floats:
    if len(counts) > 100:
        from scipy.special import gammaln  # slow to load, so not for a small lesson

        return np.asarray(gammaln(counts + 1), dtype=np.float64)
    return np.asarray(np.vectorize(math.lgamma)(counts + 1), dtype=np.float64)


def times_logs(counts: Floats, logs: Floats) -> Floats:
    """A column of counts times a row of logarithms, where 0 × log 0 is 0."""
    with np.errstate(invalid="ignore"):
        terms = counts * logs
    terms[counts[:, 0] == 0] = 0
    return terms

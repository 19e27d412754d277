"""Bayes' rule on a set of candidates."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..distributions.base import overlay
from ..distributions.pmf import Pmf
from ..distributions.spread import Moments
from ..maths import terms
from ..maths.amounts import Amounts, Floats, Masses, safe_log
from ..maths.bounds import Bounds
from ..maths.printing import Printed
from ..maths.product import Product
from ..maths.real import Real
from ..models.shared.base import Batches, Model
from ..models.shared.batches import observations
from ..models.shared.prediction import Prediction
from ..models.shared.resamples import Resamples
from .belief import Averaged, Belief, ImpossibleDataError, Lead, Record, Snapshot
from .priors import Prior


@dataclass(frozen=True)
class Rows:
    """A record for each candidate. They take much room, so they are made as they are read."""

    size: int
    columns: Callable[[], dict[str, list[object]]]

    def __iter__(self) -> Iterator[Record]:
        columns = self.columns()
        return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


@dataclass(frozen=True, eq=False)
class SetBelief(Belief):
    prior: Prior
    posterior: Pmf

    @property
    def before(self) -> Pmf:
        return self.prior.pmf

    @property
    def after(self) -> Pmf:
        return self.posterior

    @property
    def leaders(self) -> list[int]:
        return self.posterior.ranking.leaders

    @property
    def update(self) -> "Update | None":
        """Itself, if one likelihood led to it."""
        return None

    @property
    def by_count(self) -> "dict[int, Update]":
        """The updates that it is the average of, where those are few."""
        return {}

    def of(self, index: int) -> Real:
        return self.posterior.masses.at(index)

    def printed(self, index: int) -> Printed:
        return self.model.printer.chance(self.of(index))

    def predict(self, count: int) -> Prediction:
        return self.model.predict(self.posterior, observations(self.batches), count)

    def averaged(self, resamples: Resamples) -> Averaged:
        average, shares = self.posterior, resamples.shares
        if not resamples.unchanged:
            logs, done = np.full(len(average.masses), -np.inf), 0
            for near, block in resamples.joint_logs(self.before.masses):
                block -= block.max(axis=1, keepdims=True)
                block += np.log(shares[done : done + len(block)] / np.exp(block).sum(axis=1))[
                    :, None
                ]
                top = np.nan_to_num(block.max(axis=0), neginf=0)
                logs[near] = np.logaddexp(
                    logs[near], top + safe_log(np.exp(block - top).sum(axis=0))
                )
                done += len(block)
            average = Pmf(self.model.candidates, Masses(logs))
        return Averaged(Moments.of(average), lambda: overlay(average, self.posterior))

    def snapshot(self) -> Snapshot:
        model, after, leaders = self.model, self.posterior, self.leaders
        mean = None
        if model.candidates.unknown:  # digits far finer than the candidates would only be noise
            values = model.candidates.values.floats
            gap = model.candidates.step or min(np.diff(np.unique(values)).tolist(), default=0)
            mean = model.printer.mean(after.mean, max(after.variance, Real.of(gap / 10) ** 2))
        all_level = len(leaders) == model.candidates.size > 1
        return Snapshot(mean, Lead(model.several(leaders), all_level, self.printed(leaders[0])))

    def record(self) -> Record:
        return {"hypotheses": Rows(self.model.candidates.size, self.columns)}

    def table(self) -> Rows:
        return Rows(self.model.candidates.size, self._table_columns)

    def _table_columns(self) -> dict[str, list[object]]:
        return self.columns()

    def columns(self) -> dict[str, list[object]]:
        candidates = self.model.candidates
        columns: dict[str, list[object]] = {"name": list(candidates.names)}
        if candidates.unknown:
            columns[candidates.unknown.term] = candidates.values.floats.tolist()
        return columns | {
            "prior": self.before.masses.floats.tolist(),
            "likelihood": [None] * candidates.size,
            "posterior": self.posterior.masses.floats.tolist(),
        }


@dataclass(frozen=True, eq=False)
class Update(SetBelief):
    formula: Product
    likelihood: Amounts
    product: Amounts

    @property
    def update(self) -> "Update":
        return self

    @cached_property
    def evidence(self) -> Real:
        return self.product.total()

    def evidence_without(self, value: Fraction) -> Real | None:
        others = ~self.before.members(Bounds.between(value, value))
        weight = self.before.masses.chance(others).yes
        return self.product.total(others) / weight if weight else None

    def quotient(self, index: int, least_extra: int = 0) -> terms.Term:
        fit = terms.worked(self.likelihood.at(index), least_extra)
        return terms.over(terms.times(fit, self.prior.term(index)), terms.worked(self.evidence))

    def printed_fit(self, likelihood: Real) -> Printed:
        """Typed likelihoods may be densities, and so may pass 1."""
        typed = len(observations(self.batches)) < len(self.batches)
        return (self.model.printer.number if typed else self.model.printed_fit)(likelihood)

    def columns(self) -> dict[str, list[object]]:
        return super().columns() | {"likelihood": _finite(self.likelihood.floats)}

    def _table_columns(self) -> dict[str, list[object]]:
        columns = self.columns()
        with np.errstate(invalid="ignore"):
            products = _finite(self.likelihood.floats * self.before.masses.floats)
        posterior = columns.pop("posterior")
        return columns | {"product": products, "posterior": posterior}


def update(model: Model, prior: Prior, batches: Batches, *, exact: bool = True) -> Update:
    formula, masses = model.likelihood(batches), prior.pmf.masses
    likelihood = formula.amounts(exact=exact, weights=masses)
    product = likelihood * masses
    if not product.possible.any():
        raise ImpossibleDataError(blame_prior=bool(likelihood.possible.any()))
    posterior = Pmf(model.candidates, product.normalised(), formula * prior.formula)
    return Update(model, batches, prior, posterior, formula, likelihood, product)


def _finite(numbers: Floats) -> list[object]:
    return [x if x < math.inf else None for x in numbers.tolist()]

"""Under an uncertain count, belief is the weighted mean of the posteriors for each count."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..distributions.pmf import Pmf
from ..maths.amounts import Masses
from ..maths.real import Real, log_of
from ..models.shared.base import Model
from ..models.shared.batches import Possibility, UncertainCount
from .on_a_set import Rows, SetBelief, Update, update
from .priors import Prior

_UPDATES_KEPT = 5
_EXACT_POSSIBILITIES = 12
_CELLS = 1_000_000  # of a spreadsheet


@dataclass(frozen=True, eq=False)
class Mixture(SetBelief):
    possibilities: tuple[Possibility, ...]
    moments: list[tuple[Real, Real]]  # the mean and the variance under each possibility
    updates: list[Update]  # one for each possibility, where they are few
    central: Possibility
    central_update: Update

    @property
    def evidence(self) -> None:
        return None

    @property
    def by_count(self) -> dict[int, Update]:
        return {
            one.count: each for one, each in zip(self.possibilities, self.updates, strict=False)
        }

    def table(self) -> Rows:
        columns = self.columns()
        del columns["likelihood"]
        posterior = columns.pop("posterior")
        for one in self.possibilities[: _CELLS // self.model.candidates.size]:
            each = self.by_count.get(one.count) or update(self.model, self.prior, [one.batch])
            columns[f"posterior if {one.count}"] = each.after.masses.floats.tolist()
        return Rows(self.model.candidates.size, lambda: columns | {"posterior": posterior})


def mix(model: Model, prior: Prior, data: UncertainCount) -> Mixture:
    each, size = data.possibilities, model.candidates.size
    middle = sum(one.count * one.weight for one in each)
    central = max(each, key=lambda one: (one.weight, -abs(one.count - middle)))
    logs = np.full(size, -math.inf)
    exact: list[Fraction] | None = (
        [Fraction(0)] * size if len(each) <= _EXACT_POSSIBILITIES else None
    )
    moments, updates = [], []
    for one in each:
        belief = update(model, prior, [one.batch])
        moments.append((belief.after.mean, belief.after.variance))
        if len(each) <= _UPDATES_KEPT:
            updates.append(belief)
        if one is central:
            central_update = belief
        masses = belief.after.masses
        logs = np.logaddexp(logs, masses.logs + log_of(one.weight))
        pairs = zip(exact, masses.exact, strict=True) if exact and masses.exact else ()
        exact = [so_far + one.weight * mass for so_far, mass in pairs]
    mixed = Masses(logs, tuple(exact or ()) or None, largest=central_update.after.masses.largest)
    posterior = Pmf(model.candidates, mixed)
    return Mixture(model, [data], prior, posterior, each, moments, updates, central, central_update)

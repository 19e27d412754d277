"""The warnings that one group's numbers earn."""

import math
from contextlib import suppress
from fractions import Fraction

import numpy as np

from ..distributions.base import Distribution
from ..inference.case import Case
from ..inference.on_a_set import SetBelief
from ..maths.bounds import Bound, Bounds
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed
from ..models.shared.base import Ability
from ..questions.shared.cautions import CutOff, cut_off
from ..reading.problems import UnanswerableError
from ..reading.shielding import shield

_SELDOM = 0.05
_PILED = 0.25  # of the posterior, within the outer tenth of the range
_CONFLICT = Fraction(1, 200)  # in one tail of what the prior predicts
_AMPLE = 0.03  # with this much of the prior beyond the best fit, that tail cannot be so small


@facts
class Pile:
    end: Printed
    upper: bool
    best_fit: Printed | None


@facts
class Conflict:
    best_fit: Printed
    tail: Printed | None  # None where only a bound on it is known


@facts
class Cautions:
    group: str
    coarse: bool
    pile: Pile | None
    conflict: Conflict | None
    misfit: Explanation | None
    missed_fit: Printed | None
    cut_off: CutOff | None


def cautions(case: Case) -> Cautions:
    name, group = shield(case.group.name), case.group
    if not (case.model.candidates.unknown and group.observed) or group.is_empty:
        return Cautions(name, False, None, None, None, None, None)
    pile = _last_on_offer(case) if isinstance(case.belief, SetBelief) else _end_of_range(case)
    misfit, missed = case.model.misfit(group.batches), _missed_by_the_grid(case)
    return Cautions(name, case.too_coarse, pile, _conflict(case), misfit, missed, cut_off(case))


def _missed_by_the_grid(case: Case) -> Printed | None:
    """The best fit, when the candidates on both sides of it would seldom give such data."""
    if not case.too_coarse or case.model.lacks(Ability.TAILS, case.group):
        return None
    if (best := case.best_fit) is None:
        return None
    values = case.model.candidates.values
    nearest = np.argsort(np.abs(values.floats - float(best)))[:2].tolist()
    fits = any(min(case.sampling.tails(values[index])) > _CONFLICT for index in nearest)
    return None if fits else case.printed_fit(best)


def _last_on_offer(case: Case) -> Pile | None:
    """Set when the leader is the last value on offer and the data point well beyond it."""
    model, belief = case.model, case.on_a_set
    if model.lacks(Ability.TAILS, case.group):
        return None
    values, best = model.candidates.values, case.sampling.best_fit
    offered, lead = values.floats[belief.before.masses.possible], values[belief.leaders[0]]
    if best is None or best == lead or len(offered) < 3 or case.sampling.is_scant:
        return None
    if float(lead) != (offered.max() if best > lead else offered.min()):
        return None
    # A best fit beyond the edge is no surprise unless the leader would seldom give one so far out.
    if min(case.sampling.tails(lead)) > _SELDOM:
        return None
    return Pile(case.printer.candidate(lead), best > lead, case.printed_fit(best, lead))


def _end_of_range(case: Case) -> Pile | None:
    """Set when the data push the posterior against an end that the author chose."""
    if case.prior.closed_form or case.prior.point is not None:
        return None
    from ..inference.numerical import Numerical

    belief = case.belief
    assert isinstance(belief, Numerical)
    curve, natural = belief.after, belief.likelihood.support & case.model.unknown.range

    def is_piled(end: Bound, side: int) -> bool:
        inside = float(end.value) - side * float(curve.width) * np.array([1e-3, 1e-1])
        outer, inner = belief.likelihood.logs_anywhere(inside)
        if not outer > inner + 1e-6:
            return False
        if not curve.support.is_finite:
            return curve.mode is not None and curve.mode.exact == end.value
        low, high = curve.support.floats
        tenth = np.array([float(end.value) - side * (high - low) / 10])
        return bool((curve.areas_above if side > 0 else curve.areas_below)(tenth)[0] > _PILED)

    support = curve.support
    for end, limit, side in ((support.low, natural.low, -1), (support.high, natural.high, 1)):
        if end and not (limit and limit.value == end.value) and is_piled(end, side):
            beyond = case.fit_beyond(end.value, upper=side > 0)
            return Pile(case.printer.given(end.value), side > 0, beyond)
    return None


def _conflict(case: Case) -> Conflict | None:
    """Set when the prior all but failed to predict the data, and plays down what fits them."""
    prior, before = case.prior, case.belief.before
    is_certain = prior.first_step == "point" or prior.point is not None
    if (prior.is_even and not is_certain) or before is None:
        return None
    if case.model.lacks(Ability.TAILS, case.group) or (best := case.sampling.best_fit) is None:
        return None
    if abs(before.centre - best) < before.width:  # a vague prior may have a thin but endless tail
        return None
    below, above = (before.chance(side).yes for side in _sides(best))
    if min(below, above) > _AMPLE or not (is_certain or _plays_down(case, before, best)):
        return None
    with suppress(UnanswerableError):
        if repeat := case.repeat(before=True):
            tail = min(repeat.chance(side).yes for side in _sides(Fraction(case.sampling.seen)))
            found = Conflict(case.printed_fit(best), case.printer.chance(tail))
            return found if tail < _CONFLICT else None
    # The tail is at most the prior beyond some cut, plus the tail at that cut.
    half = _CONFLICT / 2
    cut = before.quantile(half if below < above else 1 - half).fraction
    is_far = (best < cut) == (below < above) and min(case.sampling.tails(cut)) < half
    return Conflict(case.printed_fit(best), None) if is_far else None


def _sides(value: Fraction) -> tuple[Bounds, Bounds]:
    return Bounds.between(None, value), Bounds.between(value, None)


def _plays_down(case: Case, before: Distribution, best: Fraction) -> bool:
    """Whether the prior is under half as high near the best fit as it is at its median.

    Plenty of data are extreme even under a flat prior, if they point to the end of its range.
    """
    places = np.array([float(best), float(before.quantile(Fraction(1, 2)))])
    if case.model.candidates.size:
        distances = np.abs(case.model.candidates.values.floats[:, None] - places)
        there, middle = case.prior.weights.logs[distances.argmin(axis=0)]
    else:
        ends = (before.support & case.model.candidates.range).floats
        inset = 1e-6 * float(before.width)
        there, middle = case.prior.kernel.logs_anywhere(
            places.clip(ends[0] + inset, ends[1] - inset)
        )
    return bool(there < middle - math.log(2))

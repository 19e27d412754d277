"""A case as students work it wrongly. Each name is that of a macro in lesson/slips.md.j2."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from ..distributions.base import NoAreaError
from ..distributions.density import Density
from ..distributions.pmf import Pmf
from ..maths.amounts import Amounts
from ..maths.tolerance import drift
from ..models.shared.base import Batches, Model
from ..models.shared.batches import UncertainCount
from ..reading.problems import InputError, UnanswerableError
from .at_a_point import At
from .belief import ImpossibleDataError
from .case import Case, Step, believe
from .closed_form import ClosedForm
from .family_priors import FamilyPrior
from .on_a_set import Update
from .priors import Prior, Uniform, Weights

# Wrong work need not lead anywhere.
DEAD_ENDS = (
    ImpossibleDataError,
    NoAreaError,
    UnanswerableError,
    InputError,
    ArithmeticError,
    NotImplementedError,
)
_MOST_CELLS = 5000  # candidates × updates that one slip may cost
_UNFELT = 0.002  # a drift of the logarithms that the usual tolerance covers

Ways = Iterator[tuple[str, Callable[[], Case | None]]]


def misworked(case: Case, step: Step) -> dict[str, Case]:
    found = {}
    for name, work in {"likelihood": _of_data, "belief": _of_belief, "average": _unaveraged}[step](
        case
    ):
        with suppress(*DEAD_ENDS):
            if wrong := work():
                found[name] = wrong
    return found


def roughly(case: Case) -> Case | None:
    """No slip, but honest work that rounds what it then raises to a power."""
    if not isinstance(belief := case.belief, Update) or not _is_cheap(case.prior, belief.batches):
        return None
    moved, masses = drift(belief.formula), belief.after.masses
    if np.ptp(moved[masses.possible]) < _UNFELT:
        return None
    posterior = Pmf(case.model.candidates, Amounts(masses.logs + moved).normalised())
    return replace(case, belief=replace(belief, posterior=posterior))


def _of_data(case: Case) -> Ways:
    batches = case.group.batches
    for name, (model, data) in case.model.misworked(batches).items():
        yield name, partial(_again, case, model=model, batches=data)
    if batches[1:]:
        yield "last_batch", partial(_again, case, batches=batches[-1:])


def _of_belief(case: Case) -> Ways:
    model, prior, belief = case.model, case.prior, case.belief
    if not (case.group.observed and case.group.is_empty):
        yield "no_data", partial(_again, case, batches=model.no_data)
        if not isinstance(prior, Uniform):
            yield "no_prior", partial(_again, case, Uniform(model=model, place=prior.place))
    if isinstance(prior, FamilyPrior):
        for name, curve in prior.curve.misread("prior").items():
            assert isinstance(curve, Density)
            yield f"prior_{name}", partial(_again, case, replace(prior, curve=curve))
    if isinstance(belief, ClosedForm):
        for name, curve in belief.after.misread("posterior").items():
            assert isinstance(curve, Density)
            yield (
                f"posterior_{name}",
                partial(replace, case, belief=replace(belief, posterior=curve)),
            )


def _unaveraged(case: Case) -> Ways:
    model, place, belief = case.model, case.prior.place, case.belief
    if len(belief.leaders) == 1:
        only = tuple(Fraction(at in belief.leaders) for at in range(model.candidates.size))
        yield (
            "best_candidate",
            partial(_again, case, Weights(model=model, place=place, numbers=only)),
        )
    elif not model.candidates.size and (mean := belief.after.mean) is not None:
        yield "best_value", partial(_again, case, At(model=model, place=place, value=mean.fraction))


def _again(
    case: Case,
    prior: Prior | None = None,
    model: Model | None = None,
    batches: Batches | None = None,
) -> Case | None:
    prior, model = prior or case.prior, model or case.model
    group = case.group if batches is None else replace(case.group, batches=tuple(batches))
    if model is not case.model and not model.candidates.size:  # a closed form is of its model
        prior = replace(prior, model=model)
    if not _is_cheap(prior, group.batches):
        return None
    belief = believe(model, prior, group.batches, exact=False)
    return Case(replace(case.setting, model=model), prior, group, belief)


def _is_cheap(prior: Prior, batches: Batches) -> bool:
    if size := prior.model.candidates.size:
        updates = (len(b.possibilities) if isinstance(b, UncertainCount) else 1 for b in batches)
        return size * max(sum(updates), 1) <= _MOST_CELLS
    return prior.point is not None or prior.closed_form is not None

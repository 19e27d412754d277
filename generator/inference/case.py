"""One prior, updated with one group's data: what every question and view is about."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from ..charts.plots import Window
from ..distributions.base import Distribution, NoAreaError
from ..maths.printing import Printed, Printer
from ..maths.spacing import spaced
from ..models.shared.base import Ability, Batches, Model
from ..models.shared.batches import Group, UncertainCount
from ..models.shared.statistic import Sampling
from .belief import Belief, ImpossibleDataError
from .on_a_set import SetBelief, update
from .priors import Prior

_MOST_STATES = 41
_EXACT_CANDIDATES = 25  # past this, fractions for dozens of states would be most of a build
_CELLS = 20_000_000  # candidates × factors × states that one slider may cost

Step = Literal["likelihood", "belief", "average"]  # at which the work on a case can go wrong


@dataclass(frozen=True)
class Setting:
    """An inference problem, without its text and its questions."""

    model: Model
    priors: tuple[Prior, ...]
    groups: tuple[Group, ...]
    own_priors: dict[str, Prior] = field(default_factory=dict, kw_only=True, hash=False)  # by group

    def prior_of(self, group: Group, shared: Prior | None = None) -> Prior:
        """Its own, or else the one that the groups share, which by default is the first."""
        return self.own_priors.get(group.name) or shared or self.priors[0]


def believe(model: Model, prior: Prior, batches: Batches, *, exact: bool = True) -> Belief:
    if prior.point is not None:
        from .at_a_point import stay

        return stay(model, prior.point, batches)
    if not model.candidates.size and (conjugate := prior.closed_form):
        from .closed_form import ClosedForm

        return ClosedForm(model, batches, conjugate, conjugate.posterior(batches))
    if not model.candidates.size:
        from .numerical import integrate

        return integrate(model, prior, batches)
    if batches and isinstance(batches[0], UncertainCount):
        from .mixture import mix

        return mix(model, prior, batches[0])
    return update(model, prior, batches, exact=exact)


@dataclass(frozen=True, eq=False)
class Case:
    setting: Setting
    prior: Prior
    group: Group
    belief: Belief

    @property
    def model(self) -> Model:
        return self.setting.model

    @property
    def printer(self) -> Printer:
        return self.model.printer

    @property
    def has_own_prior(self) -> bool:
        return self.group.name in self.setting.own_priors

    @property
    def on_a_set(self) -> SetBelief:
        """For what has declared that it needs separate candidates."""
        assert isinstance(self.belief, SetBelief)
        return self.belief

    @cached_property
    def sampling(self) -> Sampling:
        return self.model.sampling(self.group.batches)

    @cached_property
    def best_fit(self) -> Fraction | None:
        """Where the likelihood peaks, if there are data and that has a simple form."""
        model, group = self.model, self.group
        if not (model.candidates.unknown and group.observed) or group.is_empty:
            return None
        return None if model.lacks(Ability.STATISTIC, group) else self.sampling.best_fit

    def printed_fit(self, best: Fraction, apart_from: Fraction | None = None) -> Printed:
        show = self.printer.chance if self.printer.proportions else self.printer.number
        return show(best, apart_from=apart_from)

    def fit_beyond(self, end: Fraction, *, upper: bool) -> Printed | None:
        """The best fit, if it lies past this end."""
        if (best := self.best_fit) is None or not (best > end if upper else best < end):
            return None
        return self.printed_fit(best, end)

    @cached_property
    def too_coarse(self) -> bool:
        """Whether the data pin the unknown down more finely than the grid can show."""
        step, values = self.model.candidates.step, self.model.candidates.values
        if (
            step is None
            or not self.group.observed
            or self.belief.after.width > step * 0.6
            or self.model.lacks(Ability.STATISTIC, self.group)
        ):
            return False
        centre, sd = self.sampling.precision
        return values[0] < centre < values[-1] and sd < step * 0.4

    def axis(self, *including: Fraction) -> Window:
        """The unknown's whole range or, if that has no end, the part that is in play."""
        axis = self.belief.after.whole_axis
        if all(map(math.isfinite, axis.limits)):
            return Window(*axis.limits, axis.limits)
        ends = [axis.low, axis.high, *map(float, including)]
        return Window(min(ends), max(ends), axis.limits)

    @cached_property
    def affordable_states(self) -> int:
        setting, size = self.setting, self.model.candidates.size
        model, batches = self.model, self.group.batches
        factors = model.likelihood(batches).work if size else model.kernel_work(batches)
        cost = (size + 100) * max(4, factors) * len(setting.priors) * len(setting.groups)
        return max(3, min(_MOST_STATES, _CELLS // cost, 250 // len(setting.priors)))

    @cached_property
    def stops(self) -> list[int]:
        """The numbers of observations or batches at which belief is looked at."""
        return spaced(self.group.steps, self.affordable_states)

    @cached_property
    def progress(self) -> tuple[list[int], list[Belief]]:
        """Those stops that have a posterior, and the belief at each."""
        stops, stages = self.stops, {}
        for stop, batches in zip(stops, self.group.so_far(stops[:-1]), strict=False):
            with suppress(NoAreaError):  # a flat prior needs some data to become a distribution
                stages[stop] = self.had_it_seen(batches)
        return [*stages, stops[-1]], [*stages.values(), self.belief]

    def repeat(self, before: bool) -> Distribution | None:
        """Of the statistic in a repeat of the study, as the prior or the posterior predicts it.

        None where the prior makes no prediction. It needs observed data with a statistic, gives
        chances, quantiles and marks but no moments, and may raise `UnanswerableError`.
        """
        belief = self.belief.before if before else self.belief.after
        if belief is None or (before and not self.model.has_evidence):
            return None
        return self.model.statistic(self.group.batches).repeat(belief)

    def had_it_seen(self, batches: Batches) -> Belief:
        exact = self.model.candidates.size <= _EXACT_CANDIDATES
        return believe(self.model, self.prior, batches, exact=exact)


def case_of(setting: Setting, shared: Prior, group: Group) -> Case:
    if clash := setting.model.clash(group.batches):
        raise group.place.error(f"{clash}.")
    prior = setting.prior_of(group, shared)
    try:
        return Case(setting, prior, group, believe(setting.model, prior, group.batches))
    except NoAreaError as error:
        raise group.place.error(f"the posterior cannot be normalised: {error}.") from None
    except ImpossibleDataError as error:
        words = setting.model.words
        noun = (words.hypothesis if setting.model.candidates.size else words.parameter).one
        data = "one of these counts" if group.uncertain else "these data"
        if error.blame_prior:
            which = f"the prior '{prior.name}'" if prior.name else "the prior"
            cause = f"each {noun} that could produce {data} has a weight of 0 in {which}"
        else:
            cause = f"no {noun} can produce {data}: every likelihood is 0"
        advice = "Check the data, or allow one that can."
        if not (setting.model.candidates.size or error.blame_prior):
            advice = f"Check the data, or widen the range under {setting.model.values_key}."
        raise group.place.error(f"{cause}, so there is no posterior. {advice}") from None

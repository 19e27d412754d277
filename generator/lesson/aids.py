"""What a student must be told, wherever a number takes more than a calculator.

An aid follows from the kind of belief and of question, and never from an answer. Each has the name
of its macro in lesson/aids.md.j2.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..distributions.density import Density
from ..inference.family_priors import FamilyPrior
from ..inference.priors import Prior
from ..maths.facts import facts
from ..models.shared.base import Ability
from ..models.shared.batches import Group
from ..questions.shared.solving import Asked
from .scenario import Scenario
from .statement import MOST_ROWS

_FUNCTIONS = ("area", "inverse", "height")  # of a family of curves
_TOOLS = ("fitted", "moments", "look_up", "rows", "strips", "slices", "logarithms")
_SYMMETRIC = {"normal", "student"}  # what comes next has a curve of the same family
_HEAVY_TAILED = {"student"}
_MANY_FACTORS = 100


@facts
class Family:
    name: str  # of its module
    functions: list[str]


@facts
class Aids:
    families: list[Family]
    look_ups: list[str]
    numerical: bool  # whether some posterior is of no family
    shared: list[str]  # the tools, and the methods that several questions need
    own: list[list[str]]  # the methods that one question needs, for each question


def aids(scenario: Scenario) -> Aids:
    families: dict[str, set[str]] = {}
    beliefs = [_Belief(scenario, scenario.prior_of(group), group) for group in scenario.groups]
    rivals = [_Belief(scenario, prior, g) for prior in scenario.priors for g in scenario.groups]

    def gather(needs: Iterator[tuple[_Belief, str]]) -> list[str]:
        found = []
        for belief, need in needs:
            if need not in _FUNCTIONS:
                found.append(need)
            if need in (*_FUNCTIONS, "moments") and belief.family:
                families.setdefault(belief.family, set()).add(need)
        return list(dict.fromkeys(found))

    each = [
        gather(
            (belief, need)
            for belief in (rivals if asked.question.compares_priors else beliefs)
            for need in (*belief.to_update(), *belief.to_answer(asked))
        )
        for asked in scenario.questions
    ]
    uses = Counter(need for needs in each for need in needs)
    uses.update(gather((belief, need) for belief in beliefs for need in belief.to_update()))
    if "slices" in uses and not any(belief.is_numerical for belief in beliefs + rivals):
        uses.pop("strips", None)
    methods = [need for need in uses if need not in _TOOLS]
    model = scenario.model
    look_ups = ("NEGBINOM" if model.rule(g.batches) else model.look_up for g in scenario.groups)
    return Aids(
        [Family(name, [f for f in _FUNCTIONS if f in used]) for name, used in families.items()],
        list(dict.fromkeys(filter(None, look_ups))),
        any(belief.is_numerical for belief in beliefs + rivals),
        [tool for tool in _TOOLS if tool in uses] + [each for each in methods if uses[each] > 1],
        [[need for need in needs if need in methods and uses[need] == 1] for needs in each],
    )


@dataclass(frozen=True)
class _Belief:
    """One group under one prior, as far as is known without updating it."""

    scenario: Scenario
    prior: Prior
    group: Group

    @property
    def size(self) -> int:
        return self.scenario.model.candidates.size

    @property
    def is_curve(self) -> bool:
        return not self.size and self.prior.point is None

    @property
    def is_closed(self) -> bool:
        return self.is_curve and bool(self.prior.closed_form)

    @property
    def is_numerical(self) -> bool:
        return self.is_curve and not self.is_closed

    @property
    def family(self) -> str:
        """That of the posterior or, where it has none, of the prior."""
        if self.is_curve and self.prior.closed_form:
            return self.prior.closed_form.family
        curve = self.prior.curve if isinstance(self.prior, FamilyPrior) else None
        return type(curve).__module__.rpartition(".")[2] if curve else ""

    @cached_property
    def has_many_factors(self) -> bool:
        model, group = self.scenario.model, self.group
        if group.size > _MANY_FACTORS:
            return True
        if not group.observed or group.is_empty or model.lacks(Ability.STATISTIC, group):
            return False
        statistic = model.statistic(group.batches)
        return statistic.whole and statistic.seen > _MANY_FACTORS

    @cached_property
    def has_pole(self) -> bool:
        """Whether the posterior may rise without limit, as the prior does."""
        curve = self.prior.closed_form.prior if self.prior.closed_form else None
        return bool(curve and _rises_without_limit(curve))

    def to_update(self) -> Iterator[str]:
        model, prior = self.scenario.model, self.prior
        if isinstance(prior, FamilyPrior) and prior.working and self.scenario.scaffold == "none":
            story = prior.working.story
            yield from {"searched": ["area", "fitted"], "scores": ["inverse"]}.get(story, [])
        if self.is_closed:
            return
        yield "height"
        if model.look_up_for_likelihood:
            yield "look_up"
        if self.is_curve or self.size > MOST_ROWS:
            yield "strips" if self.is_curve else "rows"
        if self.has_many_factors:
            yield "logarithms"

    def to_answer(self, asked: Asked) -> Iterator[str]:
        kind, posed = asked.question.name, asked.question.posed(self.scenario.model)
        about = getattr(getattr(posed, "about", None), "kind", "unknown")
        if kind in ("predict", "surprise", "forecast"):
            about = "next"
        if kind == "decide":
            kind = _decision(posed)
        is_highest = kind == "interval" and not getattr(posed, "central", True)
        if about == "next" and not (self.is_closed and self.family in _SYMMETRIC):
            count = getattr(getattr(posed, "about", posed), "count", 1)
            yield from self._by_averaging(kind, count, is_highest=is_highest)
        elif self.is_closed:
            yield from self._from_the_family(kind, about)
            if is_highest and self._is_the_prior_with_a_pole(asked):
                yield from (*self._averaging(), "tallest")
            elif is_highest and self.family not in _SYMMETRIC:
                yield "shortest"
        elif is_highest and self.is_curve:
            yield "tallest"
        yield from self._particular(kind)

    def _by_averaging(self, kind: str, count: int, *, is_highest: bool) -> Iterator[str]:
        """What comes next, where that has no family of its own."""
        has_outcomes = bool(self.scenario.model.outcome_names)
        if kind in ("predict", "probability") and has_outcomes and count == 1:
            return
        if kind != "predict" or has_outcomes:
            yield "look_up"
        yield from self._averaging()
        if kind in ("interval", "quantile", "guess"):
            yield "tallest" if is_highest else "search"

    def _from_the_family(self, kind: str, about: str) -> Iterator[str]:
        if kind in ("probability", "surprise", "difference", "ratio", "best"):
            yield "area"
        if kind in ("interval", "quantile", "guess"):
            yield "inverse"
        if kind == "estimate" and about == "unknown" and self.scenario.scaffold == "steps":
            yield "moments"
        if kind == "expected" or (kind in ("estimate", "mean") and about == "function"):
            yield from self._averaging(with_far_tails=True)
        if kind in ("difference", "ratio", "best"):
            yield from self._averaging()

    def _particular(self, kind: str) -> Iterator[str]:
        is_long = self.is_curve or self.size > MOST_ROWS
        if kind in ("test", "separate"):
            yield "look_up"
        if kind == "test":
            yield "weighing"
        if kind in ("likelihood", "compare") and self.has_many_factors:
            yield "look_up"
        if kind in ("test", "compare") and self.prior.distribution:
            if self.is_closed:
                yield from ("height", "evidence_from_heights")
            elif self.is_curve:
                yield from ("area", "evidence_from_strips")
        if kind in ("difference", "ratio", "forecast") and is_long and self.scenario.groups[1:]:
            yield "pair"
        if kind == "best":
            yield from ["contest"] * is_long + ["ties"] * bool(self.size)
        if kind == "forecast":
            yield from ["area"] * self.is_closed + ["endings"]
        if kind in ("separate", "bootstrap"):
            yield kind

    def _averaging(self, *, with_far_tails: bool = False) -> Sequence[str]:
        """Strips of equal width cannot follow a pole or a heavy tail."""
        if not self.is_closed:
            return ()
        if with_far_tails or self.has_pole or self.family in _HEAVY_TAILED:
            return ("inverse", "slices")
        return ("height", "strips")

    def _is_the_prior_with_a_pole(self, asked: Asked) -> bool:
        """Only then can the highest region be in two pieces."""
        return self.has_pole and (asked.after == 0 or self.group.is_empty)


def _decision(posed: object) -> str:
    """A guess at the mean or at a quantile, or a choice between formulas or numbers."""
    if actions := getattr(posed, "actions", None):
        return "expected" if any(action.tex for action in actions) else "choice"
    return "guess" if getattr(posed, "under", None) else "mean"


def _rises_without_limit(curve: Density) -> bool:
    ends = np.array([end for end in curve.support.floats if np.isfinite(end)])
    return bool(np.isposinf(curve.log_heights(ends)).any())

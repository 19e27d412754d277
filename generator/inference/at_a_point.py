"""A prior that is certain of one value, and the belief over a range that stays there."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

import numpy as np

from ..distributions.base import Distribution
from ..distributions.pmf import Pmf
from ..distributions.point import Point
from ..distributions.spread import Moments
from ..maths.amounts import Masses
from ..maths.candidates import Axis, Candidates
from ..maths.columns import Column
from ..maths.factors import Factor
from ..maths.facts import facts
from ..maths.printing import Printed
from ..maths.real import Real
from ..maths.snippet import Snippet
from ..models.shared.base import Batches, Model
from ..models.shared.batches import observations
from ..models.shared.candidates import find
from ..models.shared.prediction import Prediction
from ..models.shared.resamples import Resamples
from ..reading import numbers, values
from ..reading.nodes import Node
from .belief import Averaged, ImpossibleDataError, Record
from .over_a_range import OverARange
from .priors import FirstStep, Prior, Weights


@facts
class CertainPrior:
    value: Printed


@facts
class BlankRow:
    """The table that a worksheet leaves to be filled in."""


@dataclass(frozen=True, kw_only=True)
class At(Prior):
    first_step: ClassVar[FirstStep] = "point"
    value: Fraction

    def factors(self) -> list[Factor]:
        every = self.model.candidates.values.values
        return [Factor(Column(Fraction(value == self.value) for value in every))]

    @property
    def point(self) -> Fraction | None:
        return None if self.model.candidates.size else self.value

    def _density(self) -> Distribution:
        return Point(self.value, self.model.candidates.range)

    def stated(self, most: int | None) -> CertainPrior:
        return CertainPrior(self.model.printer.given(self.value))

    def snippet(self) -> Snippet:
        return Snippet("point_prior", value=self.value)


def read_at(node: Node, model: Model) -> Prior:
    given, candidates = values.fields(node, ["at"], "{at: 0.5}")["at"], model.candidates
    if not candidates.unknown or (candidates.named and _is_name(given, model)):
        chosen = find(given, model)
        weights = tuple(Fraction(index == chosen) for index in range(candidates.size))
        return Weights(model=model, place=node.place, numbers=weights)
    term = model.unknown.term
    value = model.unknown.read(given, f"the {term}")
    if candidates.size and value not in candidates.with_value:
        nearest = min(candidates.values.values, key=lambda other: abs(other - value))
        raise given.place.error(
            f"no {model.words.hypothesis.one} has the {term} {numbers.shown(value)}, and the "
            f"nearest is {model.printer.given(nearest)}. Give that, or add this one to "
            f"{model.values_key}."
        )
    if value not in candidates.range:
        raise given.place.error(
            f"{numbers.shown(value)} is outside the ends of {model.values_key}."
        )
    return At(model=model, place=node.place, value=value)


def _is_name(node: Node, model: Model) -> bool:
    return values.fold(values.line(node, "at")) in map(values.fold, model.candidates.names)


@dataclass(frozen=True, eq=False)
class AtAPoint(OverARange):
    point: Point

    @property
    def before(self) -> Point:
        return self.point

    @property
    def after(self) -> Point:
        return self.point

    @cached_property
    def _there(self) -> Model:
        """The model with that value as its only candidate."""
        value, unknown = self.point.value, self.model.unknown
        only = Candidates((numbers.shown(value),), unknown, Axis([value]), named_by_value=True)
        return replace(self.model, candidates=only)

    @cached_property
    def evidence(self) -> Real:
        return self._there.likelihood(self.batches).amounts().at(0)

    def evidence_without(self, value: Fraction) -> Real | None:
        return None if value == self.point.value else self.evidence

    def predict(self, count: int) -> Prediction:
        certain = Pmf(self._there.candidates, Masses(np.zeros(1), (Fraction(1),)))
        return self._there.predict(certain, observations(self.batches), count)

    def posterior_for(self, batches: Batches) -> Point:
        return self.point

    def averaged(self, resamples: Resamples) -> Averaged:
        return Averaged(Moments.of(self.point), lambda: self.point.chart(self.model.printer))

    def table(self) -> list[Record]:
        return [{self.model.unknown.term: float(self.point.value), "prior": 1.0, "posterior": 1.0}]


def stay(model: Model, value: Fraction, batches: Batches) -> AtAPoint:
    belief = AtAPoint(model, batches, Point(value, model.candidates.range))
    if not belief.evidence:
        raise ImpossibleDataError(blame_prior=True)
    return belief

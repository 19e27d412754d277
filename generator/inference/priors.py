"""Belief before the data: as weights on a set of candidates, or as a curve."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal

import numpy as np

from ..distributions.base import Distribution
from ..distributions.density import Density
from ..distributions.pmf import Pmf
from ..maths import terms
from ..maths.amounts import Amounts, Floats, safe_log
from ..maths.bounds import Bounds
from ..maths.candidates import Listing
from ..maths.columns import Column
from ..maths.factors import Factor
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, PrintedBounds
from ..maths.product import Product
from ..maths.real import ONE, Real
from ..maths.snippet import MOST_NUMBERS, Snippet
from ..models.shared.base import Model
from ..reading.problems import Place

if TYPE_CHECKING:
    from ..maths.kernel import Kernel
    from ..models.shared.conjugate import Conjugate

FirstStep = Literal["single", "even", "range", "point", "as_given", "scaled", "shaped"]


@facts
class EvenPrior:
    story: Literal["flat", "certain", "even"]
    weight: Printed | None = None


@facts
class TriangularPrior:
    ends: list[Printed]
    factor: Printed  # which gives it an area of 1


@facts
class RangePrior:
    ends: list[Printed]
    cut: PrintedBounds | None  # what is left, where the range of values takes some off


@facts
class ListedPrior:
    weights: Listing
    are_probabilities: bool


@dataclass(frozen=True, kw_only=True)
class Prior(ABC):
    first_step: ClassVar[FirstStep] = "scaled"  # how a recipe gets from it to probabilities
    model: Model
    place: Place
    name: str = ""

    @abstractmethod
    def factors(self) -> list[Factor]: ...

    @abstractmethod
    def stated(self, most: int | None) -> Explanation: ...

    @property
    def closed_form(self) -> "Conjugate | None":
        """Its exact update over the whole range."""
        return None

    @property
    def kernel(self) -> "Kernel":
        """Its density over a range: of area 1, unless it is flat and the range is endless."""
        raise NotImplementedError

    @property
    def point(self) -> Fraction | None:
        """The one value that it allows, where the values are a whole range."""
        return None

    @property
    def is_even(self) -> bool:
        """Among the candidates that it allows."""
        return self.first_step in ("even", "range", "point")

    def weight_term(self, weight: Real) -> terms.Term:
        return terms.given(weight)

    def describe(self, most: int | None) -> Explanation:
        return EvenPrior("certain") if self.model.candidates.size == 1 else self.stated(most)

    @cached_property
    def formula(self) -> Product:
        return Product(self.model.candidates.size, self.factors())

    @cached_property
    def weights(self) -> Amounts:
        """As stated, before they are scaled to add up to 1."""
        if not (weights := self.formula.amounts()).possible.any():
            raise self.place.error(
                f"this prior gives every {self.model.words.hypothesis.one} a weight of 0."
            )
        return weights

    @cached_property
    def pmf(self) -> Pmf:
        return Pmf(self.model.candidates, self.weights.normalised(), self.formula)

    @cached_property
    def distribution(self) -> Distribution | None:
        """None if its area is infinite."""
        return self.pmf if self.model.candidates.size else self._density()

    def _density(self) -> Distribution | None:
        if self.closed_form:
            return self.closed_form.prior
        from ..distributions.curve import Curve

        return Curve(self.kernel)

    def _conjugate(self, density: Density | None) -> "Conjugate | None":
        """A range that the author has cut leaves no closed form."""
        return None if self.model.candidates.ends else self.model.closed_form(density)

    def of(self, index: int) -> Real:
        if self.is_even and self.weights.possible[index]:
            return ONE / int(self.weights.possible.sum())
        return self.pmf.masses.at(index)

    def term(self, index: int) -> terms.Term:
        prior = self.of(index)
        simple = prior.exact is not None and prior.exact.denominator <= max(1000, len(self.weights))
        return terms.given(prior) if simple else terms.chance(prior)

    @abstractmethod
    def snippet(self) -> Snippet | None:
        """Its heights in Python or R, if a few lines can give them."""


@dataclass(frozen=True, kw_only=True)
class Uniform(Prior):
    first_step: ClassVar[FirstStep] = "even"

    def factors(self) -> list[Factor]:
        return []

    @cached_property
    def closed_form(self) -> "Conjugate | None":
        return self._conjugate(None)

    @property
    def kernel(self) -> "Kernel":
        return _level(self.model.candidates.range)

    def _density(self) -> Distribution | None:
        return super()._density() if self.model.candidates.range.is_finite else None

    def stated(self, most: int | None) -> EvenPrior:
        return EvenPrior("even" if self.model.candidates.size else "flat")

    def snippet(self) -> Snippet:
        return Snippet("even_prior", size=self.model.candidates.size)


@dataclass(frozen=True, kw_only=True)
class Triangular(Prior):
    @property
    def ends(self) -> tuple[Fraction, Fraction]:
        limits, values = self.model.candidates.range, self.model.candidates.values.sorted
        return (
            (limits.low.value, limits.high.value)
            if limits.low and limits.high
            else (values[0], values[-1])
        )

    def factors(self) -> list[Factor]:
        low, high = self.ends
        return [Factor(Column(min(v - low, high - v) for v in self.model.candidates.values.values))]

    @property
    def kernel(self) -> "Kernel":
        from ..maths.kernel import Kernel

        low, high = map(float, self.ends)

        def logs(x: Floats) -> Floats:
            return safe_log(np.minimum(x - low, high - x).clip(0))

        allowed = self.model.candidates.range
        return Kernel(logs, allowed, ONE / self._area, corners=((low + high) / 2,))

    @property
    def _area(self) -> Fraction:
        return (self.ends[1] - self.ends[0]) ** 2 / 4

    def stated(self, most: int | None) -> TriangularPrior:
        given = self.model.printer.given
        return TriangularPrior(list(map(given, self.ends)), given(1 / self._area))

    def snippet(self) -> Snippet:
        return Snippet("triangular_prior", low=self.ends[0], high=self.ends[1])


@dataclass(frozen=True, kw_only=True)
class Between(Prior):
    first_step: ClassVar[FirstStep] = "range"
    ends: tuple[Fraction, Fraction]

    def factors(self) -> list[Factor]:
        inside = self.model.candidates.values.within(Bounds.between(*self.ends))
        weights = Fraction(0), Fraction(1)
        return [Factor(Column(weights[within] for within in inside.tolist()))]

    @property
    def allowed(self) -> Bounds:
        return Bounds.between(*self.ends) & self.model.candidates.range

    @cached_property
    def closed_form(self) -> "Conjugate | None":
        candidates = self.model.candidates
        is_flat = not candidates.size and self.allowed.floats == candidates.range.floats
        return self._conjugate(None) if is_flat else None

    @property
    def kernel(self) -> "Kernel":
        return _level(self.allowed)

    def stated(self, most: int | None) -> RangePrior:
        printer, is_cut = self.model.printer, self.allowed.floats != tuple(map(float, self.ends))
        cut = printer.bounds(self.allowed) if is_cut else None
        return RangePrior(list(map(printer.given, self.ends)), cut)

    def snippet(self) -> Snippet:
        return Snippet("range_prior", low=self.ends[0], high=self.ends[1])


@dataclass(frozen=True, kw_only=True)
class Weights(Prior):
    numbers: tuple[Fraction, ...]

    def factors(self) -> list[Factor]:
        return [Factor(Column(self.numbers))]

    @property
    def closed_form(self) -> "Conjugate | None":
        return self.model.closed_form(None) if len(set(self.numbers)) == 1 else None

    def stated(self, most: int | None) -> Explanation:
        printer = self.model.printer
        if len(set(self.numbers)) == 1:
            return EvenPrior("even", printer.given(self.numbers[0]))
        listing = self.model.candidates.listing(printer, self.numbers, most)
        return ListedPrior(listing, sum(self.numbers) == 1)

    def snippet(self) -> Snippet | None:
        if len(set(self.numbers)) == 1:
            return Snippet("even_prior", size=self.model.candidates.size)
        is_short = len(self.numbers) <= MOST_NUMBERS
        return Snippet("listed_prior", weights=self.numbers) if is_short else None


def _level(within: Bounds) -> "Kernel":
    from ..maths.kernel import Kernel

    low, high = within.low, within.high
    return Kernel(np.zeros_like, within, ONE / (high.value - low.value) if low and high else ONE)

"""The best of several curves and points on one range, by quadrature."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..maths import terms
from ..maths.amounts import Floats
from ..maths.facts import facts
from ..maths.printing import Printed, Printer
from ..maths.real import FLOAT_DIGITS, ONE, ZERO, Real
from ..reading.problems import UnanswerableError
from .areas import Form, forms
from .contest import Contest
from .density import Density
from .density_pair import NOT_ZERO, printed_integral, slice_medians
from .point import Point
from .quadrature_pair import far_cuts, nodes_between

_MOST_ERROR = 1e-5
_DEPTHS = np.concatenate([[0], np.geomspace(1e-10, 1e12, 80)])  # into an end, in logarithms


@facts
class Slice:
    value: Printed
    behind: list[Printed]  # for each of the others
    product: Printed


@facts
class SlicedContest:
    slices: list[Slice]
    middle: terms.Line
    average: terms.Line
    answer: Printed
    forms: list[Form]  # its own, then the others'


@facts
class CertainContest:
    value: Printed
    sharing: int
    line: terms.Line


@dataclass(frozen=True)
class DensityContest(Contest):
    entrants: list[Density]
    lowest: bool

    @cached_property
    def _mark(self) -> Fraction | None:
        """The best of the points, which a curve must pass."""
        points = [each.value for each in self.entrants if isinstance(each, Point)]
        return (min if self.lowest else max)(points, default=None)

    @cached_property
    def _curves(self) -> list[Density]:
        return [each for each in self.entrants if not isinstance(each, Point)]

    @property
    def _sharing(self) -> int:
        return sum(isinstance(each, Point) and each.value == self._mark for each in self.entrants)

    def _behind(self, other: Density, value: Fraction) -> Real:
        if isinstance(other, Point):
            return Real.of(int(other.value > value if self.lowest else other.value < value))
        return other.above(value) if self.lowest else other.below(value)

    def _shares(self) -> list[Real]:
        at_mark = ZERO
        if (mark := self._mark) is not None:
            at_mark = _product([self._behind(curve, mark) for curve in self._curves])
        areas = self._areas() if self._curves else np.zeros(0)
        if areas.size and not abs(areas.sum() + float(at_mark) - 1) < _MOST_ERROR:
            raise UnanswerableError(
                "the posteriors are too narrow, for the size of their values, to be told apart. "
                "Subtract a round number from all the data"
            )
        won, shares = iter(areas.tolist()), []
        for each in self.entrants:
            if isinstance(each, Point):
                shares.append(at_mark / self._sharing if each.value == mark else ZERO)
            else:
                area = replace(Real.of(min(1.0, next(won))), digits=self._digits)
                shares.append(area or (NOT_ZERO if self._can_win(each) else ZERO))
        return shares

    @cached_property
    def _digits(self) -> int:
        """Fewer, where few floats lie within the width of a curve."""
        steps = min(float(c.width) / math.ulp(float(c.centre) or 1e-300) for c in self._curves)
        return max(3, int(min(FLOAT_DIGITS, math.log10(steps + 1) + 1)))

    def _can_win(self, curve: Density) -> bool:
        """Whether its best value is better than every other's worst."""
        sign, best = (-1, 0) if self.lowest else (1, 1)
        reach = sign * float(curve.quantile(best))
        others = (each for each in self.entrants if each is not curve)
        return all(reach > sign * float(other.quantile(1 - best)) for other in others)

    def _areas(self) -> Floats:
        """For each curve, the integral of its height times the chance that all are behind."""
        curves, mark = self._curves, self._mark
        edges = np.unique(np.concatenate(list(map(far_cuts, curves))))
        ends = [True, True]  # whether what lies past the first and the last edge can win
        if mark is not None:
            at = float(mark)
            passes = (edges <= at) if self.lowest else (edges >= at)
            ends = [bool(passes[0]), bool(passes[-1])]
            edges = np.union1d(edges[passes], [at] if edges[0] < at < edges[-1] else [])
        won = np.zeros(len(curves))
        if len(edges) < 2:
            return won
        points, spans = nodes_between(edges[:-1], edges[1:])
        flat = points.ravel()
        behind = np.array([(c.areas_above if self.lowest else c.areas_below)(flat) for c in curves])
        weights = np.array([_weights(curve, edges, points, spans) for curve in curves])
        won += _integral(weights, behind)
        for side in (0, 1):
            if ends[side]:
                won += self._in_an_end(float(edges[-side]), side)
        return won

    def _in_an_end(self, edge: float, side: int) -> Floats:
        """A spike may hold much of its area nearer an end than floats go. There it is a power."""
        curves, x = self._curves, np.array([edge])
        distance = abs(edge - curves[0].support.floats[side])
        areas = np.array([(c.areas_above if side else c.areas_below)(x) for c in curves])
        if math.isinf(distance) or areas.max() < 1e-12:
            return np.zeros(len(curves))
        heights = np.array([curve.heights(x) for curve in curves])
        powers = np.divide(distance * heights, areas, out=np.ones_like(areas), where=areas > 0)
        depths, spans = (part.ravel() for part in nodes_between(_DEPTHS[:-1], _DEPTHS[1:]))
        further = areas * np.exp(-powers * depths)
        return _integral(further * powers * spans, further if side == self.lowest else 1 - further)

    def printed(self, printer: Printer, chance: Real) -> Printed:
        return printed_integral(printer, chance)

    def explain(
        self, printer: Printer, entrant: int, chance: Real
    ) -> SlicedContest | CertainContest:
        own = self.entrants[entrant]
        if isinstance(own, Point):
            term = terms.times(*(terms.chance(self._behind(c, own.value)) for c in self._curves))
            if self._sharing > 1:
                term = terms.over(term, terms.given(self._sharing))
            line = terms.chance_line(printer, term, chance)
            return CertainContest(printer.given(own.value), self._sharing, line)
        others = self.entrants[:entrant] + self.entrants[entrant + 1 :]
        values = slice_medians(own, printer)
        behind = [[self._behind(other, value) for other in others] for value in values]
        products, middle = list(map(_product, behind)), len(values) // 2
        average = terms.over(terms.plus(*map(terms.chance, products)), terms.given(len(values)))
        return SlicedContest(
            [
                Slice(
                    printer.given(value), list(map(printer.chance, each)), printer.chance(product)
                )
                for value, each, product in zip(values, behind, products, strict=True)
            ],
            terms.chance_line(
                printer, terms.times(*map(terms.chance, behind[middle])), products[middle]
            ),
            terms.chance_line(printer, average, sum(products, ZERO) / len(values)),
            self.printed(printer, chance),
            forms(printer, [own, *others]),
        )


def _product(numbers: list[Real]) -> Real:
    return numbers[0] * _product(numbers[1:]) if numbers else ONE


def _weights(curve: Density, edges: Floats, points: Floats, spans: Floats) -> Floats:
    """The area that each point stands for, scaled so that each piece has its true area."""
    heights = np.nan_to_num(curve.heights(points.ravel()), posinf=0).reshape(points.shape)
    below, above = curve.areas_below(edges), curve.areas_above(edges)
    areas = np.where(below[1:] < 0.5, np.diff(below), -np.diff(above)).clip(0)[:, None]
    rough = heights * spans
    totals = rough.sum(axis=1, keepdims=True)
    shares = np.divide(rough, totals, out=np.full_like(rough, 1 / rough.shape[1]), where=totals > 0)
    return np.ravel(shares * areas)


def _integral(weights: Floats, behind: Floats) -> Floats:
    """Both have a row for each curve."""
    behind = behind.clip(0, 1)
    return np.array([own @ np.delete(behind, at, 0).prod(axis=0) for at, own in enumerate(weights)])

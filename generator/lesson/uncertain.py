"""An update that is averaged over the counts that the data may have had."""

from collections.abc import Callable
from functools import cached_property

from ..charts.chart import Chart
from ..distributions.base import overlay
from ..distributions.spread import Moments, Spread, spread
from ..inference.mixture import Mixture
from ..maths import terms
from ..maths.candidates import Candidate
from ..maths.facts import facts
from ..maths.printing import Printed
from ..maths.real import ZERO
from .on_a_set import SetPart
from .recipe import Recipe, recipe
from .statement import MOST_ROWS


@facts
class Average:
    count: int  # the one that is worked through
    possibilities: list[tuple[int, Printed, Printed, Printed]]
    leader: Candidate
    line: terms.Line | None
    top: Printed
    variance: terms.Line
    spread: Spread
    sds: list[Printed]  # the least and the greatest for an exact count, if no one count is typical
    chart: Callable[[], Chart]


class UncertainPart(SetPart):
    @property
    def _mixture(self) -> Mixture:
        assert isinstance(self._case.belief, Mixture)
        return self._case.belief

    @cached_property
    def recipe(self) -> Recipe:
        return recipe(self._mixture.central_update)

    @cached_property
    def average(self) -> Average:
        mixture, printer = self._mixture, self._case.printer
        leader, after, central = mixture.leaders[0], mixture.after, mixture.central_update.after
        each = [
            (one, *moments)
            for one, moments in zip(mixture.possibilities, mixture.moments, strict=True)
        ]
        shares = [
            terms.times(terms.given(one.weight), terms.chance(update.of(leader)))
            for one, update in zip(mixture.possibilities, mixture.updates, strict=False)
        ]
        within = sum((variance * one.weight for one, _, variance in each), ZERO)
        between = sum((abs(mean - after.mean) ** 2 * one.weight for one, mean, _ in each), ZERO)
        both = terms.plus(terms.worked(within), terms.worked(between))
        weight, variances = mixture.central.weight, [variance for _, _, variance in each]
        contested = any(
            one.weight >= weight or (one.weight * 2 > weight and variance > after.variance)
            for one, _, variance in each
            if one.count != mixture.central.count
        )
        return Average(
            count=mixture.central.count,
            possibilities=[
                (
                    one.count,
                    printer.given(one.weight),
                    printer.mean(mean, variance),
                    printer.number(variance),
                )
                for one, mean, variance in each
                if len(each) <= MOST_ROWS
            ],
            leader=self._case.model.candidate(leader),
            line=terms.chance_line(printer, terms.plus(*shares), mixture.of(leader))
            if shares
            else None,
            top=mixture.printed(leader),
            variance=terms.number_line(printer, both, after.variance),
            spread=spread(printer, Moments.of(after), Moments.of(central)),
            sds=[printer.number(end(variances).sqrt()) for end in (min, max) if contested],
            chart=lambda: overlay(after, central),
        )

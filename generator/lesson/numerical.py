"""An update whose posterior is integrated numerically."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..charts import plots
from ..charts.chart import Chart, Panel
from ..charts.plots import Window
from ..distributions.base import NoAreaError, overlay, update_window
from ..distributions.spread import Moments, Spread, spread
from ..inference.belief import ImpossibleDataError, Snapshot
from ..inference.numerical import Numerical, integrate
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, PrintedBounds
from . import strips
from .update import BATCHES_WORKED, Part


@facts
class CurveRecipe:
    stated: Explanation
    proper: bool  # whether the prior has an area
    up_to_a_factor: bool  # whether the likelihood is known only so
    level: Printed | None  # the height of a flat prior
    allowed: PrintedBounds  # by the prior
    possible: PrintedBounds  # and by the data too
    likelihood: Explanation | None  # None with no data
    area: Printed


@facts
class CurveOverview:
    prior_sd: Printed | None
    zoomed: bool
    chart: Callable[[], Chart]


@facts
class CurveIgnored:
    spread: Spread
    chart: Callable[[], Chart]


class NumericalPart(Part):
    @property
    def _belief(self) -> Numerical:
        assert isinstance(self._case.belief, Numerical)
        return self._case.belief

    @cached_property
    def summary(self) -> Snapshot:
        return self._belief.snapshot()

    @cached_property
    def strips(self) -> strips.StripSum:
        return strips.worked(self._belief)

    @cached_property
    def recipe(self) -> CurveRecipe:
        case, before, after = self._case, self._belief.before, self._belief.after
        allowed, level = case.prior.kernel.support & case.model.candidates.range, None
        if before and before.shape == "flat" and allowed.low and allowed.high:
            level = case.printer.given(1 / (allowed.high.value - allowed.low.value))
        has_data = not case.group.is_empty
        return CurveRecipe(
            stated=case.prior.describe(None),
            proper=bool(before),
            up_to_a_factor=not case.model.has_evidence,
            level=level,
            allowed=case.printer.bounds(allowed),
            possible=case.printer.bounds(after.support),
            likelihood=case.model.describe_kernel(case.group.batches) if has_data else None,
            area=case.printer.number(after.area),
        )

    @cached_property
    def overview(self) -> CurveOverview:
        before, printer = self._belief.before, self._case.printer
        prior_sd = before.printed_sd(printer) if before else None
        view = update_window(self._belief.after, self._case.best_fit)
        return CurveOverview(prior_sd, view.zoomed, lambda: self._chart(view))

    def _chart(self, view: Window) -> Chart:
        belief = self._belief
        grid = belief.after.grid(view)
        fits, prior = (
            each.logs_anywhere(grid) for each in (belief.likelihood, belief.prior.kernel)
        )
        heights = np.exp(prior + belief.prior.kernel.unit.log)
        stages = [
            ("{prior_density}", plots.series(grid, heights, "prior")),
            ("{scaled_likelihood}", plots.series(grid, np.exp(fits - fits.max()), "likelihood")),
            ("{posterior_density}", belief.after.marks(view, "posterior")),
        ]
        panels = tuple(Panel(tuple(marks), view.span, title) for title, marks in stages)
        return Chart(panels, "{unknown}", height=62)

    @cached_property
    def in_turn(self) -> list[Snapshot | None]:
        return [self._after(done + 1) for done in range(min(self.batches, BATCHES_WORKED))]

    def _after(self, batches: int) -> Snapshot | None:
        try:
            return self._case.had_it_seen(self._case.group.batches[:batches]).snapshot()
        except NoAreaError:
            return None

    @cached_property
    def ignored(self) -> CurveIgnored | None:
        """None if the plainer model could not have given these data."""
        case, full = self._case, self._belief.after
        assert case.model.plainer
        try:
            plain = integrate(case.model.plainer, case.prior, case.group.batches).after
        except ImpossibleDataError:
            return None
        compared = spread(case.printer, Moments.of(full), Moments.of(plain))
        return CurveIgnored(compared, lambda: overlay(full, plain))

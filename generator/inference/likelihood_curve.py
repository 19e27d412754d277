"""The probability of the data at every value of the unknown."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from ..charts import plots
from ..charts.chart import Mark, Panel
from ..maths.amounts import Amounts
from ..models.shared.base import Ability, Model
from .case import Case


def likelihood_curve(
    case: Case, fits: Callable[[Model], Amounts], include: Fraction, *more: Mark
) -> Panel:
    """With extra points where a narrow peak would be missed."""
    axis, has_peak = case.axis(include), not case.model.lacks(Ability.STATISTIC, case.group)
    grid = np.linspace(axis.low, axis.high, 101)
    peaks: list[Fraction] = []
    if has_peak and not case.group.is_empty and (peak := case.sampling.best_fit) is not None:
        reach, peaks = (
            case.sampling.reach,
            [peak] if case.model.unknown.range.high is None and axis.low < peak < axis.high else [],
        )
        near = np.linspace(float(peak) - reach, float(peak) + reach, 81)
        grid = np.union1d(grid, near.clip(axis.low, axis.high))
    width = axis.high - axis.low
    points = ((grid / width).round(12) * width).clip(axis.low, axis.high)
    if case.model.unknown.whole:
        points = points.round()
    values = sorted({include, *peaks, *map(Fraction, points.tolist())})
    amounts = fits(case.model.at(values))
    heights, title = amounts.floats, "{likelihood}"
    if not (1e-4 <= heights.max() < 1e6 and case.model.has_evidence):
        heights, title = (
            np.exp(amounts.logs - np.nan_to_num(amounts.logs.max(), neginf=0)),
            "{relative_likelihood}",
        )
    marks = plots.series(np.array(values, dtype=np.float64), heights, "likelihood")
    return Panel((*marks, *more), axis.span, title)

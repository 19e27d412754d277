"""A fine grid on which plain sums give a numerical curve's mean and sd, to the digits shown."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from ..charts.plots import round_step
from ..distributions.curve import Curve
from ..maths.amounts import Floats
from ..maths.snippet import Snippet

_CELLS = (2_000, 20_000, 200_000)
_REACH = 30  # of the even steps behind a grid that is stretched
_FAINT = 1e-13
_MOST_DIGITS = 6


def grid_for(curve: Curve, digits: int) -> Snippet | None:
    """The plainest that is seen to work."""
    wanted = [float(each) for each in (curve.centre, curve.sd) if each is not None]
    tolerance = float(curve.width) * 10.0 ** -(min(digits, _MOST_DIGITS) + 1)
    for cells in _CELLS:
        for grid, edges in _grids(curve, cells):
            with np.errstate(all="ignore"):
                found = _summary(curve, edges)
            if np.allclose(found[: len(wanted)], wanted, rtol=0, atol=tolerance):
                return grid
    return None


def _summary(curve: Curve, edges: Floats) -> list[float]:
    points = (edges[1:] + edges[:-1]) / 2
    logs = curve.kernel.quiet_logs(points) + np.log(np.abs(np.diff(edges)))
    masses = np.exp(logs - logs.max())
    masses /= masses.sum()
    if curve.mean is None:
        return [float(np.interp(0.5, masses.cumsum(), edges[1:]))]
    mean = float((masses * points).sum())
    return [mean, float(np.sqrt((masses * (points - mean) ** 2).sum()))]


def _grids(curve: Curve, cells: int) -> Iterator[tuple[Snippet, Floats]]:
    least, most = (end.value if end else None for end in (curve.support.low, curve.support.high))
    spans = [] if least is None or most is None else [(least, most)]
    for low, high in dict.fromkeys(spans + _bulk(curve, least, most)):
        grid = Snippet("even_grid", low=low, high=high, cells=cells)
        yield grid, np.linspace(float(low), float(high), cells + 1)
    steps = np.linspace(-_REACH, _REACH, cells + 1)
    for low, high in spans:
        grid = Snippet("crowded_grid", low=low, span=high - low, reach=_REACH, cells=cells)
        yield grid, float(low) + float(high - low) / (1 + np.exp(-steps))
    scale = round_step(float(curve.width))
    if (least is None) != (most is None):
        end, scale = (most or 0, -scale) if least is None else (least, scale)
        grid = Snippet("one_sided_grid", end=end, scale=scale, reach=_REACH, cells=cells)
        yield grid, float(end) + float(scale) * np.exp(steps)


def _bulk(
    curve: Curve, least: Fraction | None, most: Fraction | None
) -> list[tuple[Fraction, Fraction]]:
    """Round ends, beyond which there is next to nothing. A curve with no sd has none."""
    if curve.sd is None:
        return []
    points, weights = curve.nodes
    scores = (points - float(curve.centre)) / float(curve.sd)
    seen = points[weights * (1 + scores**2) > _FAINT]
    step = round_step(max(float(np.ptp(seen)), float(curve.sd)) / 5)
    low, high = math.floor(seen.min() / step) * step, math.ceil(seen.max() / step) * step
    return [(low if least is None else max(low, least), high if most is None else min(high, most))]

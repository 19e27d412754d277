"""What would make a mean or an interval mislead, if it were told alone."""

from fractions import Fraction

from ...distributions.base import Distribution
from ...distributions.density import Density
from ...distributions.pmf import Pmf
from ...inference.case import Case
from ...inference.subject import Subject
from ...maths.bounds import Bounds
from ...maths.facts import facts
from ...maths.printing import Printed

# Within half a standard deviation of the mean, a bell holds 0.38 and a flat curve 0.29.
_HOLLOW_CURVE, _HOLLOW_SET = 0.25, 0.12
_PULL = 0.05  # of the outer tenth of the range on the mean, in standard deviations
_HEAVY_PULL = 0.1
_LEAST_GRID = 8  # fewer candidates are the author's whole story, and no cut of a range


@facts
class CutOff:
    end: Printed
    held: Printed  # by the tenth of the range that is next to it
    heavily: bool
    best_fit: Printed | None  # where that lies beyond the end


def near_a_hollow_mean(case: Case, subject: Subject, after: Distribution) -> Printed | None:
    """The probability within half a standard deviation of a mean that falls between peaks."""
    source = case.belief.after if subject.is_parameter else after
    if isinstance(source, Pmf):
        step = source.candidates.step
        limit = _HOLLOW_CURVE if step and _dips_at_its_mean(source) else _HOLLOW_SET
        if step and not source.width > step:
            return None
    elif subject.is_parameter and isinstance(source, Density):
        if source.shape not in ("valley", "peaks"):
            return None
        limit = _HOLLOW_CURVE
    else:
        return None
    if after.mean is None or not (sd := after.sd):
        return None
    near = Bounds.between((after.mean - sd / 2).fraction, (after.mean + sd / 2).fraction)
    held = after.chance(near).yes
    return case.printer.chance(held) if held < limit else None


def _dips_at_its_mean(grid: Pmf) -> bool:
    offsets, heights = grid.values.floats - float(grid.mean), grid.masses.floats
    peaks = (heights[side].max(initial=0) for side in (offsets < 0, offsets > 0))
    return bool(2 * heights[abs(offsets).argmin()] < min(peaks))


def cut_off(case: Case) -> CutOff | None:
    """An end that the author chose, where the posterior has not yet died away."""
    if not (ends := _chosen_range(case)):
        return None
    after, (low, high) = case.belief.after, ends
    tenth, natural = (high - low) / 10, case.model.unknown.range
    slack = max(tenth, case.model.candidates.step or 0)
    sides = [(high, high - tenth, natural.high), (low, low + tenth, natural.low)]
    best = case.best_fit
    for end, inner, limit in sides[::-1] if best is not None and best < low else sides:
        if limit and abs(limit.value - end) <= slack:
            continue
        held = after.chance(Bounds.between(*sorted((end, inner)))).yes
        if after.width and (pull := held * abs(after.centre - end) / after.width) > _PULL:
            beyond = case.fit_beyond(end, upper=end == high)
            heavily = bool(beyond) or pull > _HEAVY_PULL
            return CutOff(case.printer.given(end), case.printer.chance(held), heavily, beyond)
    return None


def _chosen_range(case: Case) -> tuple[Fraction, Fraction] | None:
    candidates = case.model.candidates
    if case.group.observed and case.group.is_empty:
        return None
    if candidates.step and candidates.size >= _LEAST_GRID:
        values = candidates.values
        return min(values[0], values[-1]), max(values[0], values[-1])
    if (ends := candidates.ends) and ends.low and ends.high and not candidates.size:
        return ends.low.value, ends.high.value
    return None

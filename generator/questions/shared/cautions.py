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
_LEAST_GRID = 8  # fewer candidates are the author's whole story, and no cut of a range


@facts
class CutOff:
    end: Printed
    held: Printed  # by the tenth of the range that is next to it


def near_a_hollow_mean(case: Case, subject: Subject, after: Distribution) -> Printed | None:
    """The probability within half a standard deviation of a mean that falls between peaks."""
    source = case.belief.after if subject.is_parameter else after
    if isinstance(source, Pmf):
        step, limit = source.candidates.step, _HOLLOW_SET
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


def cut_off(case: Case, subject: Subject) -> CutOff | None:
    """An end that the author chose, where the posterior has not yet died away."""
    if not subject.is_unknown or not (ends := _chosen_range(case)):
        return None
    after, (low, high) = case.belief.after, ends
    tenth, natural = (high - low) / 10, case.model.unknown.range
    slack = max(tenth, case.model.candidates.step or 0)
    for end, inner, limit in (high, high - tenth, natural.high), (low, low + tenth, natural.low):
        if limit and abs(limit.value - end) <= slack:
            continue
        held = after.chance(Bounds.between(*sorted((end, inner)))).yes
        if after.width and held * abs(after.centre - end) > after.width * _PULL:
            return CutOff(case.printer.given(end), case.printer.chance(held))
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

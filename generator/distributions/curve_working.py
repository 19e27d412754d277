"""The working for a curve of no family, whose areas were found numerically."""

from fractions import Fraction
from typing import Literal

from ..maths import terms
from ..maths.bounds import Bounds
from ..maths.facts import facts
from ..maths.printing import Printed, Printer
from ..maths.terms import Line
from . import areas
from .base import Region
from .density import Density

Story = Literal["central", "level", "flat", "end", "cliff", "pieces"]
_SUBTRACTED = 1e-3  # a smaller area is not worked as the difference of two others


@facts
class NumericalMoments:
    mean: Printed | None
    sd: Printed | None
    median: Printed
    mode: Printed | None
    peaks: bool


def moments(curve: Density, printer: Printer, median: Printed) -> NumericalMoments:
    mean, sd = curve.printed_mean(printer), curve.printed_sd(printer)
    mode = areas.printed_mode(curve, printer)
    return NumericalMoments(mean, sd, median, mode, curve.shape == "peaks")


@facts
class NumericalArea:
    story: areas.Side | Literal["direct"]
    line: Line


def chance(curve: Density, printer: Printer, bounds: Bounds) -> NumericalArea:
    story, line = areas.area_line(curve, printer, bounds)
    held = curve.chance(bounds).yes
    if story in ("right", "between") and not (line.holds and held > _SUBTRACTED):
        return NumericalArea("direct", terms.chance_line(printer, terms.chance(held), held))
    return NumericalArea(story, line)


@facts
class NumericalInterval:
    story: Story
    level: str
    tail: Printed
    check: Line | None
    slightly_off: bool
    from_lowest: bool  # whether it starts at the lowest value that is possible


def region(curve: Density, printer: Printer, region: Region) -> NumericalInterval:
    level, tail = printer.level(region.level), printer.given((1 - region.level) / 2)
    check = areas.checked(curve, printer, region)
    from_lowest = bool((low := curve.support.low) and region.runs[0][0].exact == low.value)
    return NumericalInterval(_story(curve, region), level, tail, *check, from_lowest)


def _story(curve: Density, region: Region) -> Story:
    if region.central:
        return "central"
    if len(region.runs) > 1:
        return "pieces"
    if curve.shape == "flat":
        return "flat"
    limits = [end.value for end in (curve.support.low, curve.support.high) if end]
    if any(end.exact in limits for end in region.runs[0]):
        return "end"
    left, right = (curve.log_height(Fraction(end.value)) for end in region.runs[0])
    return "level" if abs(left - right) < 1e-3 else "cliff"

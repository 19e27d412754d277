"""The working for a distribution over a range: its family's formulas, and areas."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from ..maths import terms
from ..maths.bounds import Bounds
from ..maths.facts import facts
from ..maths.printing import Printed, Printer
from ..maths.terms import Line
from .base import Region, Run, printed_runs

if TYPE_CHECKING:
    from .density import Density, Shape

Side = Literal["left", "right", "between", "point"]


@facts
class Form:
    """Each family has its own subclass, whose wording names it and its parameters."""

    parameters: list[Printed]


def forms(printer: Printer, curves: Sequence["Density"]) -> list[Form]:
    """None at all, unless every curve is of a family."""
    try:
        return [curve.form(printer) for curve in curves]
    except NotImplementedError:
        return []


@facts
class FormulaMoments:
    form: Form
    mean: Line | None
    sd: Line | None
    median: Printed
    mode: Printed | None


def moments(density: "Density", printer: Printer, median: Printed) -> FormulaMoments:
    mean_term, sd_term = density.moment_terms()
    mean, sd = density.printed_mean(printer), density.printed_sd(printer)
    return FormulaMoments(
        density.form(printer),
        terms.line(printer, mean_term, mean) if mean else None,
        terms.line(printer, sd_term, sd) if sd else None,
        median,
        printed_mode(density, printer),
    )


def printed_mode(density: "Density", printer: Printer) -> Printed | None:
    extra = printer.digits_to_resolve(density.centre, density.width)
    return None if density.mode is None else printer.value(density.mode, extra)


@facts
class Area:
    story: Side
    form: Form
    ends: list[float]
    line: Line


def chance(density: "Density", printer: Printer, bounds: Bounds) -> Area:
    story, line = area_line(density, printer, bounds)
    ends = [float(end.value) for end in (bounds.low, bounds.high) if end]
    return Area(story, density.form(printer), ends, line)


def area_line(density: "Density", printer: Printer, bounds: Bounds) -> tuple[Side, Line]:
    low, high, held = bounds.low, bounds.high, density.chance(bounds).yes
    term = terms.chance(density.below(high.value)) if high else terms.given(1)
    story: Side = "left"
    if low:
        story = "right" if not high else "point" if low == high else "between"
        left = density.below(low.value)
        # Past 0.999, no digits would survive the subtraction.
        term = terms.chance(held) if left > 0.999 else terms.minus(term, terms.chance(left))
    return story, terms.chance_line(printer, term, held)


@facts
class IntervalArea:
    story: "Literal['central'] | Shape"
    form: Form
    level: str
    tail: Printed
    cuts: list[float]  # the areas to the left of its ends, where it has equal tails
    runs: list[Run]
    check: Line | None
    slightly_off: bool


def region(density: "Density", printer: Printer, region: Region) -> IntervalArea:
    has_equal_tails = region.central or (density.symmetric and density.shape in ("peak", "flat"))
    return IntervalArea(
        "central" if region.central else density.shape,
        density.form(printer),
        printer.level(region.level),
        printer.given((1 - region.level) / 2),
        [float((1 + side * region.level) / 2) for side in (-1, 1) if has_equal_tails],
        printed_runs(density, printer, region),
        *checked(density, printer, region),
    )


def checked(density: "Density", printer: Printer, region: Region) -> tuple[Line | None, bool]:
    """The area within a single run, and whether rounding its ends has changed that."""
    run, *others = printed_runs(density, printer, region)
    check = None
    if not others and all(e.value.adjusted() > -300 and not e.bound for e in (run.low, run.high)):
        # From the ends as printed, since those are what a student will type.
        upper, lower = (density.below(Fraction(end.value)) for end in (run.high, run.low))
        difference = terms.minus(terms.chance(upper), terms.chance(lower))
        check = terms.chance_line(printer, difference, upper - lower)
    return check, bool(check and check.result.value != printer.given(region.level).value)

"""What stands in for a mean and a standard deviation, where those do not exist."""

from fractions import Fraction

from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, Printer
from .base import Distribution, Run, printed_runs

_LEVEL = Fraction(95, 100)


@facts
class Bulk:
    median: Printed
    run: Run
    working: Explanation


def printed_median(whole: Distribution, printer: Printer) -> Printed:
    extra = printer.digits_to_resolve(whole.centre, whole.width)
    return whole.printed(printer, whole.quantile(Fraction(1, 2)), extra, apart=False)


def bulk(whole: Distribution, printer: Printer) -> Bulk | None:
    """The median and a central interval. None if an end of that is infinite."""
    region = whole.central(_LEVEL)
    if not all(end.value.is_finite() for end in region.runs[0]):
        return None
    return Bulk(
        printed_median(whole, printer),
        printed_runs(whole, printer, region)[0],
        whole.explain_region(printer, region),
    )

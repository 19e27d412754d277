"""How one distribution's mean and width compare with those of a plainer one."""

from typing import Literal, NamedTuple

from ..maths import terms
from ..maths.facts import facts
from ..maths.printing import Printed, Printer
from ..maths.real import Real
from ..reading.problems import UnanswerableError
from .base import Distribution

Change = Literal["same", "wider", "narrower"]


class Moments(NamedTuple):
    mean: Real
    variance: Real

    @staticmethod
    def of(distribution: Distribution) -> "Moments":
        if distribution.mean is None or distribution.variance is None:
            raise UnanswerableError("the posterior's tails are too heavy for a standard deviation")
        return Moments(distribution.mean, distribution.variance)


@facts
class Spread:
    mean: Printed
    sd: Printed
    plain_mean: Printed
    plain_sd: Printed
    change: Change
    times_as_wide: terms.Line | None
    moved: bool  # whether the shift of the mean matters, and more than the change of width


def spread(printer: Printer, full: Moments, plain: Moments) -> Spread:
    sd, plain_sd = full.variance.sqrt(), plain.variance.sqrt()
    change: Change = "same"
    if abs(sd - plain_sd) > plain_sd * 1e-9:
        change = "wider" if sd > plain_sd else "narrower"
    line = None
    if plain_sd and change == "wider":
        quotient = terms.over(terms.worked(sd), terms.worked(plain_sd))
        line = terms.ratio_line(printer, quotient, sd / plain_sd)
    return Spread(
        printer.mean(full.mean, full.variance),
        printer.number(sd),
        printer.mean(plain.mean, plain.variance),
        printer.number(plain_sd),
        change,
        line,
        abs(full.mean - plain.mean) > max(sd / 2, abs(sd - plain_sd)),
    )

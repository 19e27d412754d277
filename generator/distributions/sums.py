"""The working for a distribution over a set, which is always a sum."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

import numpy as np

from ..maths import terms
from ..maths.amounts import Mask
from ..maths.bounds import Bound, Bounds
from ..maths.candidates import Candidate, Several
from ..maths.facts import facts
from ..maths.printing import Printed, Printer
from ..maths.real import Real
from ..maths.terms import Line, Term
from .base import Region

if TYPE_CHECKING:
    from .pmf import Pmf

_TERMS_IN_FULL = 12
_TERMS_SHOWN = 4
_ROWS = 12

Members = Literal["none", "ruled_out", "one", "run", "several"]
Overshoot = Literal["none", "tie", "whole"]


def over(pmf: "Pmf", term: Callable[[int], Term], among: Mask | None = None) -> Term:
    """A sum over the candidates that are still possible; a long one shows its leading terms."""
    among = pmf.masses.possible if among is None else among & pmf.masses.possible
    if not among.any():
        return terms.given(0)
    if among.sum() <= _TERMS_IN_FULL:
        return terms.plus(*map(term, np.flatnonzero(among).tolist()))
    return abridged(term, pmf.ranking.best_of(among, _TERMS_SHOWN), among)


def abridged(term: Callable[[int], Term], shown: list[int], among: Mask) -> Term:
    """Some terms of a sum, in order, with dots wherever others are left out."""
    parts: list[Term] = []
    start = 0
    for index in shown:
        parts += [terms.dots, term(index)] if among[start:index].any() else [term(index)]
        start = index + 1
    return terms.plus(*parts, *[terms.dots] * int(among[start:].any()))


def averaged(pmf: "Pmf", term: Callable[[int], Term]) -> Term:
    return over(pmf, lambda index: terms.times(term(index), terms.chance(pmf.masses.at(index))))


def _total(pmf: "Pmf", members: Mask) -> Term:
    return over(pmf, lambda index: terms.chance(pmf.masses.at(index)), members)


@facts
class SummedMoments:
    mean: Line
    variance: Line
    sd: Line
    median: Printed
    below: Printed
    up_to: Printed


def moments(pmf: "Pmf", printer: Printer, median: Printed) -> SummedMoments:
    mean = printer.mean(pmf.mean, pmf.variance)
    sd, middle = pmf.variance.sqrt(), pmf.quantile(Fraction(1, 2)).exact
    assert middle is not None
    centre = terms.value(pmf.mean, printer.digits_to_resolve(pmf.mean, sd))
    squares = averaged(
        pmf, lambda i: terms.power(terms.minus(terms.given(pmf.values[i]), centre), 2)
    )
    below, up_to = (
        printer.chance(pmf.chance(Bounds(high=Bound(middle, included))).yes, apart_from=0.5)
        for included in (False, True)
    )
    return SummedMoments(
        terms.line(printer, averaged(pmf, lambda index: terms.given(pmf.values[index])), mean),
        terms.number_line(printer, squares, pmf.variance),
        terms.number_line(printer, terms.root(terms.worked(pmf.variance)), sd),
        median,
        below,
        up_to,
    )


@facts
class SummedChance:
    story: Members
    members: Several
    run: list[Candidate]  # the first and the last
    out_by_prior: Several
    out_by_data: Several
    skips_zeros: bool
    line: Line


def chance(pmf: "Pmf", printer: Printer, members: Mask, allowed: Mask) -> SummedChance:
    candidates, held = pmf.candidates, pmf.masses.chance(members).yes
    inside = np.flatnonzero(members).tolist()
    story: Members = "several"
    if not held:
        story = "ruled_out" if inside else "none"
    elif len(inside) == 1:
        story = "one"
    elif len(inside) > 2 and inside[-1] - inside[0] == len(inside) - 1 and not candidates.named:
        story = "run"
    return SummedChance(
        story,
        candidates.several(printer, inside),
        [candidates.printed(printer, index) for index in inside[:1] + inside[-1:]],
        candidates.several(printer, np.flatnonzero(members & ~allowed).tolist()),
        candidates.several(printer, np.flatnonzero(members & allowed).tolist()),
        bool((members & ~pmf.masses.possible).any()),
        terms.chance_line(printer, _total(pmf, members), held),
    )


@facts
class CentralSum:
    level: str
    cuts: list[Printed]  # the running totals that the two ends must reach
    reached: list[Printed]
    line: Line
    overshoot: Overshoot


def central(pmf: "Pmf", printer: Printer, region: Region) -> CentralSum:
    totals = (pmf.chance(Bounds.between(None, end.exact)).yes for end in region.runs[0])
    return CentralSum(
        printer.level(region.level),
        [printer.given((1 + side * region.level) / 2) for side in (-1, 1)],
        list(map(printer.chance, totals)),
        _inside(pmf, printer, region),
        "whole" if _overshoots(region) else "none",
    )


@facts
class Step:
    names: list[str]
    value: Printed
    chance: Printed
    running: Printed


@facts
class HighestSum:
    level: str
    target: Printed
    size: int
    shared: bool  # whether any candidates have the same value
    steps: list[Step]  # empty where they are too many
    line: Line
    overshoot: Overshoot


def highest(pmf: "Pmf", printer: Printer, region: Region) -> HighestSum:
    (ranking, owners), members, level = pmf.by_value, pmf.members(region), region.level
    masses, size = ranking.masses, int(members.sum())
    inside = [value for value, indices in enumerate(owners) if members[indices[0]]]
    overshoot: Overshoot = "none"
    if _overshoots(region):
        lowest = masses.at(min(inside, key=masses.logs.__getitem__))
        overshoot = "whole" if region.mass - lowest < Real.of(level) - 1e-12 else "tie"
    falling = sorted(inside, key=masses.at, reverse=True) if size <= _ROWS else []
    steps = [
        Step(
            [pmf.candidates.printed(printer, index).name for index in owners[value]],
            printer.candidate(pmf.values[owners[value][0]]),
            printer.chance(masses.at(value)),
            printer.chance(masses.chance(masses.mask(falling[:taken])).yes, apart_from=level),
        )
        for taken, value in enumerate(falling, 1)
    ]
    shared, line = len(owners) < len(pmf.masses), _inside(pmf, printer, region)
    return HighestSum(
        printer.level(level), printer.given(level), size, shared, steps, line, overshoot
    )


def _inside(pmf: "Pmf", printer: Printer, region: Region) -> Line:
    mass = printer.chance(region.mass, apart_from=region.level)
    return terms.line(printer, _total(pmf, pmf.members(region)), mass)


def _overshoots(region: Region) -> bool:
    return region.mass > Real.of(region.level) + 1e-9

"""The odds on the first of two candidates, multiplied by one likelihood ratio after another."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ..charts.chart import Chart
from ..charts.ladder import ladder
from ..inference import needs
from ..inference.case import Case
from ..maths import terms
from ..maths.candidates import Candidate
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, Printer
from ..maths.product import Product
from ..maths.real import ONE, Real
from ..maths.spacing import spaced
from ..questions.shared.solving import Solution

NEEDS = (
    needs.that(lambda s: s.model.candidates.size == 2, "it needs exactly two candidates"),
    needs.that(
        lambda s: not any(group.uncertain for group in s.groups),
        "an uncertain count has no likelihood ratio",
    ),
    needs.that(
        lambda s: not any(group.observed and group.is_empty for group in s.groups),
        "the data are empty",
    ),
)
_MOST_STEPS = 12


@dataclass(frozen=True)
class _Ratio:
    """The first candidate's amount over the second's, either of which may be 0."""

    top: Real
    bottom: Real

    @property
    def is_settled(self) -> bool:
        return not (self.top and self.bottom)

    @property
    def size(self) -> Real:
        return self.top / self.bottom

    @property
    def log(self) -> float:
        return self.size.log if self.bottom else math.inf

    @property
    def share(self) -> Real:
        return self.top / (self.top + self.bottom) if self.bottom else ONE

    def printed(self, printer: Printer) -> Printed | None:
        return printer.number(self.size, apart_from=1) if self.bottom else None


@facts
class Odds:
    size: Printed | None  # None for infinity
    against: Printed | None  # where they are less than even, and not 0
    chance: Printed


@facts
class Step:
    first: int
    last: int
    seen: str  # the observation, if it is a single one
    batch: Explanation | None
    fits: list[Printed]
    ratio: Printed | None  # None for infinity
    line: terms.Line | None
    way: Literal["up", "down", "none"]
    odds: Odds


@facts
class Ladder:
    followed: Candidate
    rival: Candidate
    prior: Odds
    prior_line: terms.Line | None  # None if the prior rules one out
    steps: list[Step]
    in_all: int
    by_batch: bool
    ruled_out: Candidate | None
    factor: Printed | None  # of all the data
    product: terms.Line | None
    back: terms.Line | None
    posterior: Odds
    chart: Callable[[], Chart]


def explain(position: int, solutions: list[Solution]) -> Ladder:
    case = solutions[0].cases.each[position]
    model, printer, prior = case.model, case.printer, _Ratio(*map(case.prior.of, (0, 1)))
    stops = spaced(case.group.steps, _MOST_STEPS + 1)
    rungs, ratios, steps = [prior], [], []
    for (done, stop), (before, after) in zip(
        pairwise(stops), pairwise([_Ratio(ONE, ONE), *_likelihoods(case, stops[1:])]), strict=True
    ):
        if rungs[-1].is_settled:  # what follows an impossible result has no likelihood
            break
        ratios.append(_Ratio(after.top / before.top, after.bottom / before.bottom))
        rungs.append(_Ratio(prior.top * after.top, prior.bottom * after.bottom))
        steps.append(_step(case, done, stop, ratios[-1], rungs[-1]))
    end, product, back = rungs[-1], None, None
    if not end.is_settled:
        factors = (terms.worked(each.size) for each in (prior, *ratios))
        product = terms.ratio_line(printer, terms.times(*factors), end.size)
        odds = terms.worked(end.size)
        back = terms.chance_line(
            printer, terms.over(odds, terms.plus(terms.given(1), odds)), end.share
        )
    start = terms.over(*map(case.prior.term, (0, 1)))
    return Ladder(
        followed=model.candidate(0),
        rival=model.candidate(1),
        prior=_odds(printer, prior),
        prior_line=None if prior.is_settled else terms.ratio_line(printer, start, prior.size),
        steps=steps,
        in_all=case.group.steps,
        by_batch=not case.group.in_order,
        ruled_out=model.candidate(int(bool(end.top))) if end.is_settled else None,
        factor=printer.number(end.size / prior.size, apart_from=1) if product else None,
        product=product,
        back=back,
        posterior=_odds(printer, end),
        chart=lambda: ladder([rung.log / math.log(10) for rung in rungs]),
    )


def _likelihoods(case: Case, stops: list[int]) -> list[_Ratio]:
    """Of the data up to each stop, in the order they came if that is known."""
    found = []
    for batches in case.group.so_far(stops):
        formula = case.model.likelihood(batches)
        if case.group.in_order:
            formula = Product(formula.size, formula.factors, ())
        found.append(_Ratio(*map(formula.amounts().at, (0, 1))))
    return found


def _step(case: Case, done: int, stop: int, ratio: _Ratio, after: _Ratio) -> Step:
    model, group, printer, seen, batch = case.model, case.group, case.printer, "", None
    if stop == done + 1 and group.in_order:
        seen = model.observation(group.batches[0], done)
    elif stop == done + 1:
        batch = model.describe(group.batches[done], 5)
    fits, line = (ratio.top, ratio.bottom), None
    # One observation's likelihood is a number of the problem, and so is printed in full.
    show, term = (printer.given, terms.given) if seen else (printer.number, terms.worked)
    if ratio.bottom:
        line = terms.ratio_line(printer, terms.over(*map(term, fits)), ratio.size)
    return Step(
        *(done + 1, stop, seen, batch, list(map(show, fits)), ratio.printed(printer), line),
        "none" if abs(ratio.log) < 1e-9 else "up" if ratio.log > 0 else "down",
        _odds(printer, after),
    )


def _odds(printer: Printer, odds: _Ratio) -> Odds:
    is_against = odds.top and odds.log < -1e-9
    against = _Ratio(odds.bottom, odds.top).printed(printer) if is_against else None
    return Odds(odds.printed(printer), against, printer.chance(odds.share))

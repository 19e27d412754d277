"""The ratio of two posteriors, taken apart into the factors that pull each way."""

from collections.abc import Callable
from typing import Literal

from ...charts.chart import Chart, Mark, Panel, mark
from ...inference.case import Case
from ...inference.on_a_set import Update
from ...maths import product_terms, terms
from ...maths.candidates import Candidate
from ...maths.facts import Explanation, facts
from ...maths.printing import Printed, Printer
from ...maths.real import ONE, Real
from ...reading.shielding import shield

CLOSE = 1.25
_MOST_PULLS = 6

Pair = tuple[int, int]
Source = Literal["prior", "data", "part"]
Balance = Literal["single", "cancel", "same_way", "nearly_cancel", "stronger"]


@facts
class Pull:
    """One factor of the ratio, turned so that it is at least 1."""

    source: Source
    sign: int
    favours: Candidate
    size: Real
    line: terms.Line
    part: int = 0  # of the data, which the model's wording names
    outcome: str = ""
    count: int = 1


@facts
class Overruled:
    base_rate: bool
    fit: Printed
    odds: Printed
    prior: Printed
    needed: terms.Line | None


@facts
class Cause:
    look_ups: Explanation | None
    evidence: Printed
    quotients: list[terms.Line]
    equal_priors: bool
    constant: bool
    pulls: list[Pull]
    story: Balance
    balance: terms.Line | None
    overruled: Overruled | None
    margins: Explanation | None
    chart: Callable[[], Chart]


def cause(case: Case, update: Update, pair: Pair, ratio: Real, *, tied: bool) -> Cause:
    model, printer, prior = case.model, case.printer, case.prior
    fits = [update.likelihood.at(index) for index in pair]
    prior_sign, fit_sign = prior.formula.order(*pair), update.formula.order(*pair)
    pulls = _data_pulls(case, update, pair, fit_sign)
    if prior_sign:
        pulls.insert(0, _pull(case, "prior", pair, prior_sign, prior.of, prior.term))
    towards, against = ([terms.worked(p.size, 1) for p in pulls if p.sign == s] for s in (1, -1))
    balance = (
        terms.over(terms.times(*towards), terms.times(*against))
        if against
        else terms.times(*towards)
    )
    story: Balance = "stronger"
    if len(pulls) < 2:
        story = "single"
    elif tied or not against:
        story = "cancel" if tied else "same_way"
    elif ratio < CLOSE and ratio.log < sum(p.size.log for p in pulls if p.sign < 0) / 2:
        story = "nearly_cancel"
    quotients = terms.lines(printer, [(update.quotient(i, 1), update.printed(i)) for i in pair])
    return Cause(
        look_ups=model.look_ups(case.group, pair, fits),
        evidence=printer.number(update.evidence, quotients[0].extra, apart_from=1),
        quotients=quotients,
        equal_priors=not prior_sign,
        constant=update.formula.has_constant,
        pulls=pulls,
        story=story,
        balance=None if story == "single" else terms.ratio_line(printer, balance, ratio, 1),
        overruled=_overruled(case, pair, fits[1] / fits[0]) if fit_sign < 0 and not tied else None,
        margins=model.margins(case.group, *pair, None if tied else ratio),
        chart=lambda: _tug_of_war(printer, pulls, ratio),
    )


def _pull(
    case: Case,
    source: Source,
    pair: Pair,
    sign: int,
    amount: Callable[[int], Real],
    term: Callable[[int], terms.Term],
) -> Pull:
    winner, loser = pair[::sign]
    size = amount(winner) / amount(loser)
    line = terms.ratio_line(case.printer, terms.over(term(winner), term(loser)), size, 1)
    return Pull(source, sign, case.model.candidate(winner), size, line)


def _data_pulls(case: Case, update: Update, pair: Pair, fit_sign: int) -> list[Pull]:
    """A pull for each part of the data where they multiply simply, or else one for them all."""
    factors = [f for f in update.formula.factors if f.differs(*pair)]
    if len(factors) > _MOST_PULLS or any(f.step or f.source is None for f in factors):
        fit = update.likelihood.at
        if not fit_sign:
            return []
        return [_pull(case, "data", pair, fit_sign, fit, lambda index: terms.worked(fit(index)))]
    pulls, outcomes = [], case.model.outcome_names
    for factor in factors:
        sign, part = factor.order(*pair), factor.source or 0
        winner, loser = pair[::sign]
        term, size = product_terms.ratio(factor, winner, loser)
        line, favours = terms.ratio_line(case.printer, term, size, 1), case.model.candidate(winner)
        outcome = shield(outcomes[part]) if outcomes else factor.label
        pulls.append(Pull("part", sign, favours, size, line, part, outcome, int(factor.count)))
    return pulls


def _overruled(case: Case, pair: Pair, fit: Real) -> Overruled:
    printer, (ahead, behind) = case.printer, map(case.prior.of, pair)
    share = terms.over(terms.given(1), terms.plus(terms.given(1), terms.worked(fit)))
    alone = case.model.candidates.size == 2
    return Overruled(
        case.group.observed and case.group.size == 1,
        printer.number(fit, apart_from=1),
        printer.number(ahead / behind, apart_from=fit),
        printer.chance(behind),
        terms.chance_line(printer, share, ONE / (fit + 1)) if alone else None,
    )


def _tug_of_war(printer: Printer, pulls: list[Pull], ratio: Real) -> Chart:
    bars = [
        (
            f"{{pull_{row}}}",
            p.sign * p.size.log,
            p.line.result,
            "prior" if p.source == "prior" else "likelihood",
        )
        for row, p in enumerate(pulls)
    ] + [("{overall}", ratio.log, printer.number(ratio, 1, apart_from=1), "posterior")]
    reach = max(abs(length) for _, length, _, _ in bars) or 1
    marks = [mark("rule", "ink", [0])]
    for row, (_, length, size, role) in enumerate(bars):
        marks.append(mark("bars", role, [length / reach], [-row]))
        side = 1 if length < 0 else -1  # the value stands across the line from its bar
        marks.append(
            Mark(
                "text", "ink", (0.04 * side,), (-row,), f"× {size}", "left" if side > 0 else "right"
            )
        )
    sides = ((-0.55, "{behind}"), (0.55, "{ahead}"))
    rows = tuple((float(-row), bar[0]) for row, bar in enumerate(bars))
    panel = Panel(tuple(marks), (-1.05, 1.05), y=(0.4 - len(bars), 0.6), xticks=sides, yticks=rows)
    return Chart((panel,), layout="row", height=22 * len(bars))

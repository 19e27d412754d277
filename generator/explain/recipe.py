"""The five steps of Bayes' rule on a set of candidates, with the table and the figure."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from ..compute.amounts import Amounts
from ..compute.product import coefficient
from ..compute.real import Real
from ..compute.update import Mixture, Update
from . import arithmetic as do
from . import plots
from .chart import Chart, Panel
from .naming import Facts
from .story import Story, formula_terms

_STEP_ROWS = 5


def recipe(story: Story) -> Facts:
    update, printer = story.belief, story.printer
    assert isinstance(update, Update)
    shown = _step_rows(story)
    products = [
        (
            do.times(*story.likelihood_terms(i), story.prior_term(i)),
            story.likelihood_text(update.product.at(i)),
        )
        for i in shown
    ]
    divisions = [
        (
            do.over(do.worked(update.product.at(i)), do.worked(update.evidence)),
            printer.chance(story.posterior(i)),
        )
        for i in shown
    ]
    rows = [
        Facts(
            candidate=story.candidate(index),
            after_gap=index > before + 1,
            prior=prior,
            product=product,
            posterior=posterior,
        )
        for (before, index), prior, product, posterior in zip(
            pairwise([-1, *shown]),
            _prior_lines(story, shown),
            do.lines(printer, products),
            do.lines(printer, divisions),
            strict=True,
        )
    ]
    leader = update.leaders[0]
    total = story.sum_over(lambda index: do.worked(update.product.at(index)))
    prior = story.case.prior
    return Facts(
        rows=rows,
        allowed=int(update.prior.possible.sum()),
        weight_total=printer.number(update.weights.total()),
        scaled=prior.kind not in ("uniform", "between") and update.weights.total().exact != 1,
        leader=story.candidate(leader),
        written_out=formula_terms(update.formula, leader) is not None,
        orderings=[printer.number(coefficient(counts)) for counts in update.formula.orderings[:2]],
        ruled_out=story.size - int(update.posterior.possible.sum()),
        evidence=do.line(printer, total, story.likelihood_text(update.evidence)),
    )


def _step_rows(story: Story) -> list[int]:
    if story.size <= _STEP_ROWS:
        return list(range(story.size))
    return sorted({0, *story.masses.ranking(2), story.size - 1})


def _prior_lines(story: Story, shown: list[int]) -> list[do.Line]:
    weights, printer = story.masses.weights, story.printer
    total = weights.total()
    operand = do.worked if story.case.prior.kind == "beta" else do.given
    sums = []
    for index in shown:
        prior = story.prior(index)
        if story.case.prior.kind in ("uniform", "between"):
            sums.append(
                (
                    do.over(do.given(1), do.given(Real.of(1) / prior)) if prior else do.given(0),
                    printer.chance(prior),
                )
            )
        elif total.exact == 1:
            sums.append((do.given(prior), printer.given(prior)))
        else:
            sums.append(
                (do.over(operand(weights.at(index)), operand(total)), printer.chance(prior))
            )
    return do.lines(printer, sums)


def table(story: Story, rows: list[int]) -> Facts:
    """These rows, and one for all the others so that the columns still add up."""
    belief, printer = story.masses, story.printer
    leaders = set(belief.leaders)
    update = belief if isinstance(belief, Update) else None
    parts = belief.updates if isinstance(belief, Mixture) else []
    listed = [
        Facts(
            candidate=story.candidate(index),
            leads=index in leaders,
            prior=printer.chance(story.prior(index)),
            likelihood=update and story.likelihood_text(update.likelihood.at(index)),
            product=update and story.likelihood_text(update.product.at(index)),
            parts=[printer.chance(part.posterior.at(index)) for part in parts],
            posterior=printer.chance(story.posterior(index)),
        )
        for index in rows
    ]
    others = ~belief.prior.mask(rows)
    rest = Facts(
        size=int(others.sum()),
        prior=printer.chance(belief.prior.chance(others).yes),
        product=update and story.likelihood_text(update.product.total(others)),
        parts=[printer.chance(part.posterior.chance(others).yes) for part in parts],
        posterior=printer.chance(belief.posterior.chance(others).yes),
    )
    return Facts(
        rows=listed,
        rounded=not all(row.posterior.exact for row in listed),
        rest=rest if rest.size else None,
        evidence=update and story.likelihood_text(update.evidence),
        part_counts=[p.count for p in belief.possibilities]
        if isinstance(belief, Mixture) and parts
        else [],
        leaders=story.several(belief.leaders),
        top=printer.chance(story.posterior(belief.leaders[0])),
        top_prior=printer.chance(story.prior(belief.leaders[0])),
    )


def overview(story: Story) -> Facts:
    """The figure of prior, likelihood and posterior, and what it shows."""
    belief = story.masses
    update = belief if isinstance(belief, Update) else None
    prior_logs = belief.prior.logs
    facts = Facts(
        flat_prior=bool(np.ptp(prior_logs) == 0) if belief.prior.possible.all() else False,
        has_likelihood=update is not None,
        relative=update is not None and not 1e-4 < update.likelihood.floats.max() < 1e6,
        zoomed=False,
        bars=None,
        edge=_edge(story),
    )
    stages: list[tuple[str, str, Amounts]] = [("prior", "prior_probability", belief.prior)]
    if update:
        stages.append(
            (
                "likelihood",
                "relative_likelihood" if facts.relative else "likelihood",
                update.likelihood,
            )
        )
    stages.append(("posterior", "posterior_probability", belief.posterior))
    if story.scenario.candidates.named:
        facts.relative, facts.bars = False, len(story.bar_rows)
        facts.chart = lambda: _bars(story, stages)
    else:
        facts.zoomed = story.view.zoomed
        facts.chart = lambda: _stack(story, stages)
    return facts


def _bars(story: Story, stages: list[tuple[str, str, Amounts]]) -> Chart:
    columns = []
    for role, _, amounts in stages:
        text = story.likelihood_text if role == "likelihood" else story.printer.chance
        columns.append((role, f"{{{role}}}", [text(amounts.at(i)) for i in story.bar_rows]))
    return plots.named_bars([story.candidate(i).name for i in story.bar_rows], columns)


def _stack(story: Story, stages: list[tuple[str, str, Amounts]]) -> Chart:
    coins = plots.in_view(story.model.biases, story.view)
    panels = []
    for role, title, amounts in stages:
        heights = amounts.floats
        if title == "relative_likelihood":
            heights = np.exp(amounts.logs - amounts.logs.max())
        marks = plots.series(story.model.biases.floats[coins], heights[coins], role)
        panels.append(Panel(tuple(marks), story.view.span, f"{{{title}}}"))
    return Chart(tuple(panels), "{bias}", height=62)


def _edge(story: Story) -> Facts | None:
    """Set when the leader is the last coin on offer and the data point beyond it."""
    group, belief = story.group, story.masses
    if not (story.scenario.candidates.biases and group.counted and group.trials):
        return None
    allowed = np.flatnonzero(belief.prior.possible)
    chances = story.model.forward.chance(0)
    lead = chances[belief.leaders[0]]
    share = Fraction(group.counts[0], group.trials)
    offered = chances.floats[allowed]
    beyond = (share > lead and float(lead) == offered.max()) or (
        share < lead and float(lead) == offered.min()
    )
    if len(allowed) < 3 or not beyond or story.scenario.misread or story.scenario.hidden_weight:
        return None
    return Facts(share=story.printer.chance(share, apart_from=lead), above=share > lead)

"""The steps of Bayes' rule on a set of candidates."""

from collections.abc import Callable
from itertools import pairwise
from typing import Literal

from ..distributions import sums
from ..inference.on_a_set import Update
from ..inference.priors import FirstStep, Prior
from ..maths import terms
from ..maths.candidates import Candidate
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed
from ..maths.product import coefficient
from ..maths.product_terms import FACTORS_IN_FULL, written_out
from ..maths.real import ONE
from ..models.shared.batches import observations

_STEP_ROWS = 5

DataStory = Literal["mixed", "typed", "empty", "observed"]


@facts
class Row:
    candidate: Candidate
    after_gap: bool
    prior: terms.Line
    product: terms.Line
    posterior: terms.Line


@facts
class Recipe:
    rows: list[Row]
    stated_prior: Explanation
    prior_story: FirstStep
    allowed: int
    weight_total: Printed
    data_story: DataStory
    batched: bool
    written_out: bool
    coefficient: Printed | None  # the first, if the likelihood has any
    ruled_out: int
    evidence: terms.Line


def recipe(update: Update) -> Recipe:
    model, prior, printer, size = (
        update.model,
        update.prior,
        update.model.printer,
        update.model.candidates.size,
    )
    shown = (
        list(range(size))
        if size <= _STEP_ROWS
        else sorted({0, *update.after.ranking.first(2), size - 1})
    )
    fit, product = _likelihood_terms(update), update.product.at
    products = [
        (terms.times(*fit(i), prior.term(i)), update.printed_fit(product(i))) for i in shown
    ]
    divisions = [
        (terms.over(terms.worked(product(i)), terms.worked(update.evidence)), update.printed(i))
        for i in shown
    ]
    rows = [
        Row(model.candidate(index), index > before + 1, *lines)
        for (before, index), *lines in zip(
            pairwise([-1, *shown]),
            terms.lines(printer, [_prior_sum(prior, index) for index in shown]),
            terms.lines(printer, products),
            terms.lines(printer, divisions),
            strict=True,
        )
    ]
    total, orderings = (
        sums.over(update.after, lambda i: terms.worked(product(i))),
        update.formula.orderings,
    )
    return Recipe(
        rows=rows,
        stated_prior=prior.describe(_STEP_ROWS),
        prior_story=_prior_story(prior),
        allowed=int(prior.weights.possible.sum()),
        weight_total=printer.number(prior.weights.total()),
        data_story=_data_story(update),
        batched=len(update.batches) > 1,
        written_out=written_out(update.formula, update.leaders[0]) is not None,
        coefficient=printer.number(coefficient(orderings[0])) if orderings else None,
        ruled_out=size - int(update.after.masses.possible.sum()),
        evidence=terms.line(printer, total, update.printed_fit(update.evidence)),
    )


def _prior_story(prior: Prior) -> FirstStep:
    if len(prior.weights) == 1:
        return "single"
    return (
        "as_given" if not prior.is_even and prior.weights.total().exact == 1 else prior.first_step
    )


def _data_story(update: Update) -> DataStory:
    if len(observations(update.batches)) < len(update.batches):
        return "mixed" if update.batches[1:] else "typed"
    return "empty" if all(batch.is_empty for batch in update.batches) else "observed"


def _prior_sum(prior: Prior, index: int) -> tuple[terms.Term, Printed]:
    printer, chance, total = prior.model.printer, prior.of(index), prior.weights.total()
    if prior.is_even:
        share = terms.over(terms.given(1), terms.given(ONE / chance)) if chance else terms.given(0)
        return share, printer.chance(chance)
    if total.exact == 1:
        return terms.given(chance), printer.given(chance)
    return terms.over(*map(prior.weight_term, (prior.weights.at(index), total))), printer.chance(
        chance
    )


def _likelihood_terms(update: Update) -> Callable[[int], list[terms.Term]]:
    """The likelihood as a product: written out, or batch by batch, or as one number."""
    model, batches, each = update.model, update.batches, [update.likelihood]
    is_long = written_out(update.formula, 0) is None
    if is_long and 1 < len(batches) <= FACTORS_IN_FULL and model.after(batches) is model:
        each = [model.likelihood([batch]).amounts() for batch in batches]
    return lambda i: written_out(update.formula, i) or [terms.worked(fits.at(i)) for fits in each]

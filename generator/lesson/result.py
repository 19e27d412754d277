"""The table and the figure of an update on a set of candidates."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from ..charts import plots
from ..charts.chart import Chart, Panel
from ..distributions.base import update_window
from ..inference.case import Case
from ..maths.amounts import Amounts
from ..maths.candidates import Candidate, Several
from ..maths.facts import facts
from ..maths.printing import Printed

Stage = tuple[str, str, Amounts]  # its role, its title and its heights
Story = Literal["single", "averaged", "flat_prior", "product"]


@facts
class Row:
    candidate: Candidate
    leads: bool
    prior: Printed
    middle: list[Printed]  # the likelihood and the product, or the posterior for each count
    posterior: Printed


@facts
class Rest:
    size: int
    prior: Printed
    middle: list[Printed]
    posterior: Printed


@facts
class Table:
    rows: list[Row]
    rest: Rest | None
    rounded: bool
    evidence: Printed | None
    counts: list[int]
    leaders: Several
    top: Printed
    top_prior: Printed


@facts
class Overview:
    story: Story
    flat_prior: bool
    has_likelihood: bool
    zoomed: bool
    bars: int | None  # how many, if not all
    chart: Callable[[], Chart]


def table(case: Case, rows: list[int]) -> Table:
    """These rows, and one for all the others so that the columns still add up."""
    belief, printer, model = case.on_a_set, case.printer, case.model
    update, leaders, parts = belief.update, set(belief.leaders), belief.by_count

    def row(index: int) -> Row:
        middle = [part.printed(index) for part in parts.values()]
        if update:
            middle = [
                update.printed_fit(each.at(index)) for each in (update.likelihood, update.product)
            ]
        prior = printer.chance(case.prior.of(index))
        return Row(model.candidate(index), index in leaders, prior, middle, belief.printed(index))

    listed, others = list(map(row, rows)), ~belief.before.masses.mask(rows)
    shown = belief.before, *(part.after for part in parts.values()), belief.after
    prior, *middle, posterior = (printer.chance(each.masses.chance(others).yes) for each in shown)
    if update:
        middle = [update.printed_fit(update.product.total(others))]
    return Table(
        rows=listed,
        rest=Rest(int(others.sum()), prior, middle, posterior) if others.any() else None,
        rounded=not all(each.posterior.exact for each in listed),
        evidence=update.printed_fit(update.evidence) if update else None,
        counts=list(parts),
        leaders=model.several(belief.leaders),
        top=belief.printed(belief.leaders[0]),
        top_prior=printer.chance(case.prior.of(belief.leaders[0])),
    )


def overview(case: Case) -> Overview:
    """The figure of prior, likelihood and posterior, and what it shows."""
    belief, candidates = case.on_a_set, case.model.candidates
    update, prior = belief.update, belief.before.masses
    flat = bool(prior.possible.all() and np.ptp(prior.logs) == 0)
    stages: list[Stage] = [("prior", "prior_probability", prior)]
    story: Story = "averaged"
    if update:
        as_it_is = 1e-4 < update.likelihood.floats.max() < 1e6
        stages.append(
            ("likelihood", "likelihood" if as_it_is else "relative_likelihood", update.likelihood)
        )
        story = "flat_prior" if flat else "product"
    stages.append(("posterior", "posterior_probability", belief.after.masses))
    bars = len(belief.after.bar_rows) if candidates.named else candidates.size
    return Overview(
        story="single" if candidates.size == 1 else story,
        flat_prior=flat,
        has_likelihood=bool(update),
        zoomed=not candidates.named and update_window(belief.after, case.best_fit).zoomed,
        bars=bars if bars < candidates.size else None,
        chart=lambda: (_bars if candidates.named else _stack)(case, stages),
    )


def _bars(case: Case, stages: list[Stage]) -> Chart:
    belief, columns = case.on_a_set, []
    for role, _, amounts in stages:
        text = (
            belief.update.printed_fit
            if belief.update and role == "likelihood"
            else case.printer.chance
        )
        columns.append((role, f"{{{role}}}", [text(amounts.at(i)) for i in belief.after.bar_rows]))
    return plots.named_bars([case.model.candidate(i).name for i in belief.after.bar_rows], columns)


def _stack(case: Case, stages: list[Stage]) -> Chart:
    after, panels = case.on_a_set.after, []
    seen = after.in_view(view := update_window(after, case.best_fit))
    for role, title, amounts in stages:
        heights = amounts.floats
        if title == "relative_likelihood":
            heights = np.exp(amounts.logs - amounts.logs.max())
        marks = plots.series(after.values.floats[seen], heights[seen], role)
        panels.append(Panel(tuple(marks), view.span, f"{{{title}}}"))
    return Chart(tuple(panels), "{unknown}", height=62)

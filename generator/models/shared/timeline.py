"""The events on a line of time, beside those that a prior is worth."""

import math
from collections.abc import Callable

import numpy as np

from ...charts.chart import Chart, Mark, Panel, mark
from ...charts.plots import Window
from ...distributions.base import Distribution
from ...distributions.gamma import Gamma
from ...maths.amounts import Floats
from ...maths.facts import facts
from ...maths.printing import Printed
from .base import Batches
from .batches import Batch
from .rates import RateModel, RateTotals
from .samples import Sample, samples

_MOST_DOTS = 50


@facts
class Worth:
    events: Printed
    exposure: Printed


@facts
class Timeline:
    totals: RateTotals
    worth: Worth | None
    per_dot: int
    true_times: bool  # or else the dots are spread evenly within each stretch
    chart: Callable[[], Chart]


def timeline(model: RateModel, observed: Batches, before: Distribution | None) -> Timeline:
    data, prior = model.pooled(observed), before if isinstance(before, Gamma) else None
    per_dot = math.ceil(max(data.events, prior.shape_ if prior else 0, 1) / _MOST_DOTS)
    is_listed = len(samples(observed)) == len(observed)
    true_times = is_listed and not model.whole_numbers and all(b.in_order for b in observed)

    def row(role: str, height: int, events: Floats, exposures: Floats) -> list[Mark]:
        counted, passed = (np.concatenate([[0], np.cumsum(x)]) for x in (events, exposures))
        first = 1 if true_times and not height else 0.5  # a wait ends with its event
        dots = np.arange(first, counted[-1] / per_dot + 1e-9) * per_dot
        times = np.interp(dots, counted, passed)
        line = mark("curve", role, [0, passed[-1]], [height, height])
        return [line, mark("dots", role, times, np.full(len(times), height))]

    def chart() -> Chart:
        each = (_stretches(model, batch) for batch in observed)
        events, exposures = map(np.concatenate, zip(*each, strict=True))
        marks, rows = row("posterior", 0, events, exposures), [(0.0, "{data}")]
        if prior:
            marks += row("prior", 1, *(np.array([float(x)]) for x in (prior.shape_, prior.rate)))
            rows.append((1.0, "{prior}"))
        span = Window(0, float(max(data.exposure, prior.rate if prior else 0)) or 1).span
        panel = Panel(tuple(marks), span, y=(-0.6, len(rows) - 0.4), yticks=tuple(rows))
        return Chart((panel,), "{exposure}", height=26 * len(rows))

    return Timeline(
        model.totals(observed),
        Worth(*prior.form(model.printer).parameters) if prior else None,
        per_dot,
        true_times,
        chart,
    )


def _stretches(model: RateModel, batch: Batch) -> tuple[Floats, Floats]:
    """A table of counts is one stretch: in the order of its rows, it would show a false trend."""
    if isinstance(batch, Sample) and batch.in_order:
        return model.stretches(batch)
    whole = model.pooled([batch])
    return np.array([float(whole.events)]), np.array([float(whole.exposure)])

"""Belief after each observation or batch."""

from collections.abc import Callable
from itertools import pairwise
from typing import Literal

import numpy as np

from ..charts import plots
from ..charts.chart import SERIES, Chart, Panel, clipped, mark
from ..distributions.base import window
from ..inference import needs
from ..inference.belief import Belief, Snapshot
from ..inference.case import Case
from ..inference.on_a_set import SetBelief
from ..maths.facts import Explanation, facts
from ..maths.spacing import spaced
from ..questions.shared.solving import Solution

NEEDS = (needs.IN_STEPS,)
_MOST_ROWS = 25
_RIDGES = 13

Ending = Literal["no_race", "tie", "throughout", "at_the_end", "on_the_way"]


@facts
class Stage:
    step: int
    seen: str  # the observation
    batch: Explanation | None
    belief: Snapshot
    changed: bool  # from the row above


@facts
class Updates:
    rows: list[Stage]
    all_rows: bool
    every_step: bool
    checks: int
    gaps: bool  # whether a stage after the first has no posterior
    by_batch: bool
    varied: bool  # whether the steps differ, so that they have another order
    passes: int
    ending: Ending
    last_change: int
    lines: bool
    chart: Callable[[], Chart]


def explain(position: int, solutions: list[Solution]) -> Updates | None:
    case = solutions[0].cases.each[position]
    model, group, size = case.model, case.group, case.model.candidates.size
    if group.steps < 2:
        return None
    stops, beliefs = case.progress
    if len(stops) < 2:
        return None
    leaders, every_step = [b.leaders for b in beliefs], len(case.stops) > group.steps
    listed = spaced(len(stops) - 1, len(stops) if len(stops) <= _MOST_ROWS else 21)

    def stage(above: int, row: int) -> Stage:
        step, seen, batch = stops[row], "", None
        if step and group.in_order:
            seen = model.observation(group.batches[0], step - 1)
        elif step:
            batch = model.describe(group.batches[step - 1], 5)
        return Stage(step, seen, batch, beliefs[row].snapshot(), leaders[above] != leaders[row])

    changes = [stop for stop, (a, b) in zip(stops[1:], pairwise(leaders), strict=True) if a != b]
    ending: Ending = "at_the_end" if group.steps in changes else "on_the_way"
    if size < 2:
        ending = "no_race"
    elif len(leaders[-1]) > 1 or not changes:
        ending = "tie" if len(leaders[-1]) > 1 else "throughout"
    # The lead passes when one sole leader follows another, whatever ties lie between.
    sole = [tied[0] for tied in leaders if len(tied) == 1]
    lines = not model.candidates.unknown or 0 < size <= len(SERIES)
    rows = [stage(above, row) for above, row in pairwise([0, *listed])]
    results = [(row.seen, row.batch) for row in rows if row.step]
    return Updates(
        rows=rows,
        varied=any(result != results[0] for result in results),
        all_rows=len(stops) <= _MOST_ROWS and every_step,
        every_step=every_step,
        checks=len(stops) - 1,
        gaps=stops != case.stops[-len(stops) :],
        by_batch=not group.in_order,
        passes=sum(before != after for before, after in pairwise(sole)),
        ending=ending,
        last_change=changes[-1] if changes else 0,
        lines=lines,
        chart=lambda: _lines(case, stops, beliefs) if lines else _ridges(stops, beliefs),
    )


def _lines(case: Case, stops: list[int], beliefs: list[Belief]) -> Chart:
    paths = np.array([b.after.masses.floats for b in beliefs if isinstance(b, SetBelief)])
    marks = [
        mark("trace", role, stops, paths[:, index], clipped(case.model.candidate(index).name))
        for role, index in zip(SERIES, case.on_a_set.after.ranking.first(len(SERIES)), strict=False)
    ]
    span, top = plots.Window(0, stops[-1]).span, min(1, 1.5 * max(max(m.y) for m in marks))
    panel = Panel(tuple(marks), span, "{probability}", (-0.04 * top, 1.05 * top), whole_x=True)
    return Chart((panel,), "{steps}", height=130)


def _ridges(stops: list[int], beliefs: list[Belief]) -> Chart:
    """One outline for each stage, the prior at the top, all to one scale."""
    shown = spaced(len(stops) - 1, _RIDGES)
    afters = [beliefs[i].after for i in shown]
    view = window(*afters[1:])
    outlines = [after.marks(view, "posterior", fill=False)[0] for after in afters]
    scale = 1.5 / (max(max(outline.y, default=0) for outline in outlines) or 1)
    marks = [
        mark(
            "ridge",
            "posterior" if row or stops[0] else "prior",
            [o.x[0], *o.x, o.x[-1]],
            [-row, *(y * scale - row for y in o.y), -row],
        )
        for row, o in enumerate(outlines)
        if o.x
    ]
    top = max(max(m.y) for m in marks)
    ticks = tuple((float(-row), f"{stops[i]:,}") for row, i in enumerate(shown))
    panel = Panel(
        tuple(marks), view.span, "{steps}", (0.8 - len(shown), max(top, 0.5) + 0.2), yticks=ticks
    )
    return Chart((panel,), "{unknown}", height=max(130, 17 * len(shown)))

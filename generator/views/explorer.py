"""Every state that the sliders can reach, worked out here so that the script only shows them."""

import math
from fractions import Fraction

from ..charts import plots
from ..charts.plots import Window
from ..distributions.base import NoAreaError, window
from ..inference import needs
from ..inference.belief import Belief, ImpossibleDataError, Snapshot
from ..inference.case import Case
from ..inference.on_a_set import SetBelief
from ..maths.candidates import Candidate
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed
from ..models.shared.statistic import Amount, Statistic
from ..questions.shared.solving import Solution
from ..reading.shielding import shield

NEEDS = (
    needs.that(
        lambda s: not (needs.IN_STEPS(s) and needs.unmet(needs.STATISTIC, s)) or len(s.priors) > 1,
        "there is no order of observations, count or choice of prior to move through",
    ),
)
_PRIORS = 12
_ROWS = 15


@facts
class State:
    value: int | Printed
    belief: Snapshot | None  # None if such data are impossible
    heights: list[float]
    numbers: list[str]


@facts
class States:
    name: str
    steps: list[State]
    counts: list[State]


@facts
class Explorer:
    priors: list[States]
    rows: list[Candidate]
    follows_first: bool  # row, whichever leads
    axis: list[str]
    by_batch: bool
    steps: int
    study: Explanation | None
    seen: int | None
    spaced: bool


def explain(position: int, solutions: list[Solution]) -> Explorer | None:
    cases = [solution.cases.each[position] for solution in solutions[:_PRIORS]]
    first = cases[0]
    cases = [first] if first.has_own_prior else cases
    model, group, size = first.model, first.group, first.model.candidates.size
    statistic, counts = None, []
    if not needs.unmet(needs.STATISTIC, first.setting):
        statistic = model.statistic(group.batches)
        counts = sorted({*statistic.stops(first.affordable_states), statistic.seen})
    elif group.steps < 2 and len(cases) == 1:
        return None
    rows = list(range(size)) if size <= _ROWS else []
    if size > _ROWS and not model.candidates.unknown:
        rows = first.on_a_set.after.bar_rows
    view = None if rows else _axis(cases, statistic)

    def state(value: int | Printed, belief: Belief | None) -> State:
        if belief is None:
            return State(value, None, [], [])
        if view:
            return State(value, belief.snapshot(), belief.after.outline(view), [])
        assert isinstance(belief, SetBelief)
        heights = belief.after.masses.floats[rows].round(4).tolist()
        return State(value, belief.snapshot(), heights, [str(belief.printed(i)) for i in rows])

    def states(case: Case) -> States:
        stops, beliefs = case.progress if group.steps > 1 else ([group.steps], [case.belief])
        others = [
            state(statistic.shown(count), _had_it_been(case, statistic, count))
            for count in counts
            if statistic
        ]
        return States(shield(case.prior.name), list(map(state, stops, beliefs)), others)

    priors = list(map(states, cases))
    marks = (view.low, (view.low + view.high) / 2, view.high) if view else ()
    skips_counts = bool(
        statistic and (len(counts) <= counts[-1] - counts[0] or not statistic.whole)
    )
    return Explorer(
        priors=priors,
        rows=list(map(model.candidate, rows)),
        follows_first=model.has_condition,
        axis=[_label(first, mark, view.high - view.low) for mark in marks if view],
        by_batch=not group.in_order,
        steps=group.steps,
        study=statistic and statistic.study,
        seen=counts.index(statistic.seen) if statistic else None,
        spaced=1 < len(first.stops) <= group.steps or skips_counts,
    )


def _axis(cases: list[Case], statistic: Statistic | None) -> Window:
    """On a wide range, one that holds the posteriors at both ends of the slider."""
    beliefs = [case.belief for case in cases]
    if cases[0].model.candidates.size or cases[0].printer.proportions:
        return beliefs[0].after.whole_axis
    if statistic:
        ends = (_had_it_been(cases[0], statistic, end) for end in statistic.shown_range)
        beliefs += filter(None, ends)
    return plots.rounded_out(window(*(belief.after for belief in beliefs)))


def _label(case: Case, mark: float, width: float) -> str:
    scale = Fraction(10) ** min(0, math.floor(math.log10(width)) + 1)
    nearest = (Fraction(mark) / scale).limit_denominator(10**6 if abs(mark) < 1e3 else 10**3)
    return str(case.printer.candidate(nearest * scale))


def _had_it_been(case: Case, statistic: Statistic, count: Amount) -> Belief | None:
    try:
        return case.had_it_seen([statistic.as_data(count)])
    except (ImpossibleDataError, NoAreaError):
        return None

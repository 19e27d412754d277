"""The same data under each prior."""

from collections.abc import Callable
from typing import Literal

from ..charts import plots
from ..charts.chart import SERIES, Chart, Mark, Panel, clipped
from ..distributions.base import window
from ..inference import needs
from ..inference.belief import Snapshot
from ..inference.case import Case
from ..inference.rivals import is_sure
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed
from ..questions.shared.solving import Solution
from ..reading.shielding import shield

NEEDS = (needs.that(lambda s: len(s.priors) > 1, "it compares two or more priors"),)
_NEAR = 0.5  # posterior standard deviations between the furthest means
_SHOWN = 12


@facts
class UnderAPrior:
    name: str
    belief: Snapshot
    answers: list[Explanation]


@facts
class Means:
    low: Printed
    high: Printed
    under: list[str]  # a prior that gives each of those
    sd: Printed
    agree: bool
    fixed: list[str]  # priors that allow only one value


@facts
class Priors:
    columns: list[UnderAPrior]
    size: int
    drawn: int
    undrawn: list[str]  # priors that have no density
    ruled_out: list[str]  # those that have no posterior
    shared: list[int]  # the questions that compare the priors, by number
    told: list[int]  # those that span the groups, if an earlier group has shown them
    leaders: Literal["none", "same", "different"]
    means: Means | None
    chart: Callable[[], Chart]


def explain(position: int, solutions: list[Solution]) -> Priors | None:
    cases = [solution.cases.each[position] for solution in solutions]
    if cases[0].has_own_prior or len(cases) < 2:
        return None
    columns = [
        UnderAPrior(
            shield(case.prior.name),
            case.belief.snapshot(),
            [each[min(position, len(each) - 1)].facts for each in solution.explained],
        )
        for solution, case in zip(solutions[:_SHOWN], cases, strict=False)
    ]
    printer, means = cases[0].printer, None
    has_values, afters = bool(cases[0].model.candidates.unknown), [c.belief.after for c in cases]
    if has_values and all(after.sd is not None for after in afters):
        ends = [pick(cases, key=lambda case: case.belief.after.centre) for pick in (min, max)]
        low, high = (case.belief.after.centre for case in ends)
        sd = min(after.width for after in afters)
        means = Means(
            printer.value(low),
            printer.value(high),
            [shield(case.prior.name) for case in ends],
            printer.number(sd),
            not high - low > sd * _NEAR,
            [shield(case.prior.name) for case in cases if is_sure(case.prior)],
        )
    drawn, leaders = (
        cases[: len(SERIES) if has_values else 3],
        {tuple(c.belief.leaders) for c in cases},
    )
    is_later = any(not case.has_own_prior for case in solutions[0].cases.each[:position])
    solved = {case.prior.name for case in cases}
    return Priors(
        columns,
        len(cases),
        len(drawn),
        [shield(case.prior.name) for case in drawn if not case.belief.before],
        [shield(prior.name) for prior in cases[0].setting.priors if prior.name not in solved],
        [n for n, question in enumerate(solutions[0].questions, 1) if question.compares_priors],
        [n for n, q in enumerate(solutions[0].questions, 1) if q.compares_groups and is_later],
        "none" if leaders == {()} else "same" if len(leaders) == 1 else "different",
        means,
        lambda: _curves(drawn) if has_values else _bars(drawn),
    )


def _name(case: Case) -> str:
    return clipped(shield(case.prior.name))


def _bars(cases: list[Case]) -> Chart:
    rows = cases[0].on_a_set.after.bar_rows
    columns = [
        (role, _name(case), list(map(case.on_a_set.printed, rows)))
        for role, case in zip(SERIES, cases, strict=False)
    ]
    return plots.named_bars([cases[0].model.candidate(index).name for index in rows], columns)


def _curves(cases: list[Case]) -> Chart:
    view = window(*(case.belief.after for case in cases))
    priors: list[Mark] = []
    posteriors: list[Mark] = []
    for role, case in zip(SERIES, cases, strict=False):
        before = case.belief.before
        priors += before.marks(view, role, label=_name(case), fill=False) if before else []
        label = "" if before else _name(case)
        posteriors += case.belief.after.marks(view, role, label=label, fill=False)
    title = cases[0].belief.after.title
    panels = (
        Panel(tuple(priors), view.span, title("prior")),
        Panel(tuple(posteriors), view.span, title("posterior")),
    )
    return Chart(panels if priors else panels[1:], "{unknown}", height=90)

"""A few lines of Python or R that reproduce the posterior, put together from snippets."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..inference.case import Case
from ..inference.on_a_set import SetBelief, Update
from ..maths.facts import facts
from ..maths.snippet import MOST_NUMBERS, Snippet, are_many, is_extreme
from ..models.shared.batches import TypedLikelihoods, observations
from ..reading.shielding import shield
from .dialect import Dialect, Spellings, as_steps

_GROUPS = 2
_ROWS = 12  # of a posterior that is printed whole
_LISTED = 40
_TABLE_LOG = 600  # past this, table.csv holds 0 or nothing
_TABLE_DIGITS = 12
_TINY, _HUGE = Fraction(1, 10**150), 10**150
_RESERVED = {"lambda": "rate"}


@facts
class Run:
    """For one group: a closed form, or else values, a prior and the factors of a likelihood."""

    group: str
    shown: Snippet
    closed: Snippet | None = None
    values: Snippet | None = None  # None for hypotheses that have none
    prior: Snippet | None = None
    likelihood: Sequence[Snippet] = ()
    counts: Snippet | None = None  # where the count is uncertain
    on_a_grid: bool = False
    steep: bool = False

    @property
    def snippets(self) -> list[Snippet]:
        return list(filter(None, (self.closed, self.values, self.prior, *self.likelihood)))

    @property
    def reads_table(self) -> bool:
        return any(each.name.startswith("tabled") for each in self.snippets)


@facts
class Check:
    runs: list[Run]
    more_groups: bool
    prior_name: str  # where there are several
    variable: str

    def dialect(self, spellings: Spellings) -> Dialect:
        logs = any(run.steep or any(each.steep for each in run.snippets) for run in self.runs)
        return Dialect(spellings, self.variable, logs=logs)


def check_of(cases: Sequence[Case]) -> Check | None:
    """None where no short code would give the same posterior."""
    runs = []
    for position, case in enumerate(cases[:_GROUPS]):
        if not (run := _run(case, position)):
            return None
        runs.append(run)
    unknown, priors = cases[0].model.candidates.unknown, cases[0].setting.priors
    variable = unknown.tex.lstrip("\\") if unknown else ""
    names = {case.prior.name for case in cases[:_GROUPS]}
    name = shield(names.pop()) if priors[1:] and len(names) == 1 else ""
    return Check(runs, len(cases) > _GROUPS, name, _RESERVED.get(variable, variable))


def _run(case: Case, position: int) -> Run | None:
    belief, prior, run = case.belief, case.prior, Run(case.group.name, _shown(case))
    size = case.model.candidates.size
    if not size and prior.point is None and prior.closed_form:
        run.closed = prior.closed_form.snippet(case.group.batches)
        return run if _fits(run.closed) else None
    run.prior, likelihood = prior.snippet(), _likelihood(case)
    run.steep = belief.evidence is not None and is_extreme(belief.evidence.log)
    if isinstance(belief, SetBelief):
        rows: dict[str, Any] = {"start": position * size, "stop": (position + 1) * size}
        if case.model.candidates.unknown and not _take_values(run, case, rows):
            return None
        logs = belief.before.masses.logs[belief.before.masses.possible]
        if not _fits(run.prior) and (logs.min() > -_TABLE_LOG or not run.steep):
            run.prior = Snippet("tabled_prior", **rows)
        if not all(map(_fits, likelihood)) and _is_in_table(belief):
            likelihood = [Snippet("tabled_likelihood", **rows)]
        if uncertain := case.group.uncertain:
            counts, weights = zip(
                *((p.count, p.weight) for p in uncertain.possibilities), strict=True
            )
            run.counts = Snippet("possible_counts", counts=counts, weights=weights)
            updates = belief.by_count.values()
            run.steep = not updates or any(is_extreme(each.evidence.log) for each in updates)
    elif prior.point is not None:
        run.values = Snippet("listed_values", values=[prior.point])
    elif not _take_grid(run, case):
        return None
    run.likelihood = list(filter(None, likelihood))
    return run if all(map(_fits, (run.prior, *likelihood))) else None


def _likelihood(case: Case) -> list[Snippet | None]:
    batches = case.group.batches
    typed = [batch.values for batch in batches if isinstance(batch, TypedLikelihoods)]
    found: list[Snippet | None] = []
    if observed := batches[:1] if case.group.uncertain else observations(batches):
        found.append(case.model.snippet(observed))
    if typed:
        is_short = sum(map(len, typed)) <= MOST_NUMBERS
        listed = Snippet("typed", steep=are_many(len(typed)), each=typed, first=not found)
        found.append(listed if is_short else None)
    return found or [Snippet("no_data", size=case.model.candidates.size)]


def _take_values(run: Run, case: Case, rows: dict[str, Any]) -> bool:
    column = case.model.candidates.values
    if steps := as_steps(column.values):
        run.values = Snippet("stepped_values", steps=steps)
    elif len(column.values) <= _LISTED:
        run.values = Snippet("listed_values", values=column.values)
    elif all(float(f"{x:.{_TABLE_DIGITS}g}") == x for x in column.floats.tolist()):
        run.values = Snippet("tabled_values", column=case.model.unknown.term, **rows)
    elif len(column.values) <= MOST_NUMBERS:
        run.values = Snippet("listed_values", values=column.values)
    return run.values is not None


def _take_grid(run: Run, case: Case) -> bool:
    from ..distributions.curve import Curve
    from .check_grid import grid_for

    curve = case.belief.after
    assert isinstance(curve, Curve)
    run.values, run.on_a_grid = grid_for(curve, case.model.digits), True
    run.steep = is_extreme(curve.area.log)
    return run.values is not None


def _is_in_table(belief: SetBelief) -> bool:
    if not isinstance(belief, Update):
        return False
    return max(-belief.evidence.log, float(belief.likelihood.logs.max())) < _TABLE_LOG


def _shown(case: Case) -> Snippet:
    candidates, after = case.model.candidates, case.belief.after
    if 0 < candidates.size <= _ROWS or case.prior.point is not None:
        return Snippet("column", names=candidates.names if candidates.named else ())
    if not candidates.unknown:
        return Snippet("highest")
    # Every set has both, and a long one is slow to find them.
    has_mean = bool(candidates.size) or after.mean is not None
    has_sd = bool(candidates.size) or after.variance is not None
    return Snippet(
        "summary", names=["mean", "sd"] if has_sd else ["mean" if has_mean else "median"]
    )


def _fits(part: object) -> bool:
    """Whether a snippet is there, and floats can hold its numbers."""
    if isinstance(part, Snippet):
        return all(_fits(each) for each in part.given.values() if each is not None)
    if isinstance(part, list | tuple):
        return all(map(_fits, part))
    if isinstance(part, Fraction):
        return not part or _TINY < abs(part) < _HUGE
    return part is not None

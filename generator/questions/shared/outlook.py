"""The story of a forecast: which endings succeed, and how probable each is."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from ...charts.chart import Chart
from ...charts.endings import grid_of_endings, row_of_endings
from ...distributions import sums
from ...inference.endings import Endings
from ...inference.success import Success
from ...maths import terms
from ...maths.amounts import Floats, Mask, log_sum
from ...maths.facts import Explanation, facts
from ...maths.printing import Printed
from ...maths.real import Real
from ...maths.scale import Verdict, verdict

_ROWS = 12
_RUNS = 4

Runs = list[tuple[int, int]]  # of counts among the trials to come; empty if they are too many


@facts
class Ending:
    counts: list[int]  # one for each arm
    chance: Printed
    held: Printed
    succeeds: bool


@facts
class Slice:
    """The endings that share a count in the second arm."""

    count: int
    chance: Printed
    runs: Runs
    then: Printed
    both: Printed


@facts
class Outlook:
    story: Literal["over", "sure", "hopeless", "open"]
    chance: Verdict
    now: Printed
    there_now: bool
    to_come: list[int]  # in each arm
    example: Ending  # the likeliest that succeeds or, failing that, the likeliest
    method: Explanation | None  # of the prediction, for the first arm with trials to come
    predicted: terms.Line | None
    area: Explanation | None  # behind the example, with one arm
    runs: Runs  # with one arm
    border: list[Ending]  # with one arm
    slices: list[Slice]  # with two
    abridged: bool
    total: terms.Line | None
    coarse: bool
    chart: Callable[[], Chart]


def outlook(success: Success) -> Outlook:
    arms, succeeds, logs = success.arms, success.succeeds, success.logs
    printer, alone = arms[0].case.printer, len(arms) == 1
    now = success.held([arm.now for arm in arms])
    among = np.where(succeeds, logs, -np.inf) if succeeds.any() else logs
    example = [int(k) for k in np.unravel_index(among.argmax(), among.shape)]
    going = next(((a, k) for a, k in zip(arms, example, strict=True) if a.to_come), None)
    is_open = bool(succeeds.any() and (succeeds != success.possible).any())
    shares = among if alone else np.array([log_sum(column) for column in among.T])
    listed = _leading(shares) if is_open else []
    abridged = len(listed) < (shares > -np.inf).sum()
    added = sums.abridged(
        lambda k: terms.chance(arms[0].masses.at(k) if alone else _slice_share(success, k)),
        listed,
        shares > -np.inf,
    )
    area = None
    if alone:
        area = arms[0].posterior(example[0]).explain_chance(printer, success.bounds, arms[0].now)
    return Outlook(
        story="over"
        if not going
        else "open"
        if is_open
        else "sure"
        if succeeds.any()
        else "hopeless",
        chance=verdict(printer, success.chance),
        now=printer.chance(now, apart_from=success.level),
        there_now=success.reaches(now),
        to_come=[arm.to_come for arm in arms],
        example=_ending(success, example),
        method=going[0].prediction.method if going else None,
        predicted=_predicted(*going) if going else None,
        area=area,
        runs=_runs(succeeds) if alone else [],
        border=[_ending(success, [k]) for k in _border(success)] if alone and is_open else [],
        slices=[] if alone else [_slice(success, k) for k in listed],
        abridged=bool(abridged),
        total=terms.chance_line(printer, added, success.chance) if listed[1:] else None,
        coarse=any(arm.case.too_coarse for arm in arms),
        chart=lambda: (row_of_endings if alone else grid_of_endings)(logs, succeeds),
    )


def _leading(logs: Floats) -> list[int]:
    best = np.argsort(-logs, kind="stable")[:_ROWS]
    return sorted(best[logs[best] > -np.inf].tolist())


def _predicted(arm: Endings, count: int) -> terms.Line:
    return terms.chance_line(arm.case.printer, arm.prediction.term(count), arm.masses.at(count))


def _ending(success: Success, counts: list[int]) -> Ending:
    printer, chance = success.arms[0].case.printer, Real.of(1)
    for arm, count in zip(success.arms, counts, strict=True):
        chance *= arm.masses.at(count)
    held = printer.chance(success.held_at(counts), apart_from=success.level)
    return Ending(counts, printer.chance(chance), held, bool(success.succeeds[tuple(counts)]))


def _border(success: Success) -> list[int]:
    """Every possible ending if they are few, or else the two on each side of a change."""
    counts = np.flatnonzero(success.possible)
    if len(counts) > _ROWS:
        changes = np.flatnonzero(np.diff(success.succeeds[counts]))[: _ROWS // 4]
        counts = counts[np.unique(np.add.outer(changes, [-1, 0, 1, 2]).clip(0, len(counts) - 1))]
    return list(map(int, counts))


def _runs(succeeds: Mask) -> Runs:
    ends = np.flatnonzero(np.diff(succeeds, prepend=False, append=False)).reshape(-1, 2)
    return [(start, stop - 1) for start, stop in ends.tolist()] if len(ends) <= _RUNS else []


def _slice_share(success: Success, count: int) -> Real:
    first, second = success.arms
    return second.masses.at(count) * first.masses.chance(success.succeeds[:, count]).yes


def _slice(success: Success, count: int) -> Slice:
    (first, second), succeeds = success.arms, success.succeeds[:, count]
    chances = second.masses.at(count), first.masses.chance(succeeds).yes
    own, then, both = map(first.case.printer.chance, (*chances, _slice_share(success, count)))
    return Slice(count, own, _runs(succeeds), then, both)

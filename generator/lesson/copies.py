"""What each student gets: a scenario or a sheet, as it was written or in variants."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..reading.problems import read_each
from .lesson import Lesson
from .results import Results, solve
from .scenario import Scenario
from .sheet import Sheet, Work, problems_of
from .statement import Statement, statement

if TYPE_CHECKING:
    from .likeness import Published


@dataclass(frozen=True)
class Problem:
    """A scenario, or one variant of it. It is solved where and when that is first needed."""

    scenario: Scenario

    @cached_property
    def statement(self) -> Statement:
        return statement(self.scenario)

    @cached_property
    def results(self) -> Results:
        return solve(self.scenario)

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.results)


@dataclass(frozen=True)
class Copy:
    problems: tuple[Problem, ...]
    variant: int | None = None
    seed: int = 0

    def twin(self) -> "Copy":
        """The same copy, for one use: what is worked out for it is not kept with this one."""
        return replace(self, problems=tuple(map(copy.copy, self.problems)))


def original(work: Work) -> Copy:
    """Raises what solving its problems would."""
    problems = tuple(map(Problem, problems_of(work)))
    read_each(lambda problem: problem.results, problems)
    return Copy(problems)


def in_variants(
    work: Work, count: int, seed: int, published: "Sequence[Published]" = ()
) -> tuple[list[Copy], list[str]]:
    """With remarks for the author. One seed gives the same copies to every output.

    `published` is what the site has of each problem, which the variants of a sheet skip.
    """
    from .likeness import Published
    from .variants import can_vary, in_the_site, repeats, variants

    published = published or [Published()] * len(problems_of(work))
    if not isinstance(work, Sheet):
        drawn = variants(work, count, seed)
        dealt = [drawn[n % len(drawn)] for n in range(count)]
        copies = [Copy((Problem(each),), n, seed) for n, each in enumerate(dealt, 1)]
        return copies, repeats(drawn, count) + in_the_site(dealt, published[0])
    remarks = []
    any_varies = any(map(can_vary, work.problems))

    def column(numbered: tuple[int, Scenario]) -> list[Scenario]:
        number, scenario = numbered
        public = published[number - 1]
        if any_varies and not can_vary(scenario):
            leak = ", and its answers are in the site" * bool(public.whole)
            remarks.append(
                f"Problem {number} is the same in every variant{leak}. To change it, use vary."
            )
            return [scenario] * count
        drawn = variants(scenario, count, (seed, number), public)
        dealt = _dealt(drawn, count, (seed, number))
        leaks = in_the_site(dealt, public)
        found = repeats(drawn, count, besides=bool(public.whole) and not leaks) + leaks
        remarks.extend(f"Problem {number}: {remark}" for remark in found)
        return dealt

    rows = zip(*read_each(column, enumerate(work.problems, 1)), strict=True)
    return [Copy(tuple(map(Problem, row)), n, seed) for n, row in enumerate(rows, 1)], remarks


def _dealt(drawn: list[Scenario], count: int, seed: tuple[int, int]) -> list[Scenario]:
    """Repeats are shuffled, so that two students who share one problem seldom share the next."""
    random, dealt = np.random.default_rng(seed), list(drawn)
    while len(dealt) < count:
        dealt += [drawn[at] for at in random.permutation(len(drawn))]
    return dealt[:count]

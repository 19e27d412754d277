"""Variants that are unlike each other, and are all worth setting.

Nothing here knows how many are wanted, so each variant is the same in a run of any length.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush, heapreplace
from itertools import count

from ..inference.simulation import draw_group
from ..models.shared.base import Random
from ..reading.problems import InputError, Problem
from .likeness import Likeness, givens, likeness
from .merit import Merit, merit
from .results import solve
from .scenario import Drawn, Scenario
from .vary import Combination, Vary

PATIENCE = 2000  # draws in a row that bring nothing new, before the search ends
_FIRST_LOOK = 200  # for one with no degenerate answer, before some are taken to be inevitable
_CHOICE, _CHOICE_FOR_EACH = 60, 1.5  # looked at, before the best so far will do
_SOLVING = 5  # what a draw that had to be solved costs of the patience


@dataclass
class Search:
    plain: Scenario
    vary: Vary | None
    simulate: str | None
    random: Random
    shunned: Likeness = frozenset()
    skipped: dict[Combination, Problem] = field(default_factory=dict)
    obstacle: Problem | None = None  # what was last wrong with simulated data
    _misses: int = 0
    _avoided: bool = False
    _answers: set[Hashable] = field(default_factory=set)
    _seen: Counter[Hashable] = field(default_factory=Counter)

    def variants(self) -> Iterator[Scenario]:
        fresh, order = self._fresh(), count()
        pool: list[tuple[tuple[int, ...], int, Scenario, Merit]] = []
        floor, looked = None, 0
        for taken in count():
            while True:
                while pool and (now := self._cost(*pool[0][2:])) != pool[0][0]:
                    heapreplace(pool, (now, *pool[0][1:]))  # costs only rise
                if pool:
                    degenerate, *rest = pool[0][0]
                    is_worse = degenerate > (floor or 0)
                    enough = _FIRST_LOOK if is_worse else _CHOICE + _CHOICE_FOR_EACH * taken
                    if looked >= enough or not (is_worse or any(rest)):
                        break
                if not (found := next(fresh, None)):
                    break
                looked += 1
                if floor is not None and found[1].degenerate > floor:
                    self._avoided, self._misses = True, self._misses + _SOLVING
                else:
                    heappush(pool, (self._cost(*found), next(order), *found))
                    self._misses = 0
            if not pool:
                return
            _, _, variant, its = heappop(pool)
            if floor is None:
                floor = its.degenerate
                kept = sorted(entry for entry in pool if entry[3].degenerate <= floor)
                self._avoided, pool = len(kept) < len(pool), kept
            self._seen.update(_marks(variant, its))
            self._answers.add(its.answers or taken)
            yield self.with_findings(variant, likeness(variant, variant.simulated, its))

    def with_findings(self, variant: Scenario, its: Likeness) -> Scenario:
        return replace(variant, drawn=Drawn(len(self._answers), self._avoided, self.skips(), its))

    def skips(self) -> str:
        """The first combination that could not be used, and why."""
        return next((self.vary.fault(*each) for each in self.skipped.items() if self.vary), "")

    def _cost(self, variant: Scenario, its: Merit) -> tuple[int, ...]:
        whole, data, *single = (self._seen[mark] for mark in _marks(variant, its))
        return its.degenerate, whole, its.dull, data, sum(single)

    def _fresh(self) -> Iterator[tuple[Scenario, Merit]]:
        read: dict[Combination, Scenario] = {}
        seen: set[Hashable] = set()
        sizes = [name.size for name in self.vary.names] if self.vary else []
        for combination in _combinations(sizes, self.random, endless=bool(self.simulate)):
            self._misses += 1
            if self._misses > PATIENCE:
                return
            if combination in self.skipped:
                continue
            try:
                if combination not in read:
                    again = self.vary and self.vary.again(self.plain, combination)
                    read[combination] = again or self.plain
                variant = read[combination]
                if self.simulate:
                    variant = with_other_data(variant, self.simulate, self.random)
                    self._misses += sum(g.size for g in variant.groups if g.in_order) // 1000
                    key = combination, tuple(group.batches for group in variant.groups)
                    if key in seen or plans(variant) != plans(read[combination]):
                        continue
                    seen.add(key)
                its = merit(solve(variant))
                if self.shunned.isdisjoint(likeness(variant, variant.simulated, its)):
                    yield variant, its
                else:
                    self._misses += _SOLVING
            except InputError as error:
                if self.simulate and combination in read:
                    self.obstacle = error.problems[0]
                else:
                    self.skipped[combination] = error.problems[0]


def with_other_data(scenario: Scenario, belief: str, random: Random) -> Scenario:
    after = belief == "posterior"
    groups = (draw_group(scenario, group, random, posterior=after) for group in scenario.groups)
    return replace(scenario, groups=tuple(groups))


def plans(scenario: Scenario) -> list[list[Hashable]]:
    """A draw may fall short of them: an urn may hold too few, and a run may never end."""
    return [[batch.plan for batch in group.batches] for group in scenario.groups]


def _marks(variant: Scenario, its: Merit) -> list[Hashable]:
    """What another variant should not share: all the answers, the givens, and each answer."""
    given = givens(variant, variant.simulated)
    return [its.answers or given, (None, given), *enumerate(its.answers)]


def _combinations(sizes: Sequence[int], random: Random, *, endless: bool) -> Iterator[Combination]:
    """Each name is dealt from a pack of its own, so its values are used evenly."""
    packs, total = [_dealt(size, random) for size in sizes], math.prod(sizes)
    while True:
        seen: set[Combination] = set()
        while len(seen) < total:
            combination = tuple(map(next, packs))
            while combination in seen:
                combination = _following(combination, sizes)
            seen.add(combination)
            yield combination
        if not endless:
            return


def _dealt(size: int, random: Random) -> Iterator[int]:
    while True:
        yield from random.permutation(size).tolist()


def _following(combination: Combination, sizes: Sequence[int]) -> Combination:
    digits = list(combination)
    for at, size in enumerate(sizes):
        digits[at] = (digits[at] + 1) % size
        if digits[at]:
            break
    return tuple(digits)

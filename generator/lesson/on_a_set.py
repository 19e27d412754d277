"""An update on a set of candidates, and what batches or a further layer add to it."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..charts.chart import Chart
from ..distributions.base import overlay
from ..distributions.spread import Moments, Spread, spread
from ..inference.belief import ImpossibleDataError
from ..inference.case import believe
from ..inference.on_a_set import SetBelief, update
from ..maths import terms
from ..maths.candidates import NAMES_LISTED, Candidate, Several
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed
from .recipe import Recipe, recipe
from .result import Overview, Table, overview, table
from .statement import MOST_ROWS, worksheet_rows
from .update import BATCHES_WORKED, Part


@facts
class ExampleRow:
    position: int
    cells: list[Printed]  # all but the posterior


@facts
class InTurn:
    leader: Candidate
    lines: list[terms.Line]
    top: Printed


@facts
class Ignored:
    """The answer without the model's extra layer."""

    leaders: Several
    plain_leaders: Several
    spread: Spread
    chart: Callable[[], Chart]


class SetPart(Part):
    @property
    def _belief(self) -> SetBelief:
        return self._case.on_a_set

    @cached_property
    def opening(self) -> Explanation | None:
        return self._case.model.opening(self._case.group.batches, self._belief.leaders[0])

    @cached_property
    def recipe(self) -> Recipe:
        assert self._belief.update
        return recipe(self._belief.update)

    @cached_property
    def table(self) -> Table:
        size, after = self._case.model.candidates.size, self._belief.after
        if size <= MOST_ROWS:
            return self._table(set(range(size)))
        matter = after.masses.logs > after.masses.logs.max() + np.log(1e-3)
        named = [index for q in self._questions for index in q.named_candidates[:2]][:6]
        rows, logs = after.ranking.best_of(matter, 15), after.masses.logs
        level = np.flatnonzero(np.abs(logs - logs[rows].min()) < 1e-10)  # with the last one shown
        rows += level.tolist() if len(level) <= 4 else []
        return self._table({*rows, *after.ranking.first(3), *named})

    @cached_property
    def key_table(self) -> Table:
        size = self._case.model.candidates.size
        return self.table if size <= MOST_ROWS else self._table(set(worksheet_rows(size)))

    def _table(self, rows: set[int]) -> Table:
        """With every leader that its caption may name."""
        return table(self._case, sorted({*rows, *self._belief.leaders[:NAMES_LISTED]}))

    @cached_property
    def overview(self) -> Overview:
        return overview(self._case)

    @cached_property
    def in_turn(self) -> InTurn:
        """The leader followed through the batches, each posterior serving as the next prior."""
        case, leader, worked = (
            self._case,
            self._belief.leaders[0],
            self._case.group.batches[:BATCHES_WORKED],
        )
        beliefs = [update(case.model, case.prior, worked[:done]) for done in range(len(worked) + 1)]
        quotients = []
        for done, (before, after) in enumerate(pairwise(beliefs)):
            fits = case.model.after(worked[:done]).likelihood([worked[done]]).amounts()
            top = terms.times(terms.worked(fits.at(leader)), terms.chance(before.of(leader)))
            evidence = terms.worked((fits * before.after.masses).total())
            quotients.append((terms.over(top, evidence), after.printed(leader)))
        lines = terms.lines(case.printer, quotients)
        return InTurn(case.model.candidate(leader), lines, self._belief.printed(leader))

    @cached_property
    def ignored(self) -> Ignored | None:
        """None if the plainer model could not have given these data."""
        case, full = self._case, self._belief
        plainer = case.model.plainer
        assert plainer
        try:
            plain = believe(plainer, case.prior, case.group.batches)
        except ImpossibleDataError:
            return None
        return Ignored(
            case.model.several(full.leaders),
            case.model.several(plain.leaders),
            spread(case.printer, Moments.of(full.after), Moments.of(plain.after)),
            lambda: overlay(full.after, plain.after),
        )

    def example_row(self) -> ExampleRow | None:
        """A row that is neither among the leaders nor asked about."""
        belief, candidates = self._belief, self._case.model.candidates
        if not belief.update or candidates.size < 5:
            return None
        telling = {*belief.leaders, *belief.after.ranking.first(3)}
        telling |= {index for q in self._questions for index in q.named_candidates}
        asked_values = {q.named_value for q in self._questions}
        for position, index in enumerate(worksheet_rows(candidates.size)):
            is_asked = candidates.unknown and candidates.values[index] in asked_values
            if belief.of(index) and not (index in telling or is_asked):
                (row,) = table(self._case, [index]).rows
                return ExampleRow(position, [row.prior, *row.middle])
        return None

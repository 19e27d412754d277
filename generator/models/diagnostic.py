"""Named hypotheses, and tests whose results are independent once the hypothesis is given."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from ..distributions.base import Distribution
from ..distributions.pmf import Pmf
from ..maths import terms
from ..maths.candidates import Candidate, Candidates
from ..maths.columns import Column
from ..maths.facts import facts
from ..maths.printing import Printed
from ..maths.real import Real
from ..reading import schema, values
from ..reading.fields import Fields
from ..reading.nodes import Mapping, Node, Sequence
from ..reading.problems import UnanswerableError
from ..reading.shielding import shield
from ..reading.words import Noun, read_words
from . import categorical
from .categorical import Categorical, OutcomeTable
from .shared import two_outcomes
from .shared.accuracy import Test, read_tests
from .shared.base import Ability, Batches, Misworked, Model, Random
from .shared.batches import ORDER_PRINTED, Batch, Group, Recount
from .shared.candidates import check_size, read_names
from .shared.hypotheses import Table
from .shared.outcomes import OutcomeModel
from .shared.prediction import Prediction
from .shared.results import Result, ResultPrediction, read_results
from .shared.tallies import Tally, in_order, pooled, tallies

if TYPE_CHECKING:
    from ..reading.file_request import Request

WORDS = replace(categorical.WORDS, trial=Noun("test", "tests"))
SCHEMA = {
    "tests": {
        "description": "Tests of the hypotheses, each under its name.",
        "type": "object",
        "minProperties": 1,
        "additionalProperties": {
            "type": "object",
            "properties": {
                "sensitivity": schema.number("The chance of positive under the first hypothesis."),
                "specificity": schema.number("The chance of negative under the second."),
            },
            "additionalProperties": {"anyOf": [schema.NAMES, schema.NUMBERS_BY_NAME]},
        },
    }
}
_RESULTS_WORKED = 6


def read(fields: Fields, digits: int) -> "Diagnostic | None":
    words = fields.read("words", lambda node: read_words(node, WORDS), WORDS)
    fields.used.add("tests")
    if not (names := fields.read("hypotheses", _names, None)):
        return None
    hypotheses = Categorical(Candidates(names, named=True), words, digits, (), ())
    if not (tests := fields.read("tests", lambda node: read_tests(node, hypotheses), None)):
        return None
    outcomes = [f"{t.name}: {o}" if tests[1:] else o for t in tests for o in t.alone.outcomes]
    return Diagnostic(hypotheses.candidates, words, digits, tuple(outcomes), tests)


def _names(node: Node) -> tuple[str, ...]:
    if not isinstance(node, Sequence):
        raise node.place.error(
            "with tests, the hypotheses are names alone, as in [ill, well]. "
            "Their outcomes go under a test."
        )
    check_size(node)
    return read_names(node.items)


@facts
class Accuracies:
    rated: list[tuple[str, Printed, Printed]]
    tabled: list[tuple[str, list[OutcomeTable]]]
    size: int


@facts
class ResultChances:
    """What the sensitivity and the specificity say of a result that was seen."""

    result: str
    is_positive: bool
    lines: list[tuple[Candidate, terms.Line]]


@dataclass(frozen=True)
class Diagnostic(OutcomeModel):
    """Its outcomes are the results of all the tests, one test after another."""

    predicts_outcomes = True
    tests: tuple[Test, ...]
    next_tests: tuple[int, ...] = ()  # those whose results a question names

    @cached_property
    def results(self) -> list[Result]:
        tests = enumerate(self.tests)
        return [(at, own) for at, test in tests for own in range(len(test.alone.outcomes))]

    @cached_property
    def _outcome_of(self) -> dict[Result, int]:
        return {result: outcome for outcome, result in enumerate(self.results)}

    def chance(self, outcome: int) -> Column:
        at, own = self.results[outcome]
        return self.tests[at].alone.chance(own)

    @property
    def has_condition(self) -> bool:
        return self.candidates.size == 2

    @property
    def names(self) -> tuple[str, ...]:
        return (*super().names, *(test.name for test in self.tests))

    def lacks(self, ability: Ability, group: Group) -> str | None:
        if ability in (Ability.TWO_OUTCOMES, Ability.STATISTIC) and self.tests[1:]:
            return "it counts the results of one test that is repeated, and there are several tests"
        return self.tests[0].alone.lacks(ability, group)

    def read_batch(self, node: Node) -> Batch:
        name = values.fold(self.tests[0].name)
        names_a_test = any(
            isinstance(item, Mapping) and (item is not node or name in values.keys(item))
            for item in values.items(node)
        )
        is_counts = any(self.spellings.one(key) is not None for key in values.keys(node))
        if is_counts and not (self.tests[1:] or names_a_test):
            return super().read_batch(node)
        order = [self._outcome_of[result] for result in read_results(node, self.tests)]
        return in_order(order, len(self.outcomes))

    def read_file(self, request: "Request") -> dict[str, Batch]:
        raise request.place.error(
            "all the results of tests are about one case, and a file's rows are usually different "
            "cases. Type the results or, to estimate how common the condition is, use coins with "
            "misread."
        )

    def as_typed(self, observed: Batch) -> object:
        if not (order := tallies([observed])[0].order):
            return super().as_typed(observed)
        return [dict([self._named(outcome)]) for outcome in order]

    def _named(self, outcome: int) -> tuple[str, str]:
        at, own = self.results[outcome]
        return self.tests[at].name, self.tests[at].alone.outcomes[own]

    def recount(self, batches: Batches) -> Recount:
        whole, found = super().recount(batches), dict[str, tuple[str, ...]]()
        if whole.total <= ORDER_PRINTED:
            for tally in tallies(batches):
                unordered = np.repeat(np.arange(len(tally.counts)), tally.counts).tolist()
                for test, result in map(self._named, tally.order or unordered):
                    found[test] = (*found.get(test, ()), result)
        return replace(whole, results=found)

    def draw(self, truth: int, like: Batches, random: Random) -> tuple[Batch, ...]:
        """The same tests, in the same order."""

        def again(tally: Tally) -> Batch:
            if not tally.order:
                return self.tests[0].alone.draw(truth, [tally], random)[0]
            order = np.array(tally.order)
            runs = np.array(self.results)[order, 0]
            for at in np.unique(runs).tolist():
                pool, places = self.tests[at].alone.pool(truth), np.flatnonzero(runs == at)
                drawn = random.choice(len(pool), len(places), p=pool / pool.sum())
                order[places] = self._outcome_of[at, 0] + drawn
            return in_order(order.tolist(), len(self.outcomes))

        return tuple(map(again, tallies(like)))

    def predict(self, posterior: Pmf, seen: Batches, count: int) -> Prediction:
        each = {test.name: test.alone.predict(posterior, (), count) for test in self.tests}
        return ResultPrediction(each) if self.tests[1:] else each[self.tests[0].name]

    def misworked(self, batches: Batches) -> Misworked:
        def rated(tables: Callable[[Table, Table], tuple[Table, Table]]) -> tuple[Model, Batches]:
            tests = (
                replace(t, alone=replace(t.alone, tables=tables(*t.alone.tables)))
                if t.is_rated
                else t
                for t in self.tests
            )
            return replace(self, tests=tuple(tests)), batches

        def turned(table: Table) -> Table:
            return {0: table[1], 1: table[0]}

        return {
            "specificity_as_error": rated(lambda ill, well: (ill, turned(well))),
            "rates_swapped": rated(lambda ill, well: (turned(well), turned(ill))),
        }

    def expecting(self, outcomes: tuple[int, ...]) -> Self:
        return replace(self, next_tests=tuple({self.results[o][0] for o in outcomes}))

    def predictive(self, belief: Distribution, seen: Batches, count: int) -> Distribution:
        if not self.tests[1:]:
            return self.tests[0].alone.predictive(belief, (), count)
        if len(self.next_tests) != 1:
            raise UnanswerableError(
                "with several tests, the next result depends on which is run. Ask for the "
                "probability of results of one test, or for predict, which answers for each"
            )
        (at,) = self.next_tests
        alone, first = self.tests[at].alone, self._outcome_of[at, 0]
        tables = tuple({first + o: weight for o, weight in t.items()} for t in alone.tables)
        return replace(alone, outcomes=self.outcomes, tables=tables).predictive(belief, (), count)

    def setting(self, batches: Batches, most: int | None) -> Accuracies:
        rated, tabled, given = [], [], self.printer.given
        for at, test in enumerate(self.tests):
            name, chance = shield(test.name), test.alone.chance
            if test.is_rated:
                rated.append((name, given(chance(0)[0]), given(chance(1)[1])))
            else:
                counts = zip(self.results, pooled(batches), strict=False)
                seen = Tally(tuple(count for (owner, _), count in counts if owner == at))
                tabled.append((name, test.alone.setting([seen], most)))
        return Accuracies(rated, tabled, len(self.tests))

    def opening(self, batches: Batches, leader: int) -> list[ResultChances]:
        seen = [outcome for outcome, count in enumerate(pooled(batches)) if count]
        rated = [outcome for outcome in seen if self.tests[self.results[outcome][0]].is_rated]
        return list(map(self._result_chances, rated[:_RESULTS_WORKED]))

    def _result_chances(self, outcome: int) -> ResultChances:
        own, lines = self.results[outcome][1], []
        for index, chance in enumerate(self.chance(outcome).values):
            error = terms.minus(terms.given(1), terms.given(1 - chance))
            term = terms.given(chance) if index == own else error
            line = terms.line(self.printer, term, self.printer.given(chance))
            lines.append((self.candidate(index), line))
        return ResultChances(shield(self.outcomes[outcome]), not own, lines)

    def margins(
        self, group: Group, ahead: int, behind: int, lead: Real | None
    ) -> two_outcomes.Margins:
        """The further result that would soonest turn the race."""
        every = range(len(self.outcomes))
        turns = filter(None, (two_outcomes.turn(self, o, ahead, behind, lead) for o in every))
        return two_outcomes.Margins("none", None, min(turns, key=lambda t: t.count, default=None))

"""Named hypotheses, each with its own chances of any number of outcomes."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..distributions import sums
from ..distributions.base import Distribution
from ..distributions.pmf import Pmf
from ..maths import terms
from ..maths.amounts import Amounts, Floats
from ..maths.candidates import Candidate, Candidates
from ..maths.columns import Column
from ..maths.facts import facts
from ..maths.printing import Printed
from ..maths.real import log_of
from ..reading import numbers, schema
from ..reading.fields import Fields
from ..reading.problems import UnanswerableError
from ..reading.shielding import shield
from ..reading.words import Noun, Words, read_words
from .shared.base import Ability, Batches, Random
from .shared.batches import Batch, Group
from .shared.hypotheses import Table, is_counted, read_hypotheses
from .shared.next_outcome import OutcomePrediction
from .shared.outcomes import OutcomeModel, shuffled
from .shared.tallies import pooled

WORDS = Words(
    Noun("hypothesis", "hypotheses"), Noun("observation", "observations"), Noun("bias", "biases")
)
SCHEMA = {
    "hypotheses": {
        "description": (
            "Named hypotheses, each with counts or probabilities of its outcomes, or a list of "
            "equally likely ones. Or names alone, for typed likelihoods."
        ),
        "anyOf": [
            schema.NAMES,
            {
                "type": "object",
                "additionalProperties": {"anyOf": [schema.NAMES, schema.NUMBERS_BY_NAME]},
            },
        ],
    }
}
_COLUMNS = 12


def read(fields: Fields, digits: int) -> "Categorical | None":
    words = fields.read("words", lambda node: read_words(node, WORDS), WORDS)
    if not (found := fields.read("hypotheses", read_hypotheses, None)):
        return None
    names, outcomes, tables = found
    return Categorical(Candidates(names, named=True), words, digits, outcomes, tables)


@facts
class WeightedOutcomes:
    pass


@facts
class OutcomeTable:
    outcomes: list[str]
    counted: bool
    rows: list[tuple[Candidate, list[Printed]]]
    left_out: int
    complete: bool
    continued: bool


@dataclass(frozen=True)
class Categorical(OutcomeModel):
    look_up = "BINOM"
    predicts_outcomes = True
    tables: tuple[Table, ...]  # none, where the hypotheses are names alone

    @cached_property
    def totals(self) -> Column:
        return Column(numbers.total(table.values()) for table in self.tables)

    @cached_property
    def counted(self) -> bool:
        return bool(self.tables) and all(map(is_counted, self.tables))

    @cached_property
    def _chances(self) -> dict[int, Column]:
        return {}

    def chance(self, outcome: int) -> Column:
        if outcome not in self._chances:
            none = Fraction(0)
            self._chances[outcome] = Column(
                table[outcome] / total if table.get(outcome) else none
                for table, total in zip(self.tables, self.totals.values, strict=True)
            )
        return self._chances[outcome]

    def lacks(self, ability: Ability, group: Group) -> str | None:
        if ability is Ability.VALUES:
            return "it is about a number, such as a bias, and named hypotheses have none"
        if ability is Ability.PREDICTION and not self.outcomes:
            return "these hypotheses are names alone, with no outcomes"
        return super().lacks(ability, group)

    def predict(self, posterior: Pmf, seen: Batches, count: int) -> OutcomePrediction:
        left, masses, size = self.after(seen), posterior.masses, len(self.outcomes)
        exact = [Fraction(0)] * size if masses.exact and size * len(masses) < 5000 else None
        outcomes: list[int] = []
        shares = []
        for index in np.flatnonzero(masses.possible).tolist():
            if not (total := left.totals[index]):
                raise UnanswerableError(
                    f"'{self.candidates.names[index]}' has nothing left to draw"
                )
            table, scale = left.tables[index], float(masses.logs[index]) - log_of(total)
            outcomes += table
            shares += [log_of(weight) + scale for weight in table.values()]
            if exact and masses.exact:
                for outcome, weight in table.items():
                    exact[outcome] += masses.exact[index] * weight / total
        logs = np.full(size, -np.inf)
        np.logaddexp.at(logs, outcomes, shares)

        def term(outcome: int) -> terms.Term:
            return sums.averaged(
                posterior, lambda i: terms.given(left.tables[i].get(outcome, 0) / left.totals[i])
            )

        return OutcomePrediction(
            self, Amounts(logs, tuple(exact) if exact else None).normalised(), term
        )

    def predictive(self, belief: Distribution, seen: Batches, count: int) -> Distribution:
        from ..distributions.future import Origin
        from ..distributions.future_count import FutureTable

        assert isinstance(belief, Pmf)
        found, origin = self.predict(belief, seen, count), Origin(1, lambda _: WeightedOutcomes())
        outcomes = Candidates(self.outcomes, named=True)
        return FutureTable(outcomes, found.masses, origin=origin, term=found.term)

    def pool(self, truth: int) -> Floats:
        return np.array([float(self.tables[truth].get(o, 0)) for o in range(len(self.outcomes))])

    def draw(self, truth: int, like: Batches, random: Random) -> tuple[Batch, ...]:
        chances = (pool := self.pool(truth)) / pool.sum()
        return tuple(
            shuffled(random.multinomial(b.size, chances).tolist(), b, random) for b in like
        )

    def setting(self, batches: Batches, most: int | None) -> list[OutcomeTable]:
        """What each hypothesis says about the outcomes, in as many tables as their width needs."""
        rows, shown = range(self.candidates.size)[:most], list(range(len(self.outcomes)))
        if most and len(shown) * len(rows) > most * _COLUMNS:
            seen = [outcome for outcome, count in enumerate(pooled(batches)) if count]
            shown = seen[: _COLUMNS * max(1, most // len(rows))]

        def cells(index: int, outcomes: list[int]) -> list[Printed]:
            total, weights = self.totals[index], [self.tables[index].get(o, 0) for o in outcomes]
            row = [*weights, total] if self.counted else [weight / total for weight in weights]
            return list(map(self.printer.given, row))

        return [
            OutcomeTable(
                [shield(self.outcomes[outcome]) for outcome in outcomes],
                self.counted,
                [(self.candidate(index), cells(index, outcomes)) for index in rows],
                self.candidates.size - len(rows),
                len(shown) == len(self.outcomes),
                bool(start),
            )
            for start in range(0, len(shown), _COLUMNS)
            if (outcomes := shown[start : start + _COLUMNS])
        ]

"""What models share when each trial has one of some named outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal

import numpy as np

from ...distributions.base import Distribution
from ...maths.factors import Factor
from ...maths.facts import Explanation, facts
from ...maths.printing import Printed
from ...maths.product import Product
from ...maths.real import Real
from ...maths.snippet import MOST_NUMBERS, Snippet, are_many
from ...reading import values
from ...reading.nodes import Node
from ...reading.outcomes import Spellings
from ...reading.shielding import shield
from . import two_outcomes
from .base import Ability, Batches, Misworked, Model, Random
from .batches import LONGEST_LIST, ORDER_PRINTED, Batch, Group, Recount, UncertainCount
from .statistic import Amount, Statistic
from .tallies import Stopped, Tally, TallyReader, pooled, tallies

if TYPE_CHECKING:
    from ...reading.file_request import Request

_NO_OUTCOMES = (
    "these hypotheses have names but no outcomes, so type their likelihoods: "
    "{likelihood: {A: 0.04, B: 0.014}}."
)


@facts
class Count:
    outcome: str
    count: int


@facts
class Label:
    label: str
    first: bool  # whether it is the first of a coin's two outcomes


@facts
class Outcomes:
    story: Literal["none", "one", "several"]
    size: int
    counts: list[Count]
    other_outcomes: int
    order: list[Label]
    cut_short: bool


@facts
class Trials:
    size: int
    share: Printed


@facts
class ImpossibleOutcome:
    outcome: str
    supply: int  # how many of it the candidate could give
    position: int | None


class FirstOutcomeCount(Statistic):
    seen: int

    def __init__(self, model: Model, counts: Sequence[int]) -> None:
        self.model, self.seen, self.trials = model, counts[0], sum(counts)
        self.most = self.trials

    @property
    def shown_range(self) -> tuple[int, int]:
        return 0, self.trials

    @property
    def study(self) -> Trials:
        share = self.model.printer.chance(Fraction(self.seen, self.trials or 1))
        return Trials(self.trials, share)

    def repeat(self, belief: Distribution) -> Distribution:
        from .repeats import first_outcomes

        return first_outcomes(self, belief)

    def as_data(self, count: Amount) -> Batch:
        return Tally((int(count), self.trials - int(count)))


@dataclass(frozen=True)
class OutcomeModel(Model):
    """Independent trials, unless a subclass has other factors."""

    has_two_sides: ClassVar[bool] = False  # both outcomes are always named, even at a count of 0
    no_stopping: ClassVar[str | None] = "until is for coins."
    outcomes: tuple[str, ...]

    @property
    def outcome_names(self) -> tuple[str, ...]:
        return self.outcomes

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.outcomes)

    @cached_property
    def initials(self) -> tuple[str, ...]:
        """A letter for each of the two sides, where those tell them apart."""
        letters = tuple(name[0].upper() for name in self.outcomes)
        distinct = len(set(letters)) == 2 and all(map(str.isalpha, letters))
        return letters if distinct and self.has_two_sides else ()

    @property
    def no_data(self) -> tuple[Batch, ...]:
        return (Tally((0,) * len(self.outcomes)),) if self.outcomes else ()

    def read_batch(self, node: Node) -> Batch:
        if not self.outcomes:
            raise node.place.error(_NO_OUTCOMES)
        totals = ("total", values.fold(self.words.trial.many), "flips", "trials")
        may_be_uncertain = self.has_two_sides and bool(self.candidates.size)
        return TallyReader(
            self.spellings, totals, not self.has_two_sides, may_be_uncertain, self.no_stopping
        ).read(node)

    def read_file(self, request: "Request") -> dict[str, Batch]:
        from ...reading.spreadsheet import read_outcomes

        if not self.outcomes:
            raise request.place.error(_NO_OUTCOMES)
        found = read_outcomes(request, self.spellings)
        return {read.name: Tally(read.counts, read.order, file=read.record) for read in found}

    def as_typed(self, observed: Batch) -> object:
        (tally,) = tallies([observed])
        if order := tally.order:
            letters = "".join(self.outcomes[index][0].upper() for index in order)
            if self.spellings.several(letters) == list(order):
                return letters
            if len(order) <= LONGEST_LIST:
                return [self.outcomes[index] for index in order]
        rule = {"until": self.outcomes[tally.until]} if isinstance(tally, Stopped) else {}
        return {**dict(zip(self.outcomes, tally.counts, strict=True)), **rule}

    def observation(self, in_order: Batch, position: int) -> str:
        return shield(self.outcomes[(tallies([in_order])[0].order or ())[position]])

    def factors(self, observed: Batches) -> list[Factor]:
        return [Factor(self.chance(o), n, source=o) for o, n in enumerate(pooled(observed)) if n]

    def formula(self, observed: Batches) -> Product:
        # The likelihood of two sides is that of their counts, even where the order is known.
        counted = [t.free for t in tallies(observed) if self.has_two_sides or not t.in_order]
        return Product(self.candidates.size, self.factors(observed), counted)

    def statistic(self, observed: Batches) -> Statistic:
        return FirstOutcomeCount(self, pooled(observed))

    def lacks(self, ability: Ability, group: Group) -> str | None:
        if ability in (Ability.TWO_OUTCOMES, Ability.STATISTIC):
            return None if len(self.outcomes) == 2 else super().lacks(Ability.TWO_OUTCOMES, group)
        return None if ability is Ability.OUTCOMES else super().lacks(ability, group)

    def describe_observed(self, observed: Batches, most: int | None) -> Outcomes:
        only = tallies(observed)[0] if len(observed) == 1 else Tally(pooled(observed))
        seen = [(o, count) for o, count in enumerate(only.counts) if count or self.has_two_sides]
        labels, order = self.initials or self.outcomes, only.order or ()
        return Outcomes(
            "several" if only.size > 1 else "one" if only.size else "none",
            only.size,
            [Count(shield(self.outcomes[o]), count) for o, count in seen[:most]],
            sum(count for _, count in seen[len(seen[:most]) :]),
            [Label(shield(labels[o]), self.has_two_sides and not o) for o in order[:ORDER_PRINTED]],
            len(order) > ORDER_PRINTED,
        )

    def recount(self, batches: Batches) -> Recount:
        first, total = batches[0], sum(batch.size for batch in batches)
        each = [pooled(batches)]
        if isinstance(first, UncertainCount):
            each = [pooled([possibility.batch]) for possibility in first.possibilities]
        counts = dict(zip(self.outcomes, zip(*each, strict=True), strict=True))
        order: tuple[int, ...] = ()
        if len(batches) == 1 and isinstance(first, Tally) and total <= ORDER_PRINTED:
            order = first.order or ((first.counts.index(1),) if total == 1 else ())
        letters = "".join(self.initials[o] for o in order) if self.initials and total > 1 else ""
        return Recount(counts, total, tuple(self.outcomes[o] for o in order), letters)

    def misworked(self, batches: Batches) -> Misworked:
        found, counted = super().misworked(batches), tallies(batches)
        if len(self.outcomes) == 2 and len(counted) == len(batches):
            found["swapped_outcomes"] = self, [tally.swapped for tally in counted]
        return found

    def supply(self, index: int, outcome: int) -> float:
        return np.inf if self.chance(outcome)[index] else 0

    def ruled_out_by(self, group: Group, index: int) -> ImpossibleOutcome:
        counts = pooled(group.batches)
        left = {o: self.supply(index, o) for o, count in enumerate(counts) if count}
        outcome, position = next(o for o in left if counts[o] > left[o]), None
        for at, seen in enumerate((group.in_order and tallies(group.batches)[0].order) or (), 1):
            left[seen] -= 1
            if left[seen] < 0:
                outcome, position = seen, at
                break
        supply = int(self.supply(index, outcome))
        return ImpossibleOutcome(shield(self.outcomes[outcome]), supply, position)

    def margins(
        self, group: Group, ahead: int, behind: int, lead: Real | None
    ) -> Explanation | None:
        if len(self.outcomes) != 2 or not group.observed:
            return None
        return two_outcomes.margins(self, group, ahead, behind, lead)

    def snippet(self, observed: Batches) -> Snippet | None:
        counts = {outcome: count for outcome, count in enumerate(pooled(observed)) if count}
        if len(counts) * self.candidates.size > MOST_NUMBERS:
            return None
        seen = [(self.chance(outcome).values, count) for outcome, count in counts.items()]
        return Snippet("outcomes", steep=are_many(sum(counts.values())), seen=seen)


def shuffled(counts: list[int], like: Batch, random: Random) -> Tally:
    """These counts, in a random order if the real data have one."""
    if not like.in_order:
        return Tally(tuple(counts))
    order = random.permutation(np.repeat(np.arange(len(counts)), counts))
    return Tally(tuple(counts), tuple(order.tolist()))

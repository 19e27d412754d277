"""Data that are counts of named outcomes, and the ways in which an author may type them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ...reading import limits, numbers, values
from ...reading.nodes import Mapping, Node, Scalar, Varied
from ...reading.outcomes import Spellings
from ...reading.problems import closest, quoted, read_each, suggestion
from .batches import Batch, Possibility, UncertainCount

EXAMPLE = "{heads: 3, tails: 9}"
_UNTIL = "until"


@dataclass(frozen=True)
class Tally(Batch):
    counts: tuple[int, ...]
    order: tuple[int, ...] | None = None

    @property
    def size(self) -> int:
        return sum(self.counts)

    @property
    def in_order(self) -> bool:
        return self.order is not None

    @property
    def without_order(self) -> Hashable:
        return self.counts

    @property
    def free(self) -> tuple[int, ...]:
        """The counts of those that could have come in any order."""
        return self.counts

    @property
    def swapped(self) -> "Tally":
        """Of two outcomes, with each taken for the other."""
        return Tally(self.counts[::-1], () if self.in_order else None)

    def beginnings(self, stops: Sequence[int]) -> Iterator[Batch]:
        seen: Counter[int] = Counter()
        for done, stop in zip([0, *stops], stops, strict=False):
            seen.update((self.order or ())[done:stop])
            yield Tally(tuple(seen[outcome] for outcome in range(len(self.counts))), ())


@dataclass(frozen=True)
class Stopped(Tally):
    """Counts of two outcomes, where the trials went on until one of them had come so often."""

    until: int = field(kw_only=True)

    @property
    def stops(self) -> int:
        return self.counts[self.until]

    @property
    def plan(self) -> Hashable:
        return self.until, self.stops

    @property
    def free(self) -> tuple[int, ...]:
        return tuple(count - (outcome == self.until) for outcome, count in enumerate(self.counts))

    @property
    def swapped(self) -> "Stopped":
        return Stopped(self.counts[::-1], until=1 - self.until)

    def with_others(self, count: int) -> "Stopped":
        return Stopped((count, self.stops) if self.until else (self.stops, count), until=self.until)


def in_order(order: Sequence[int], outcomes: int) -> Tally:
    seen = Counter(order)
    return Tally(tuple(seen[outcome] for outcome in range(outcomes)), tuple(order))


def tallies(batches: Sequence[Batch]) -> list[Tally]:
    return [batch for batch in batches if isinstance(batch, Tally)]


def pooled(batches: Sequence[Batch]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(tally.counts for tally in tallies(batches)), strict=True)))


def stopped_by(batches: Sequence[Batch]) -> set[int | None]:
    """The outcomes that ended them, with None for a number of trials that was fixed."""
    return {tally.until if isinstance(tally, Stopped) else None for tally in tallies(batches)}


def uncertain(trials: int, weights: Sequence[tuple[int, Fraction]]) -> UncertainCount:
    """From a weight for each count of the first outcome."""
    return UncertainCount(tuple(Possibility(c, w, Tally((c, trials - c))) for c, w in weights))


@dataclass(frozen=True)
class TallyReader:
    spellings: Spellings
    total_keys: tuple[str, ...]
    unnamed_are_zero: bool
    may_be_uncertain: bool
    no_stopping: str | None  # the reason, if `until` is not allowed

    def read(self, node: Node) -> Batch:
        if isinstance(node, Mapping):
            counted = self._counts(node)
            rule = None if _UNTIL in self.spellings.names else values.keys(node).get(_UNTIL)
            return self._stopped(counted, rule) if rule else counted
        if not (pieces := values.items(node)):
            raise node.place.error(f"the data are empty. Write outcomes, or counts: {EXAMPLE}.")
        order = [outcome for piece in read_each(self._outcomes, pieces) for outcome in piece]
        return self._in_order(order, node)

    def _stopped(self, counted: Batch, rule: Node) -> Stopped:
        if self.no_stopping or not isinstance(counted, Tally):
            reason = self.no_stopping or "until cannot go with an uncertain count."
            raise rule.place.error(f"{reason} Leave it out: it would not change the posterior.")
        typed = values.fold(rule.text) if isinstance(rule, Scalar) else ""
        # Elsewhere 1 stands for the first outcome, but here it would be meant as a count.
        if not typed or (typed[0].isdigit() and typed not in self.spellings.names):
            raise rule.place.error(
                "until names the outcome that ended the trials, as in "
                f"until: {self.spellings.outcomes[1]}. Its count says how many it took."
            )
        if (outcome := self.spellings.one(typed)) is None:
            raise rule.place.error(self.spellings.complaint(typed))
        if not counted.counts[outcome]:
            raise rule.place.error(
                f"the trials cannot have ended at {quoted(self.spellings.outcomes[outcome])}, "
                "whose count is 0. If they were broken off before it came, leave until out."
            )
        return Stopped(counted.counts, until=outcome)

    def _outcomes(self, node: Node) -> list[int]:
        if isinstance(node, Scalar) and (outcome := self.spellings.one(node.text)) is not None:
            return [outcome]
        typed = values.text(node, "an outcome")
        if isinstance(node, Varied) and all(name.isdigit() for name in self.spellings.outcomes):
            typed = numbers.shown(numbers.number(node, "an outcome"))  # as the faces of a die are
        order = self.spellings.several(typed)
        if isinstance(order, str):
            advice = f" Counts are written like this: {EXAMPLE}." if order.isdigit() else ""
            raise node.place.error(self.spellings.complaint(order) + advice)
        return order

    def _in_order(self, order: list[int], node: Node) -> Tally:
        if len(order) > limits.OUTCOMES_IN_ORDER:
            raise node.place.error(
                f"outcomes in order have a limit of {limits.OUTCOMES_IN_ORDER:,}. "
                f"Give counts in their place: {EXAMPLE}."
            )
        return in_order(order, len(self.spellings.outcomes))

    def _counts(self, node: Mapping) -> Batch:
        given: dict[int | None, int] = {}  # None stands for the total
        doubtful: list[tuple[int, Mapping]] = []

        def read(entry: tuple[Scalar, Node]) -> None:
            key, value = entry
            name = values.fold(key.text)
            if name == _UNTIL and name not in self.spellings.names:
                return
            is_total = name in self.total_keys and name not in self.spellings.names
            outcome = None if is_total else self.spellings.one(name)
            if outcome is None and not is_total:
                raise key.place.error(self._unknown_key(key.text))
            if outcome in given:
                raise key.place.error(f"{quoted(key.text)} repeats a count that is given already.")
            if outcome is not None and isinstance(value, Mapping):
                doubtful.append((outcome, value))
            else:
                given[outcome] = numbers.count(value, f"the count of {key.text}")

        read_each(read, values.entries(node, EXAMPLE))
        total = given.pop(None, None)
        if doubtful:
            if len(doubtful) > 1 or given or total is None:
                raise node.place.error(
                    "an uncertain count takes one outcome and the total: "
                    "{heads: {9: 1, 10: 2, 11: 1}, flips: 40}."
                )
            return self._uncertain(*doubtful[0], total)
        outcomes = self.spellings.outcomes
        missing = [index for index in range(len(outcomes)) if index not in given]
        counted = sum(given.values())
        if total is None:
            if missing and not (given and self.unnamed_are_zero):
                raise node.place.error(f"give the count of {outcomes[missing[0]]}, or the total.")
        elif counted > total:
            raise node.place.error(f"the counts come to {counted}, more than the total of {total}.")
        elif counted < total:
            if len(missing) != 1:
                raise node.place.error(f"the counts come to {counted}, but the total is {total}.")
            given[missing[0]] = total - counted
        return Tally(tuple(given.get(index, 0) for index in range(len(outcomes))))

    def _unknown_key(self, typed: str) -> str:
        advice = suggestion(typed, [*self.spellings.outcomes, *self.total_keys[:2]])
        if not self.no_stopping and closest(typed, [_UNTIL]):
            advice = suggestion(typed, [_UNTIL])
        return f"{quoted(typed)} is neither an outcome nor the total. {advice}"

    def _uncertain(self, outcome: int, node: Mapping, trials: int) -> UncertainCount:
        if not self.may_be_uncertain:
            raise node.place.error("an uncertain count needs a set of coins, such as {points: 21}.")
        weights: dict[int, Fraction] = {}

        def read(entry: tuple[Scalar, Node]) -> None:
            count = numbers.count(entry[0], "a possible count")
            if count > trials:
                raise entry[0].place.error(f"{count} is more than the total of {trials}.")
            first = trials - count if outcome else count
            if first in weights:
                raise entry[0].place.error(f"the count {count} is given twice.")
            weights[first] = numbers.weight(entry[1], "a weight")

        read_each(read, values.entries(node, "{9: 1, 10: 2}"))
        if not (total := sum(weights.values())):
            raise node.place.error("at least one count needs a weight above 0.")
        return uncertain(trials, sorted((c, w / total) for c, w in weights.items() if w))

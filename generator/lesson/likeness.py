"""Whether a variant is one whose answers a student could look up in the site."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from .merit import Merit, merit
from .results import Results
from .scenario import Scenario

Likeness = frozenset[Hashable]  # two problems are alike if they share any of this


@dataclass(frozen=True)
class Published:
    written: Likeness = frozenset()
    practised: Likeness = frozenset()  # in later rounds

    @staticmethod
    def of(written: Results, rounds: Sequence[Results], varies: bool) -> "Published":
        vary = written.scenario.vary
        simulated = bool(vary.simulate) if vary else varies
        first, *later = (likeness(r.scenario, simulated, merit(r)) for r in (written, *rounds))
        return Published(first, frozenset().union(*later))

    @property
    def whole(self) -> Likeness:
        return self.written | self.practised

    def has(self, variant: Scenario) -> bool:
        its = variant.drawn.likeness if variant.drawn else likeness(variant, True, None)
        return not its.isdisjoint(self.whole)


def likeness(scenario: Scenario, simulated: bool, its: Merit | None) -> Likeness:
    """Its givens, and its answers unless they are all choices, which many share by chance."""
    found: list[Hashable] = [("givens", givens(scenario, simulated))]
    return frozenset([*found, its.answers] if its and its.has_numbers else found)


def givens(scenario: Scenario, simulated: bool) -> Hashable:
    return scenario.varied, without_order(scenario) if simulated else None


def without_order(scenario: Scenario) -> Hashable:
    return tuple(scenario.model.gist(batch) for group in scenario.groups for batch in group.batches)

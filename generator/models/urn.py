"""Hypotheses that hold so many of each outcome, where what is drawn is not put back."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

import numpy as np

from ..maths.columns import Column
from ..maths.factors import Factor
from ..maths.real import Real
from ..maths.snippet import MOST_NUMBERS, Snippet, are_many
from ..reading import values
from ..reading.nodes import Node
from ..reading.problems import UnanswerableError
from .categorical import Categorical
from .shared.base import Ability, Batches, Misworked, Model, Random
from .shared.batches import Batch, Group
from .shared.outcomes import shuffled
from .shared.tallies import pooled

SCHEMA = {
    "replace": {
        "type": ["boolean", "string"],
        "default": True,
        "description": "With false, what is drawn is not put back.",
    }
}


def refine(model: Model, node: Node) -> Model:
    if values.flag(node, "replace"):
        return model
    if not (isinstance(model, Categorical) and model.counted):
        raise node.place.error("replace: false needs hypotheses with whole-number counts.")
    return Urn(model.candidates, model.words, model.digits, model.outcomes, model.tables)


@dataclass(frozen=True)
class Urn(Categorical):
    look_up = "HYPGEOM"

    def factors(self, observed: Batches) -> list[Factor]:
        counts = pooled(observed)
        drawn = [
            Factor(Column(t.get(o, Fraction(0)) for t in self.tables), n, step=-1, source=o)
            for o, n in enumerate(counts)
            if n
        ]
        return [*drawn, Factor(self.totals, sum(counts), step=-1, power=-1)]

    def after(self, seen: Batches) -> Self:
        if not (counts := pooled(seen)):
            return self
        left = ({o: n - counts[o] for o, n in t.items() if n > counts[o]} for t in self.tables)
        return replace(self, tables=tuple(left))

    def lacks(self, ability: Ability, group: Group) -> str | None:
        if ability is Ability.INDEPENDENCE:
            return "it needs independent trials, which replace: false rules out"
        return super().lacks(ability, group)

    def misworked(self, batches: Batches) -> Misworked:
        put_back = Categorical(self.candidates, self.words, self.digits, self.outcomes, self.tables)
        return {"put_back": (put_back, batches)} | super().misworked(batches)

    def runs_out(self, group: Group) -> bool:
        return group.size in self.totals.values

    def supply(self, index: int, outcome: int) -> float:
        return int(self.tables[index].get(outcome, 0))

    def margins(self, group: Group, ahead: int, behind: int, lead: Real | None) -> None:
        return None

    def draw(self, truth: int, like: Batches, random: Random) -> tuple[Batch, ...]:
        """Fewer than were asked for, if the urn holds too few."""
        if (pool := self.pool(truth)).sum() >= 10**9:
            raise UnanswerableError("variants can draw from fewer than 1,000,000,000 items")
        batches = []
        for batch in like:
            size = min(batch.size, int(pool.sum()))
            counts = random.multivariate_hypergeometric(pool.astype(np.int64), size)
            pool = pool - counts
            batches.append(shuffled(counts.tolist(), batch, random))
        return tuple(batches)

    def snippet(self, observed: Batches) -> Snippet | None:
        counts = {outcome: count for outcome, count in enumerate(pooled(observed)) if count}
        if (len(counts) + 1) * self.candidates.size > MOST_NUMBERS:
            return None
        seen = [([table.get(o, 0) for table in self.tables], n) for o, n in counts.items()]
        drawn, totals = sum(counts.values()), self.totals.values
        return Snippet("draws", steep=are_many(drawn), seen=seen, totals=totals, drawn=drawn)

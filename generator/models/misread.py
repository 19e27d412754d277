"""Coins whose flips are sometimes written down wrongly."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from ..distributions.density import Density
from ..maths import terms
from ..maths.candidates import Candidate
from ..maths.facts import facts
from ..maths.printing import Printed
from ..maths.snippet import Snippet
from ..reading import numbers, schema, values
from ..reading.nodes import Node
from ..reading.problems import Problems
from .binomial import Binomial
from .shared.base import Ability, Batches, Model
from .shared.batches import Group

SCHEMA = {
    "misread": schema.described(
        schema.NUMBERS_BY_NAME, "The chance that each outcome is recorded as the other."
    )
}


def refine(model: Model, node: Node) -> "Misread":
    if not isinstance(model, Binomial):
        raise node.place.error("misread needs coins, such as coins: {points: 101}.")
    rates, problems = [Fraction(0), Fraction(0)], Problems()
    for key, value in values.entries(node, "{heads: 0.1, tails: 0.05}"):
        with problems.gathering():
            if (outcome := model.spellings.one(key.text)) is None:
                raise key.place.error(model.spellings.complaint(key.text))
            rates[outcome] = numbers.probability(value, f"the chance of misreading {key.text}")
    problems.raise_any()
    return Misread(model.candidates, model.words, model.digits, model.outcomes, *rates)


@facts
class Rates:
    heads: Printed
    tails: Printed


@facts
class Recording:
    leader: Candidate
    line: terms.Line


@dataclass(frozen=True)
class Misread(Binomial):
    layer_key: ClassVar[str] = "misread"
    heads_missed: Fraction
    tails_missed: Fraction

    def recorded(self, bias: Fraction) -> Fraction:
        return self.tails_missed + (1 - self.heads_missed - self.tails_missed) * bias

    def lacks(self, ability: Ability, group: Group) -> str | None:
        if ability is Ability.CLOSED_FORM:
            return "with misread the posterior is not a Beta curve"
        return super().lacks(ability, group)

    def closed_form(self, prior: Density | None) -> None:
        return None

    @property
    def plainer(self) -> Binomial:
        return Binomial(self.candidates, self.words, self.digits, self.outcomes)

    def setting(self, batches: Batches, most: int | None) -> Rates:
        return Rates(self.printer.given(self.heads_missed), self.printer.given(self.tails_missed))

    def opening(self, batches: Batches, leader: int) -> Recording:
        bias, given = self.candidates.values[leader], terms.given
        two_ways = terms.plus(
            terms.times(given(bias), given(1 - self.heads_missed)),
            terms.times(given(1 - bias), given(self.tails_missed)),
        )
        line = terms.line(self.printer, two_ways, self.forward_step(bias))
        return Recording(self.candidate(leader), line)

    def forward_step(self, value: Fraction) -> Printed:
        return self.printer.given(self.recorded(value))

    def snippet(self, observed: Batches) -> Snippet:
        return Snippet(
            "misread_flips",
            heads_missed=self.heads_missed,
            tails_missed=self.tails_missed,
            **self._flips(observed),
        )

"""Why one candidate is ahead of another: a tie, a close race, a clear win or a knock-out."""

from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case
from ..maths import terms
from ..maths.candidates import Candidate, Several
from ..maths.facts import Explanation, facts
from ..maths.keys import (
    ChoiceKey,
    ChoiceSlot,
    Key,
    NumberSlot,
    PartsKey,
    Slips,
    Slot,
    no_number,
    number_or,
)
from ..maths.printing import Printed
from ..maths.real import ONE, Real
from ..maths.scale import Verdict, verdict
from ..models.shared.base import Model
from ..models.shared.batches import TypedLikelihoods
from ..reading import schema, values
from ..reading.nodes import Node
from .shared.base import Answer, OfEachGroup, candidate_choices
from .shared.causes import CLOSE, Cause, cause
from .shared.options import read_two

_CLEAR = 10

Story = Literal["both_out", "one_out", "tie", "close", "ahead", "clear"]


@facts
class Chosen:
    candidates: Several


@facts
class Knockout:
    candidate: Candidate
    by: Literal["prior", "typed", "every_count", "data"]
    reason: Explanation | None = None


@facts
class Together:
    line: terms.Line
    chance: Verdict
    doubtful: bool
    leaders: Several | None  # where neither is one of them


@facts
class Race:
    ratio: terms.Line
    gap: str | None
    together: Together | None
    cause: Cause | None


@facts
class Reasons:
    story: Story
    ahead: Candidate
    behind: Candidate
    both: Several
    chances: list[Printed]
    level_with: Several | None  # others that had as good a claim to second place
    knockouts: list[Knockout]
    race: Race | None


@dataclass(frozen=True)
class Why(OfEachGroup):
    schema: ClassVar = {
        "description": "Why one candidate is ahead of another. By default the top two.",
        "anyOf": [schema.NOTHING, schema.PAIR],
    }
    needs: ClassVar = (needs.a_set, needs.RIVALS)
    between: tuple[int, ...] = ()

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        return cls(() if values.is_blank(node) else read_two(node, model))

    @property
    def named_candidates(self) -> tuple[int, ...]:
        return self.between

    def posed(self, model: Model) -> Chosen:
        return Chosen(model.several(self.between))

    def answer(self, case: Case) -> Answer:
        return _Answer(case, self.between)


class _Answer(Answer):
    def __init__(self, case: Case, between: tuple[int, ...]) -> None:
        self.case, self.belief, self.chosen = case, case.on_a_set, bool(between)
        ranking = self.belief.after.ranking
        first, second = between or ranking.first(2)
        order = ranking.compare(first, second)
        self.pair, self.tied = (second, first) if order < 0 else (first, second), not order
        self.masses = list(map(self.belief.of, self.pair))
        self.names = [case.model.candidates.names[index] for index in self.pair]
        self.ratio = None  # if the one behind is ruled out
        if self.masses[1]:
            self.ratio = ONE if self.tied else self.masses[0] / self.masses[1]

    def record(self) -> Record:
        even = self.case.model.break_even(*self.pair)
        return {"value": self.ratio, "between": self.names, "break_even": even}

    def key(self) -> Key:
        model = self.case.model
        ahead, behind = (model.candidates.label(model.printer, index) for index in self.pair)
        order = "neither" if self.tied else f"{ahead} over {behind}"
        ratio = number_or(self.ratio, f"{'both' if self.tied else behind} ruled out")
        return PartsKey([("", ratio), ("winner", ChoiceKey([order]))])

    def slots(self) -> list[Slot]:
        model, pair, ratio = self.case.model, sorted(self.pair), self.ratio
        slots: list[Slot] = []
        if self.chosen or model.candidates.size == 2:  # or naming the two would say who leads
            right = [2 if self.tied else pair.index(self.pair[0])]
            slots.append(
                ChoiceSlot(("ahead",), lambda: [*candidate_choices(model, pair), ("level",)], right)
            )
        if ratio is None:
            return slots or [no_number(("lead",))]
        shown = model.printer.number(ratio, apart_from=1)
        return [*slots, NumberSlot(("lead",), "ratio", ratio, shown)]

    def slips(self) -> Slips:
        yield from super().slips()
        if self.ratio is not None and not self.tied:
            yield "probability_for_ratio", ("lead",), self.ratio / (self.ratio + 1)

    def explain(self) -> Reasons:
        model, pair = self.case.model, self.pair
        level = [] if self.chosen else self.belief.after.ranking.tied_with(pair[1])
        others = [index for index in level if index not in pair]
        return Reasons(
            self._story,
            model.candidate(pair[0]),
            model.candidate(pair[1]),
            model.several(sorted(pair)),
            list(map(self.belief.printed, pair)),
            model.several(others) if others else None,
            [self._knockout(index) for index in pair if not self.belief.of(index)],
            None if self.ratio is None else self._race(self.ratio),
        )

    @property
    def _story(self) -> Story:
        if self.ratio is None:
            return "both_out" if self.tied else "one_out"
        if self.tied:
            return "tie"
        return "close" if self.ratio < CLOSE else "ahead" if self.ratio < _CLEAR else "clear"

    def _race(self, ratio: Real) -> Race:
        case, belief, printer, lead = self.case, self.belief, self.case.printer, ratio - 1
        chances, together = list(map(terms.chance, self.masses)), None
        if case.model.candidates.size > 2:
            held = belief.after.chance(self.pair).yes
            together = Together(
                terms.chance_line(printer, terms.plus(*chances), held),
                verdict(printer, held),
                0.3 < float(held) < 0.7,
                None if self.pair[0] in belief.leaders else case.model.several(belief.leaders),
            )
        return Race(
            terms.ratio_line(printer, terms.over(*chances), ratio),
            printer.percent(lead) if lead.exact is not None or lead > 1e-7 else None,
            together,
            cause(case, belief.update, self.pair, ratio, tied=self.tied) if belief.update else None,
        )

    def _knockout(self, index: int) -> Knockout:
        model, group = self.case.model, self.case.group
        candidate = model.candidate(index)
        if not self.case.prior.of(index):
            return Knockout(candidate, "prior")
        if any(isinstance(b, TypedLikelihoods) and not b.values[index] for b in group.batches):
            return Knockout(candidate, "typed")
        if group.uncertain:
            return Knockout(candidate, "every_count")
        return Knockout(candidate, "data", model.ruled_out_by(group, index))


QUESTION = Why

"""Which candidate leads."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case
from ..maths import terms
from ..maths.candidates import Candidate, Several
from ..maths.facts import facts
from ..maths.keys import ASKED, FEW_CHOICES, ChoiceKey, ChoiceSlot, Key, Slot
from ..maths.printing import Printed
from ..maths.real import Real
from ..maths.scale import Verdict, verdict
from ..reading import schema
from .shared.base import Answer, OfEachGroup, candidate_choices, value_slot

Story = Literal["alone", "certain", "tie", "odds_against", "odds_on"]


@facts
class RunnersUp:
    tied: Several
    chance: Printed
    leader_chance: Printed | None  # with more digits, where it would look the same


@facts
class Leading:
    story: Story
    leaders: Several
    leader: Candidate
    chance: Verdict
    others: Printed
    line: terms.Line | None
    runners_up: RunnersUp | None


@dataclass(frozen=True)
class MostLikely(OfEachGroup):
    schema: ClassVar = schema.described(schema.NOTHING, "Which candidate leads.")
    needs: ClassVar = (needs.a_set,)

    def answer(self, case: Case) -> Answer:
        return _Answer(case)


class _Answer(Answer):
    def __init__(self, case: Case) -> None:
        self.belief, self.model = case.on_a_set, case.model
        self.names = [self.model.candidates.names[index] for index in self.belief.leaders]

    def record(self) -> Record:
        return {"value": self.names}

    def key(self) -> Key:
        model = self.model
        return ChoiceKey([model.candidates.label(model.printer, i) for i in self.belief.leaders])

    def slots(self) -> list[Slot]:
        model, leaders, candidates = self.model, self.belief.leaders, self.model.candidates
        if candidates.size <= FEW_CHOICES or not candidates.unknown:
            every = range(candidates.size)
            return [ChoiceSlot(ASKED, lambda: candidate_choices(model, every), leaders)]
        value = Real.of(min(candidates.values[index] for index in leaders))
        shown = model.printer.candidate(value)
        return [value_slot(("likeliest_value",), self.belief.after, value, shown)]

    def explain(self) -> Leading:
        belief, model, printer = self.belief, self.model, self.model.printer
        leader, masses, ranking = belief.leaders[0], belief.after.masses, belief.after.ranking
        top = belief.of(leader)
        story: Story = "odds_against" if top < 0.5 - 1e-9 else "odds_on"
        runners_up = None
        if top.exact == 1:
            story = "alone" if model.candidates.size == 1 else "certain"
        elif len(belief.leaders) > 1:
            story = "tie"
        else:
            second = ranking.first(2)[1]
            finer = printer.chance(top, apart_from=belief.of(second))
            runners_up = RunnersUp(
                model.several(ranking.tied_with(second)),
                printer.chance(belief.of(second), apart_from=top),
                finer if finer.plain != printer.chance(top).plain else None,
            )
        update = belief.update
        return Leading(
            story,
            model.several(belief.leaders),
            model.candidate(leader),
            verdict(printer, top),
            printer.chance(masses.total(~masses.mask([leader]))),
            terms.chance_line(printer, update.quotient(leader), top) if update else None,
            runners_up,
        )


QUESTION = MostLikely

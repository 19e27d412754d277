"""The action, or the guess, with the least expected loss."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import ClassVar, Self

from ..inference.case import Case, Step
from ..inference.subject import UNKNOWN, About, Subject
from ..maths.facts import facts
from ..maths.keys import FEW_CHOICES
from ..maths.printing import Printed
from ..models.shared.base import Ability, Model
from ..reading import schema, values
from ..reading.nodes import Node
from .shared.actions import Actions, StatedAction, read_actions, stated
from .shared.base import Answer, Cases, OfASubject, OfEachGroup
from .shared.choice import Choice
from .shared.choosing import ChoiceAnswer
from .shared.guessing import Costs, GuessAnswer, read_guess

_EXAMPLE = "{loss: {act: {A: 0, B: 10}, wait: 4}} or {guess: squared}"
_ACTIONS = {
    "type": "object",
    "minProperties": 2,
    "additionalProperties": {"anyOf": [{"type": ["number", "string"]}, schema.NUMBERS_BY_NAME]},
}
_COSTS = schema.options(
    "What an error costs, for each unit.",
    under=schema.number("Of a guess that is too low."),
    over=schema.number("Of a guess that is too high."),
)


@facts
class Decision:
    about: About
    actions: list[StatedAction]  # none for a guess
    gains: bool
    under: Printed | None  # None for the squared error
    over: Printed | None


@dataclass(frozen=True)
class Decide(OfASubject, OfEachGroup):
    schema: ClassVar = schema.options(
        "The action, or the guess, with the least expected loss.",
        loss=schema.described(_ACTIONS, "For each action: a number, a formula or numbers by name."),
        gain=schema.described(_ACTIONS, "The same, where more is better."),
        guess={"anyOf": [{"enum": ["squared", "absolute"]}, _COSTS], "description": "The loss."},
    )
    needs_options: ClassVar = True
    stakes: Actions | Costs | None  # None for the squared error

    @classmethod
    def read(cls, node: Node, model: Model, subject: Subject = UNKNOWN) -> Self:
        given = values.fields(node, ("loss", "gain", "guess"), _EXAMPLE)
        if len(given) != 1:
            raise node.place.error(f"give one of loss, gain and guess, as in {_EXAMPLE}.")
        ((key, stakes),) = given.items()
        if key != "guess":
            actions = read_actions(stakes, model, subject, are_gains=key == "gain")
            if function := subject.formula:  # the same averages can be taken over the unknown
                return cls(actions.through(function))
            return cls(actions, subject=subject)
        if subject.range(model) is None:
            raise node.place.error(
                "a guess is a number, and these have only names. Give each action its losses: "
                "{loss: {act: {A: 0, B: 10}, wait: 4}}."
            )
        return cls(read_guess(stakes), subject=subject)

    def posed(self, model: Model) -> Decision:
        about, printer = self.subject.posed(model), self.subject.printer(model)
        if isinstance(stakes := self.stakes, Actions):
            actions = stated(stakes, model, self.subject)
            return Decision(about, actions, stakes.are_gains, None, None)
        under, over = map(printer.given, (stakes.under, stakes.over)) if stakes else (None, None)
        return Decision(about, [], False, under, over)

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        if not 0 < cases.each[0].model.candidates.size <= FEW_CHOICES:
            return ()
        steps = super().reworked(cases)
        return ("average", *steps) if isinstance(self.stakes, Actions) else steps

    def answer(self, case: Case) -> Answer:
        belief, printer = self.subject.after(case), self.subject.printer(case.model)
        if isinstance(self.stakes, Actions):
            choice, best_fit = Choice(self.stakes, belief), partial(self._best_fit, case)
            return ChoiceAnswer(choice, printer, best_fit, coarse=case.too_coarse)
        return GuessAnswer(self.stakes, belief, printer, coarse=case.too_coarse)

    def _best_fit(self, case: Case) -> Fraction | None:
        group = case.group
        if not (self.subject.is_unknown and group.observed) or group.is_empty or group.uncertain:
            return None
        return None if case.model.lacks(Ability.TAILS, group) else case.sampling.best_fit


QUESTION = Decide

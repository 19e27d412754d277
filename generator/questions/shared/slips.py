"""The slots of an answer, each with its tolerance and the slips that can be told from it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from ...inference import needs
from ...inference.case import Case, Setting
from ...inference.slips import DEAD_ENDS, misworked, roughly
from ...maths.keys import ChoiceSlot, Label, NumberSlot, Slips, Slot
from ...maths.real import Real
from ...maths.tolerance import Target, around, target, told_apart
from .base import Answer, Cases, Question


@dataclass(frozen=True)
class Named:
    name: str
    value: float  # for a choice, its position
    tolerance: float = 0


@dataclass(frozen=True)
class Marked:
    slot: Slot
    slips: list[Named]
    aim: Target | None = None  # of a number
    tolerance: float = 0


class Marker:
    """For one problem, whose questions share each wrongly worked case."""

    def __init__(self) -> None:
        self._misworked, self._roughly = cache(misworked), cache(roughly)

    def marked(self, question: Question, cases: Cases, answer: Answer) -> list[Marked]:
        """`cases` holds the groups that this one answer is about."""
        if not (slots := answer.slots()):
            return []
        wrong: list[tuple[str, Label, Real | int]] = []
        with suppress(*DEAD_ENDS):
            wrong.extend(answer.slips())
        wrong.extend(self._of_beliefs(question, cases))
        rough = self._rough(question, cases)
        return [
            _marked(
                slot, [(name, value) for name, label, value in wrong if label == slot.label], rough
            )
            for slot in slots
        ]

    def _of_beliefs(self, question: Question, cases: Cases) -> Slips:
        for step in question.reworked(cases):
            ways = [self._misworked(case, step) for case in cases.each]
            # One who makes a slip makes it in every group, so each must have come out.
            for name in (name for name in ways[0] if all(name in each for each in ways)):
                for slot in _slots(question, [each[name] for each in ways]):
                    if isinstance(slot, ChoiceSlot):
                        if len(slot.right) == 1:  # a tie leads nowhere in particular
                            yield name, slot.label, slot.right[0]
                    elif slot.value or slot.kind != "sd":
                        yield name, slot.label, slot.value

    def _rough(self, question: Question, cases: Cases) -> dict[Label, Real]:
        each = list(map(self._roughly, cases.each)) if question.reworked(cases) else []
        if not any(each):
            return {}
        slots = _slots(question, [r or case for r, case in zip(each, cases.each, strict=True)])
        return {slot.label: slot.value for slot in slots if isinstance(slot, NumberSlot)}


def _slots(question: Question, each: list[Case]) -> list[Slot]:
    setting = Setting(each[0].model, each[0].setting.priors, tuple(case.group for case in each))
    if needs.unmet((needs.SOME_DATA,), setting) and needs.SOME_DATA in question.needs:
        return []
    try:
        return question.answers(Cases(each))[0].slots()
    except DEAD_ENDS:
        return []


def _marked(slot: Slot, wrong: list[tuple[str, Real | int]], rough: dict[Label, Real]) -> Marked:
    if isinstance(slot, ChoiceSlot):
        names = {at: name for name, at in reversed(wrong) if isinstance(at, int)}
        return Marked(slot, [Named(names[at], at) for at in sorted(names) if at not in slot.right])
    drifted = abs(rough.get(slot.label, slot.value) - slot.value)
    aim = target(slot, 0 if slot.step or slot.kind == "whole" else float(drifted))
    near = [(n, t) for n, x in wrong if isinstance(x, Real) and (t := around(slot, x))]
    tolerance, kept = told_apart(aim, [each for _, each in near])
    slips = [Named(near[at][0], near[at][1].value, reach) for at, reach in kept.items()]
    return Marked(slot, slips, aim, tolerance)

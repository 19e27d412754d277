"""The boxes that a student fills in, with their answers: what keys and quizzes mark from."""

from dataclasses import dataclass

from ..lesson.results import Results
from ..lesson.statement import StatedQuestion
from ..maths.keys import ChoiceSlot, Label, Slot
from ..maths.tolerance import target
from ..reading.shielding import shield
from .blocks import Inline
from .document import Writer, inline, plain

_GROUPS_ASKED = 4


@dataclass(frozen=True)
class Slip:
    value: float | int  # for a choice, its position
    tolerance: float
    sentence: Inline


@dataclass(frozen=True)
class NumberBlank:
    label: Inline  # empty where the question says it all
    value: float
    tolerance: float
    shown: str
    slips: list[Slip]


@dataclass(frozen=True)
class ChoiceBlank:
    label: Inline
    choices: list[str]
    right: list[int]  # any of them will do
    slips: list[Slip]


Blank = NumberBlank | ChoiceBlank


def blanks(writer: Writer, results: Results) -> list[list[Blank]]:
    """For each question, under the first prior. Empty where it must be marked by hand."""
    solution, found = results.solutions[0], []
    for stated, question, answers in zip(
        writer.problem.questions, solution.questions, solution.answers, strict=True
    ):
        owned = list(zip(solution.owners(question), answers, strict=True))[:_GROUPS_ASKED]
        found.append(
            [
                _blank(writer, stated, shield(group), slot)
                for group, answer in owned
                for slot in answer.slots()
            ]
        )
    return found


def _blank(writer: Writer, question: StatedQuestion, group: str, slot: Slot) -> Blank:
    words = writer.part("blanks")

    def worded(label: Label) -> str:
        return str(getattr(words, str(label[0]))(question, *label[1:]))

    if isinstance(slot, ChoiceSlot):
        label = inline(words.label(question, worded(slot.label), group))
        return ChoiceBlank(label, [plain(worded(c)) for c in slot.choices()], list(slot.right), [])
    aim = target(slot)
    label = inline(words.label(question, worded(slot.label), group, aim.is_logarithm))
    shown = f"{aim.value:,.2f}".replace("-", "−") if aim.is_logarithm else str(slot.shown)
    return NumberBlank(label, aim.value, aim.most, shown, [])

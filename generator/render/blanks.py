"""The boxes that a student fills in, with their answers: what keys and quizzes mark from."""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from ..lesson.copies import Problem
from ..lesson.results import Results
from ..lesson.statement import StatedQuestion, Statement
from ..maths.keys import ChoiceSlot, Label
from ..questions.shared.slips import Marked
from ..reading.shielding import shield
from .blocks import Inline
from .document import Writer, inline, plain
from .templating import Templates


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
    in_key: Inline = field(default_factory=list)  # its label for a marker, who has the question


@dataclass(frozen=True)
class ChoiceBlank:
    label: Inline
    choices: list[str]
    right: list[int]  # any of them will do
    slips: list[Slip]
    in_key: Inline = field(default_factory=list)


Blank = NumberBlank | ChoiceBlank
_WORDED = WeakKeyDictionary[Statement, list[list[Blank]]]()


def blanks(writer: Writer, results: Results) -> list[list[Blank]]:
    """For each question, under the first prior. Empty where it must be marked by hand."""
    _WORDED[writer.problem] = found = [
        [_blank(writer, stated, shield(group), marked, len(boxes)) for group, marked in boxes]
        for stated, boxes in zip(writer.problem.questions, results.marked, strict=True)
    ]
    return found


def blanks_as_in_key(templates: Templates, problem: Problem) -> list[list[Blank]]:
    """Worded afresh only if no key has been written for it."""
    stated = problem.statement
    return _WORDED.get(stated) or blanks(Writer(templates, stated), problem.results)


def is_worth_asking(blank: Blank) -> bool:
    """A choice of one asks nothing."""
    return isinstance(blank, NumberBlank) or len(blank.choices) > 1


def right_answers(blank: Blank) -> list[str]:
    if isinstance(blank, NumberBlank):
        return [shield(blank.shown)]
    return [shield(blank.choices[at]) for at in blank.right]


def _blank(
    writer: Writer, question: StatedQuestion, group: str, marked: Marked, boxes: int
) -> Blank:
    words, slot, aim = writer.part("blanks"), marked.slot, marked.aim

    def worded(label: Label, asked: StatedQuestion = question) -> str:
        return str(getattr(words, str(label[0]))(asked, *label[1:]))

    is_logarithm = bool(aim and aim.is_logarithm)
    label = in_key = inline(words.label(question, worded(slot.label), group, is_logarithm))
    if question.ask and boxes == 1:  # then the label would only ask it again, in our words
        short = worded(slot.label, replace(question, ask=None))
        in_key = inline(words.label(question, short, group, is_logarithm))
    slips = [
        Slip(s.value, s.tolerance, inline(getattr(writer.part("slips"), s.name)(question)))
        for s in marked.slips
    ]
    if isinstance(slot, ChoiceSlot):
        choices = [plain(worded(choice)) for choice in slot.choices()]
        return ChoiceBlank(label, choices, list(slot.right), slips, in_key)
    assert aim
    shown = f"{aim.value:,.2f}".replace("-", "−") if is_logarithm else str(slot.shown)
    return NumberBlank(label, aim.value, marked.tolerance, shown, slips, in_key)

"""The answers alone, on a line or two for each variant, for whoever marks a pile of scripts."""

from collections.abc import Sequence

from ..lesson.copies import Copy
from ..maths.facts import facts
from ..maths.tolerance import USUAL_DIGITS, digits_to_keep
from ..reading.shielding import shield
from .blanks import Blank, NumberBlank, blanks_as_in_key, right_answers
from .blocks import Block
from .document import Writer
from .inlines import plain_text
from .templating import Templates


@facts
class ShortPart:
    problem: int | None
    label: str
    boxes: list[str]  # what each of its answers is
    answers: list[list[str]]  # of each box, all that are right
    digits: int  # that a student must keep, or 0 if the usual three will do


@facts
class ShortLine:
    variant: int | None
    parts: list[ShortPart]


def short_line(templates: Templates, copy: Copy) -> ShortLine:
    parts = []
    for problem in copy.problems:
        stated = problem.statement
        found = blanks_as_in_key(templates, problem)
        for question, boxes in zip(stated.questions, found, strict=True):
            labels = [shield(plain_text(box.in_key)) for box in boxes]
            answers = list(map(right_answers, boxes))
            parts.append(ShortPart(stated.number, question.label, labels, answers, _digits(boxes)))
    return ShortLine(copy.variant, parts)


def _digits(boxes: list[Blank]) -> int:
    needed = (digits_to_keep(b.value, b.tolerance) for b in boxes if isinstance(b, NumberBlank))
    return max((digits for digits in needed if digits > USUAL_DIGITS), default=0)


def short_key(templates: Templates, first: Copy, lines: Sequence[ShortLine]) -> list[Block]:
    writer = Writer(templates, first.problems[0].statement)
    return writer.write("short_key", lines=lines, seed=str(first.seed))

"""The slips of each question, as a key lists them for whoever marks by hand."""

from decimal import Decimal

from ..lesson.results import Results
from ..lesson.statement import StatedQuestion
from ..maths.facts import facts
from ..maths.printing import spelled
from ..maths.tolerance import digits_to_keep
from ..reading.shielding import shield
from .blanks import Blank, ChoiceBlank, Slip, blanks
from .document import Writer
from .inlines import plain_text


@facts
class CommonSlip:
    sentence: str
    gives: list[str]  # for each of the boxes, or empty where it is not known by its answer


@facts
class QuestionSlips:
    question: StatedQuestion
    boxes: list[str]  # the labels of those that have slips
    slips: list[CommonSlip]


def common_slips(writer: Writer, results: Results) -> list[QuestionSlips]:
    each = zip(writer.problem.questions, blanks(writer, results), strict=True)
    listed = (_of(question, [box for box in boxes if box.slips]) for question, boxes in each)
    return [found for found in listed if found.slips]


def _of(question: StatedQuestion, boxes: list[Blank]) -> QuestionSlips:
    gives: dict[str, list[str]] = {}
    for at, box in enumerate(boxes):
        for slip in box.slips:
            sentence = shield(plain_text(slip.sentence))
            gives.setdefault(sentence, [""] * len(boxes))[at] = shield(_shown(slip, box))
    labels = [shield(plain_text(box.in_key)) for box in boxes]
    return QuestionSlips(question, labels, [CommonSlip(*each) for each in gives.items()])


def _shown(slip: Slip, box: Blank) -> str:
    if isinstance(box, ChoiceBlank):
        return box.choices[int(slip.value)]
    digits = digits_to_keep(slip.value, slip.tolerance)
    return str(spelled(Decimal(f"{slip.value:.{digits}g}"), exact=True))

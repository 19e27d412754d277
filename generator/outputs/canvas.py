"""A quiz for Canvas. A question there has only one box, so each box is a group of questions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from statistics import mode
from typing import Any
from zipfile import ZIP_DEFLATED

from ..lesson.sheet import Sheet
from ..reading.problems import Place
from ..render.pages import Files
from ..render.platform_html import as_text
from .shared import qti
from .shared.base import Output, Runner
from .shared.download import zipped
from .shared.four_decimals import accepted, own_power, scaled, shared_power
from .shared.gaps import ChoiceGap, Gap, NumberGap
from .shared.quiz import IMAGES, Item, Part, items, preamble

_LONGEST_TEXT = 16_000  # Canvas drops a text of over 16,384 characters, counted in its own spelling


@dataclass(frozen=True)
class _Box:
    item: Item
    place: int  # of its part
    gap: Gap | None  # None for an essay

    @property
    def part(self) -> Part:
        return self.item.parts[self.place]


@dataclass(frozen=True)
class Canvas(Output):
    def files(self, run: Runner) -> Files:
        imprint, problems = self.imprint, items(self, run)
        is_sheet = isinstance(imprint.work, Sheet)
        with imprint.templates.locating_mistakes():
            groups = [
                group
                for number, variants in enumerate(problems, 1)
                for group in self._groups(variants, number if is_sheet else None)
            ]
            opening = preamble(self)
        images = dict(opening.images) if opening else {}
        for item in (item for variants in problems for item in variants):
            images |= item.images
        description = _located(opening.statement) if opening else ""
        package = qti.package(imprint.work.title, description, groups, images)
        return {"canvas.zip": zipped(package, ZIP_DEFLATED)}

    @cached_property
    def _words(self) -> Any:
        return self.imprint.templates.web.get_template("web/canvas.html.j2").module

    def _groups(self, variants: Sequence[Item], number: int | None) -> Iterator[qti.Group]:
        parts = [_dealt(variants, place) for place in range(len(variants[0].parts))]
        stated = {(item.statement, *(part.ask for part in item.parts)) for item in variants}
        may_differ = len(stated) > 1 and sum(map(len, parts)) > 1
        for part, dealt in zip(variants[0].parts, parts, strict=True):
            for_the_part = shared_power([gap for boxes in dealt for gap in _numbers(boxes)])
            for at, points in enumerate(_shares(part.marks, len(dealt))):
                title = str(self._words.group(number, part.label, at + 1, len(dealt)))
                numbers = _numbers(dealt[at])
                power = shared_power(numbers) if for_the_part is None else for_the_part
                digits = max((gap.digits for gap in numbers), default=0)
                questions: dict[str, qti.Question] = {}
                for box in dealt[at]:
                    question = self._question(box, title, number, power, digits, may_differ)
                    questions.setdefault(question.text + question.solution, question)
                yield qti.Group(title, points, list(questions.values()))

    def _question(
        self,
        box: _Box,
        group: str,
        number: int | None,
        power: int | None,
        digits: int,
        may_differ: bool,
    ) -> qti.Question:
        words, item, gap = self._words, box.item, box.gap
        text = words.problem(number, as_text(item.name), item, box.place, may_differ)
        solution = words.solution(item, box.part)
        answer: qti.Numerical | list[qti.Option] | None = None
        if gap:
            text += words.box(box.part, gap)
        if isinstance(gap, NumberGap):
            power = own_power(gap) if power is None else power
            text += words.how_to_answer(power, digits)
            answer = self._numerical(gap, power)
        elif isinstance(gap, ChoiceGap):
            answer = _options(gap)
        text = _located(text)
        if (length := len(text.replace("\xa0", "&nbsp;"))) > _LONGEST_TEXT:
            raise Place(str(self.imprint.source)).error(
                f"“{item.name}” is too long for Canvas: a question about it would take {length:,} "
                f"characters of HTML, and Canvas keeps {_LONGEST_TEXT:,}. Shorten its text, "
                "give its data as a summary, or ask fewer questions."
            )
        title = str(words.question(group, item.variant))
        return qti.Question(title, text, answer, _located(solution))

    def _numerical(self, gap: NumberGap, power: int) -> qti.Numerical:
        def typed(value: float) -> str:
            rounded = Decimal(f"{scaled(value, power):.{gap.digits}g}")
            is_long = abs(rounded.adjusted()) > 15
            return (f"{rounded:g}" if is_long else qti.plain(rounded)).replace("-", "−")

        slips = [(typed(slip.value), slip.sentence) for slip in gap.slips]
        if_wrong = self._words.if_wrong(as_text(gap.shown), power, typed(gap.value), slips)
        return qti.Numerical(*accepted(gap, power), str(if_wrong))


def _dealt(variants: Sequence[Item], place: int) -> list[list[_Box]]:
    """A part's boxes, in as many groups as most variants need, however many the others have."""
    filled: list[Sequence[Gap | None]] = [item.parts[place].blanks or [None] for item in variants]
    groups: list[list[_Box]] = [[] for _ in range(mode(map(len, filled)))]
    for item, gaps in zip(variants, filled, strict=True):
        for at, gap in enumerate(gaps):
            groups[at * len(groups) // len(gaps)].append(_Box(item, place, gap))
    return groups


def _shares(marks: Fraction, count: int) -> list[Decimal]:
    """In hundredths, which Canvas shows, or finer if need be. They add up to the marks."""
    whole = Decimal(f"{float(marks):g}")
    unit = Decimal("0.01")
    while whole % unit or whole < unit * count:
        unit /= 10
    each, over = divmod(int(whole / unit), count)
    return [(each + (at < over)) * unit for at in range(count)]


def _numbers(boxes: Sequence[_Box]) -> list[NumberGap]:
    return [box.gap for box in boxes if isinstance(box.gap, NumberGap)]


def _options(gap: ChoiceGap) -> list[qti.Option]:
    feedback = {slip.value: slip.sentence for slip in gap.slips}
    return [
        qti.Option(as_text(choice), at in gap.right, feedback.get(at, ""))
        for at, choice in enumerate(gap.choices)
    ]


def _located(html: str) -> str:
    return str(html).replace(IMAGES, qti.IMAGES)


OUTPUT = Canvas

"""Problems as the items of a quiz, in HTML that any learning platform can take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count

from ...lesson.copies import Problem
from ...lesson.sheet import Sheet
from ...reading.shielding import unshield
from ...render.blanks import blanks
from ...render.blocks import Box
from ...render.document import Writer, prose_blocks
from ...render.platform_html import IMAGES, PlatformWriter
from ...render.sections import boxes_of, under_top_headings
from ...render.templating import Templates
from .base import Imprint, Output, Runner
from .gaps import Gap, gaps

__all__ = ["IMAGES", "Item", "Part", "items", "preamble"]

_ITEMS_AT_ONCE = 8


@dataclass(frozen=True)
class Part:
    label: str  # such as "(a)", or empty
    ask: str
    marks: Fraction
    blanks: list[Gap]  # none if a teacher must mark it
    solution: str


@dataclass(frozen=True)
class Item:
    """One variant of one problem. Its name is plain text, and all its other text is HTML."""

    name: str
    variant: int | None
    statement: str
    parts: list[Part]
    solution: str  # the update, which the solution of each part builds on
    images: dict[str, bytes]  # the HTML has each as IMAGES + name


def items(output: Output, run: Runner) -> list[list[Item]]:
    """For each problem, its variants. One that repeats is written once."""
    columns = list(zip(*(copy.problems for copy in output.copies), strict=True))
    distinct = list({id(p.scenario): p for column in columns for p in column}.values())
    starts = range(0, len(distinct), _ITEMS_AT_ONCE)
    lots = [(output.imprint, distinct[at : at + _ITEMS_AT_ONCE]) for at in starts]
    made = (item for lot in run(_write, lots, "Writing") for item in lot)
    written = {id(p.scenario): item for p, item in zip(distinct, made, strict=True)}
    return [
        [
            replace(written[id(problem.scenario)], variant=copy.variant)
            for copy, problem in zip(output.copies, column, strict=True)
        ]
        for column in columns
    ]


def preamble(output: Output) -> Item | None:
    """What a sheet says of all its problems, as an item with no parts."""
    sheet, footnotes = output.imprint.work, count(1)
    if not isinstance(sheet, Sheet) or not (sheet.intro or sheet.credit):
        return None
    html = PlatformWriter(output.imprint.templates, sheet.links())
    blocks = prose_blocks(sheet.intro, footnotes) if sheet.intro else []
    if sheet.credit:
        blocks.append(Box("credit", blocks=prose_blocks(sheet.credit, footnotes)))
    return Item(sheet.title, None, str(html.blocks(blocks)), [], "", html.images)


def _write(lot: tuple[Imprint, Sequence[Problem]]) -> list[Item]:
    templates, problems = lot[0].templates, lot[1]
    with templates.locating_mistakes():
        return [_item(templates, problem) for problem in problems]


def _item(templates: Templates, problem: Problem) -> Item:
    scenario, writer = problem.scenario, Writer(templates, problem.statement)
    html = PlatformWriter(templates, scenario.links())
    quiz = writer.write("quiz", lesson=problem.lesson)

    def written(kind: str) -> list[str]:
        return [str(html.blocks(box.blocks)) for box in boxes_of(quiz, kind)]

    statement, asks = "".join(written("statement")), written("ask")
    answers = [block for box in boxes_of(quiz, "answers") for block in box.blocks]
    parts = [
        Part(
            unshield(stated.label),
            ask,
            asked.marks or Fraction(1),
            gaps(to_fill, html),
            str(html.blocks(answer)),
        )
        for stated, asked, ask, to_fill, answer in zip(
            problem.statement.questions,
            scenario.questions,
            asks,
            blanks(writer, problem.results),
            under_top_headings(answers),
            strict=False,  # with no questions, there is still one thing to ask
        )
    ] or [Part("", asks[0], Fraction(1), [], "")]
    return Item(scenario.title, None, statement, parts, "".join(written("update")), html.images)

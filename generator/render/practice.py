"""A practice page: the parts of a quiz, put in the order in which a student meets them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from markupsafe import Markup

from ..lesson.copies import Problem
from ..lesson.statement import Statement
from ..reading.shielding import unshield
from .blanks import Blank, NumberBlank, blanks, is_worth_asking, right_answers
from .blocks import Block, Box, Figure, Heading, Text
from .document import Writer, close_heading_gaps, inline
from .html import HtmlWriter
from .inlines import plain_text
from .sections import boxes_of, under_top_headings
from .templating import Templates

_OF_A_QUESTION = 3  # the level of its heading


@dataclass(frozen=True)
class Round:
    number: int
    count: int | None  # which the first is not told
    following: str  # the address of the next, if there is any other


@dataclass
class Attempt(Box):
    """The boxes of one question."""

    blanks: list[Blank] = field(default_factory=list)
    units: list[str] = field(default_factory=list)  # words that may be typed beside a number


def arranged(
    templates: Templates, written: list[Block], problems: Sequence[Problem]
) -> list[Block]:
    blocks: list[Block] = []
    each = iter(problems)
    for block in written:
        is_problem = isinstance(block, Box) and block.kind == "practice"
        blocks += _problem(templates, block, next(each)) if is_problem else [block]
    blocks = list(_with_one_figure(blocks, []))
    close_heading_gaps(blocks, 1)
    return blocks


def _problem(templates: Templates, whole: Block, problem: Problem) -> Iterator[Block]:
    assert isinstance(whole, Box)
    stated, writer = problem.statement, Writer(templates, problem.statement)
    words = writer.part("practice")

    def inside(kind: str) -> list[Block]:
        return [block for box in boxes_of(whole.blocks, kind) for block in box.blocks]

    def fold(kind: str, blocks: list[Block]) -> list[Block]:
        label = words.folds[kind]
        return (
            [Box("fold", label, blocks=_with_level(blocks, _OF_A_QUESTION + 1))] if blocks else []
        )

    statement, update = inside("statement"), inside("update")
    credit = boxes_of(statement, "credit")
    yield from (block for block in statement if block not in credit)
    answers = under_top_headings(inside("answers"))
    if sum(question.kind != "own" for question in stated.questions) > 1:
        yield from fold("update", update)  # which all their working builds on
        update = []
    asks, leads = boxes_of(whole.blocks, "ask"), boxes_of(whole.blocks, "lead")
    for ask, lead, question, to_fill, answer in zip_longest(
        asks, leads, stated.questions, blanks(writer, problem.results), answers
    ):
        heading, *hint = _with_level(lead.blocks, _OF_A_QUESTION)
        yield from (heading, *ask.blocks)
        if not question:  # with none, the quiz asks for the posterior
            break
        if to_fill := list(filter(is_worth_asking, to_fill)):
            yield Attempt("attempt", blanks=to_fill, units=_units(stated))
            filled = inline(words.filled(list(map(right_answers, to_fill))))
            answer = [*answer, Box("filled", blocks=[Text(filled)])]
        yield from hint
        if question.kind == "own":
            yield from fold("own", answer)
        else:
            yield from fold("working", update + answer)
            update = []
    yield from fold("update", update)
    yield from inside("foot")
    yield from credit


def _with_level(blocks: list[Block], level: int) -> list[Block]:
    return [replace(b, level=level) if isinstance(b, Heading) else b for b in blocks]


def _with_one_figure(blocks: list[Block], drawn: list[Figure]) -> Iterator[Block]:
    """Drawing is most of what a round costs to build."""
    for block in blocks:
        if isinstance(block, Figure):
            drawn.append(block)
            yield from [] if drawn[1:] else [block]
        elif isinstance(block, Box):
            yield replace(block, blocks=list(_with_one_figure(block.blocks, drawn)))
        else:
            yield block


def _units(stated: Statement) -> list[str]:
    return [
        unshield(w) for w in (stated.unit, stated.unit_of_one, stated.trial.one, stated.trial.many)
    ]


class PracticeWriter(HtmlWriter):
    def __init__(self, templates: Templates, *more: Any) -> None:
        super().__init__(templates, *more)
        template = templates.web.get_template("web/practice.html.j2")
        self._practice: Any = template.make_module({"write": self})

    def round(self, blocks: list[Block], place: Round, root: str, *, with_badge: bool) -> Markup:
        anchor = self.anchor("round")
        return Markup(self._practice.round(place, anchor, self.blocks(blocks), root, with_badge))

    def _block(self, block: Block) -> str:
        if not isinstance(block, Attempt):
            return super()._block(block)
        return "".join(
            self._practice.blank(blank, self.anchor("box"), _key(blank, block.units))
            for blank in block.blanks
        )


def _key(blank: Blank, units: list[str]) -> dict[str, object]:
    """All that the script knows of a box."""
    slips = [
        {"value": slip.value, "tolerance": slip.tolerance, "says": plain_text(slip.sentence)}
        for slip in blank.slips
    ]
    if not isinstance(blank, NumberBlank):
        return {"right": blank.right, "slips": slips}
    units = [*units, *re.findall(r"\(([^(),]*)\)", plain_text(blank.label))]
    return {
        "value": blank.value,
        "tolerance": blank.tolerance,
        "shown": unshield(blank.shown),
        "units": sorted({word for unit in units for word in unit.replace("/", " ").split()}),
        "slips": slips,
    }

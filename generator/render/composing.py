"""A document about one student's copy: a scenario's own, or a sheet with each problem's in it."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import count

from ..lesson.copies import Copy, Problem
from ..lesson.sheet import Sheet, Work
from ..maths.facts import facts
from ..reading.authored import Prose
from ..reading.shielding import shield
from ..reading.values import fold
from .blocks import Block, Box, FillIn, Heading
from .document import Writer, as_sections, beneath_a_section, close_heading_gaps, prose_blocks
from .inlines import plain_text
from .templating import Templates

_UNSOLVED = ("worksheet", "exercise")


@facts
class SetProblem:
    number: int
    title: str
    marks: str
    is_withheld: bool  # in a document that otherwise has answers
    body: Callable[[], str]


@facts
class SetSheet:
    intro: Prose | None
    outro: Prose | None
    credit: Prose | None
    problems: list[SetProblem]
    marks: str


def compose(
    templates: Templates,
    work: Work,
    document: str,
    copy: Copy,
    more: dict[str, object],
    *,
    public: bool = False,
) -> list[Block]:
    """`public` leaves out the answers of a sheet's exercises and drafts."""
    if not copy.problems:
        return _page(work)
    writer = Writer(templates, copy.problems[0].statement)
    if not isinstance(work, Sheet):
        return writer.write(document, **_told(document, copy.problems[0], copy) | more)
    is_solved = document not in _UNSOLVED

    def body(problem: Problem, name: str) -> str:
        own = writer.about(problem.statement)
        blocks = own.draft(name, _told(name, problem, copy) | more)
        writer.take_words_used(own)
        return writer.place(*beneath_a_section([b for b in blocks if not isinstance(b, FillIn)]))

    problems = []
    for number, problem in enumerate(copy.problems, 1):
        is_withheld = public and is_solved and problem.scenario.is_withheld
        written = partial(body, problem, "exercise" if is_withheld else document)
        title, marks = problem.statement.title, _marks(problem.scenario.marks)
        problems.append(SetProblem(number, title, marks, is_withheld, written))
    total = _marks(sum((problem.scenario.marks for problem in copy.problems), Fraction(0)))
    outro = work.outro if is_solved and not copy.variant else None
    sheet = SetSheet(work.intro, outro, work.credit, problems, total)
    seed = str(copy.seed)
    return writer.write("sheet", sheet=sheet, document=document, variant=copy.variant, seed=seed)


def _told(document: str, problem: Problem, copy: Copy) -> dict[str, object]:
    """A worksheet is never handed the answers."""
    told: dict[str, object] = {"variant": copy.variant}
    if document not in _UNSOLVED:
        return told | {"lesson": problem.lesson, "seed": str(copy.seed), "on_screen": False}
    is_alone = document == "worksheet" and not (copy.variant or problem.scenario.placed)
    return told | {"example": problem.lesson.worked_row() if is_alone else None}


def _marks(total: Fraction) -> str:
    return shield(f"{float(total):,g}") if total else ""


def _repeats(block: Block, title: str) -> bool:
    return isinstance(block, Heading) and fold(plain_text(block.words)) == fold(title)


def _page(page: Work) -> list[Block]:
    assert page.intro
    footnotes = count(1)
    blocks = prose_blocks(page.intro, footnotes, is_alone=True)
    if blocks and _repeats(blocks[0], page.title):
        blocks = as_sections(blocks[1:])
    if page.credit:
        blocks.append(Box("credit", blocks=prose_blocks(page.credit, footnotes)))
    close_heading_gaps(blocks, 1)
    return blocks

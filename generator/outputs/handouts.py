"""Worksheets, their keys and, for variants, a table to mark from."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..lesson.copies import Copy
from ..render.marking import marking_row
from ..render.pages import Files
from ..render.pdf import Booklet
from ..render.spreadsheets import to_csv
from .shared.base import Imprint, Output, Runner


@dataclass(frozen=True)
class _Written:
    worksheet: Booklet
    key: Booklet
    marks: dict[str, object]


class Handouts(Output):
    def files(self, run: Runner) -> Files:
        imprint = self.imprint
        written = [each for lot in run(_write, self.lots(), "Writing") for each in lot]
        stacks = [(imprint, [w.worksheet for w in written]), (imprint, [w.key for w in written])]
        # A process that has run Typst hangs the workers that it forks, and one copy has run it.
        pdfs = run(_typeset, stacks) if self.copies[1:] else map(_typeset, stacks)
        files = dict(zip(("worksheet.pdf", "key.pdf"), pdfs, strict=True))
        if self.copies[0].variant:
            headings = list(dict.fromkeys(name for each in written for name in each.marks))
            rows = [list(map(each.marks.get, headings)) for each in written]
            files["answers.csv"] = to_csv([headings, *rows])
        return files


def _write(lot: tuple[Imprint, Sequence[Copy]]) -> list[_Written]:
    imprint, copies = lot
    imprint.check_paper()
    with imprint.templates.locating_mistakes():
        paper = imprint.paper({})

        def booklet(kind: str, copy: Copy) -> Booklet:
            return paper.booklet(imprint.title(copy), kind, imprint.write(kind, copy), copy.variant)

        return [_Written(booklet("worksheet", c), booklet("key", c), _marks(c)) for c in copies]


def _marks(copy: Copy) -> dict[str, object]:
    row: dict[str, object] = {"variant": copy.variant}
    for problem in copy.problems:
        row |= marking_row(problem.results)
    return row


def _typeset(stack: tuple[Imprint, list[Booklet]]) -> bytes:
    return stack[0].paper({}).pdf(stack[1])


OUTPUT = Handouts

"""Worksheets, their keys and, for variants, a table to mark from."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..lesson.copies import Copy
from ..lesson.sheet import Sheet
from ..render.marking import marking_row
from ..render.pages import Files
from ..render.pdf import Booklet
from ..render.short_key import ShortLine, short_key, short_line
from ..render.spreadsheets import to_csv
from .shared.base import Imprint, Output, Runner


@dataclass(frozen=True)
class _Written:
    worksheet: Booklet
    key: Booklet
    marks: dict[str, object]
    line: ShortLine | None


class Handouts(Output):
    def files(self, run: Runner) -> Files:
        imprint = self.imprint
        written = [each for lot in run(_write, self.lots(), "Writing") for each in lot]
        stacks = {
            "worksheet.pdf": [w.worksheet for w in written],
            "key.pdf": [w.key for w in written],
        }
        if lines := [w.line for w in written if w.line]:
            stacks["short-key.pdf"] = [self._short_key(lines)]
        tasks = [(imprint, stack) for stack in stacks.values()]
        # A process that has run Typst hangs the workers that it forks, and one copy has run it.
        pdfs = run(_typeset, tasks) if self.copies[1:] else map(_typeset, tasks)
        files = dict(zip(stacks, pdfs, strict=True))
        if self.copies[0].variant:
            headings = list(dict.fromkeys(name for each in written for name in each.marks))
            rows = [list(map(each.marks.get, headings)) for each in written]
            files["answers.csv"] = to_csv([headings, *rows])
        return files

    def _short_key(self, lines: list[ShortLine]) -> Booklet:
        imprint = self.imprint
        with imprint.templates.locating_mistakes():
            blocks = short_key(imprint.templates, self.copies[0], lines)
            return imprint.paper({}).booklet(imprint.work.title, "key", blocks)


def _write(lot: tuple[Imprint, Sequence[Copy]]) -> list[_Written]:
    imprint, copies = lot
    imprint.check_paper()
    with imprint.templates.locating_mistakes():
        paper = imprint.paper({})

        def booklet(kind: str, copy: Copy) -> Booklet:
            return paper.booklet(imprint.title(copy), kind, imprint.write(kind, copy), copy.variant)

        def written(copy: Copy) -> _Written:
            is_marked = copy.variant or isinstance(imprint.work, Sheet)
            booklets = booklet("worksheet", copy), booklet("key", copy)
            line = short_line(imprint.templates, copy) if is_marked else None
            return _Written(*booklets, _marks(copy), line)

        return list(map(written, copies))


def _marks(copy: Copy) -> dict[str, object]:
    row: dict[str, object] = {"variant": copy.variant}
    for problem in copy.problems:
        row |= marking_row(problem.results)
    return row


def _typeset(stack: tuple[Imprint, list[Booklet]]) -> bytes:
    return stack[0].paper({}).pdf(stack[1])


OUTPUT = Handouts

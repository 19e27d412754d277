"""Worksheets, their keys and, for variants, a table to mark from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..lesson.copies import Copy
from ..lesson.sheet import Sheet
from ..render.marking import marking_row
from ..render.pdf import Booklet, free_memory
from ..render.short_key import ShortLine, short_key, short_line
from ..render.spreadsheets import to_csv
from .shared.base import Imprint, Output, Runner
from .shared.volumes import bound


@dataclass(frozen=True)
class _Answers:
    marks: dict[str, object]
    line: ShortLine | None


class Handouts(Output):
    def files(self, run: Runner) -> Mapping[str, bytes]:
        files, answers = bound(self, run, _write)
        if lines := [each.line for each in answers if each.line]:
            files.add({"short-key.pdf": self._short_key(lines)})
        if self.copies[0].variant:
            headings = list(dict.fromkeys(name for each in answers for name in each.marks))
            rows = [list(map(each.marks.get, headings)) for each in answers]
            files.add({"answers.csv": to_csv([headings, *rows])})
        return files

    def _short_key(self, lines: list[ShortLine]) -> bytes:
        imprint = self.imprint
        with imprint.templates.locating_mistakes():
            blocks = short_key(imprint.templates, self.copies[0], lines)
            paper = imprint.paper({})
            booklet = paper.booklet(imprint.work.title, "key", blocks)
        free_memory(imprint.templates)
        return paper.pdf([booklet])


def _write(imprint: Imprint, copies: Iterable[Copy]) -> list[tuple[dict[str, Booklet], _Answers]]:
    with imprint.templates.locating_mistakes():
        paper = imprint.paper({})

        def booklet(kind: str, copy: Copy) -> Booklet:
            return paper.booklet(imprint.title(copy), kind, imprint.write(kind, copy), copy.variant)

        def written(copy: Copy) -> tuple[dict[str, Booklet], _Answers]:
            is_marked = copy.variant or isinstance(imprint.work, Sheet)
            booklets = {kind: booklet(kind, copy) for kind in ("worksheet", "key")}
            line = short_line(imprint.templates, copy) if is_marked else None
            return booklets, _Answers(_marks(copy), line)

        return list(map(written, copies))


def _marks(copy: Copy) -> dict[str, object]:
    row: dict[str, object] = {"variant": copy.variant}
    for problem in copy.problems:
        row |= marking_row(problem.results)
    return row


OUTPUT = Handouts

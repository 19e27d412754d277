"""A folder of the site whose pages mark a student's answers. Each round is a page of its own."""

from dataclasses import replace
from functools import cached_property

from ..charts.chart import Chart
from ..lesson.copies import Copy
from ..lesson.practice import rounds
from ..lesson.sheet import Sheet
from ..render import pages
from ..render.pages import Files
from ..render.practice import PracticeWriter, Round, arranged
from .shared.base import Runner
from .site import SiteFolder


class PracticeFolder(SiteFolder):
    _document = "practice"

    @property
    def pdfs(self) -> list[str]:
        return ["worksheet.pdf"]

    @cached_property
    def headline(self) -> str:
        return self._titles() if isinstance(self.imprint.work, Sheet) else self._first_question()

    def files(self, run: Runner) -> Files:
        return super().files(run) | dict(map(self._later_page, range(2, len(self._rounds) + 1)))

    def check(self) -> None:
        super().check()
        _ = self._rounds

    def web_files(self) -> Files:
        """The first page does not wait for all the rounds to be drawn."""
        work = self.imprint.work
        has_more = rounds(work, self._copy, min(2, work.practice))[1:]
        first = Round(1, None, _name(2) if has_more else "")
        return self.linked_files() | {_name(1): self._page(self._copy, first)}

    def further_page(self, name: str) -> Files:
        numbers = {_name(number): number for number in range(2, self.imprint.work.practice + 1)}
        exists = name in numbers and numbers[name] <= len(self._rounds)
        return dict([self._later_page(numbers[name])]) if exists else {}

    def _later_page(self, number: int) -> tuple[str, bytes]:
        count = len(self._rounds)
        place = Round(number, count, _name(number % count + 1))
        return _name(number), self._page(self._rounds[number - 1].twin(), place)

    def _page(self, copy: Copy, place: Round) -> bytes:
        imprint, templates = self.imprint, self.imprint.templates
        # The worksheet has the numbers of the first round.
        around = self._surroundings(self.pdfs if self.with_pdfs and place.number == 1 else [])
        with templates.locating_mistakes():
            written = imprint.write(self._document, copy, {"on_screen": True}, public=True)
            writer = PracticeWriter(templates, templates.palettes[0], around.links)
            # A course's frame that knows of no practice would call it a draft.
            lacks_badge = around.publish == "practice" and "practice" not in templates.read(
                "web/lesson.html.j2"
            )
            blocks = arranged(templates, written, copy.problems)
            body = writer.round(blocks, place, around.root, with_badge=lacks_badge)
            around = replace(around, publish="lesson") if lacks_badge else around
            title = imprint.title(copy)
            return pages.framed(templates, around, title, self.headline, body, writer.contents)

    @cached_property
    def _rounds(self) -> list[Copy]:
        return rounds(self.imprint.work, self._copy, self.imprint.work.practice)

    def _picture(self) -> Chart:
        return self._copy.problems[0].statement.picture()

    def _results(self) -> Files:
        return {}


def _name(number: int) -> str:
    return "index.html" if number == 1 else f"round-{number}.html"

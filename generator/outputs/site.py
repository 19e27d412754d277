"""A folder of the site: the page of a lesson or a sheet, its card, its PDFs and its downloads."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from ..charts.chart import Chart
from ..lesson.copies import Copy, Problem
from ..lesson.results_json import for_the_site
from ..reading.authored import Link
from ..reading.comments import without_comments
from ..reading.nodes import read_source
from ..render import pages, svg
from ..render.pages import Files, Surroundings
from ..render.spreadsheets import table_csv
from .shared import download
from .shared.base import Output, Runner
from .shared.links import link_addresses, linked_files, page_address

Neighbour = tuple[str, str] | None  # its title and its address


@dataclass(frozen=True)
class SiteFolder(Output):
    name: str  # of its file, within the course
    address: str
    chapter: str
    lessons: Mapping[str, str]  # the address that each of its links to a lesson leads to
    neighbours: tuple[Neighbour, Neighbour]
    publish: str  # a private file is a draft, whatever it says
    with_pdfs: bool

    @property
    def reveals_answers(self) -> bool:
        return self.imprint.work.publish != "exercise"

    def files(self, run: Runner) -> Files:
        files = self.pdf_files(self.pdfs) if self.with_pdfs else {}
        return files | self.web_files() | self.source_files() | self.card()

    @property
    @abstractmethod
    def pdfs(self) -> list[str]: ...

    @property
    @abstractmethod
    def headline(self) -> str:
        """What its card says under the title."""

    @property
    def archive(self) -> str:
        return ""

    def card(self) -> Files:
        picture = self._picture()
        palettes = self.imprint.templates.palettes
        return {"card.svg": svg.for_card(picture, *palettes).encode()} if picture else {}

    def linked_files(self) -> Files:
        return linked_files(self._links, self.imprint.folder, "files")

    def check(self) -> None:
        """Raise what making its pages would, as far as that is quick to find."""
        self.linked_files()

    def web_files(self) -> Files:
        imprint, results = self.imprint, self._results()
        downloads = [*(self.pdfs if self.with_pdfs else []), *results, *self._sources]
        around, files = self._surroundings(downloads), self.linked_files()
        with imprint.templates.locating_mistakes():
            document = self._document if self.reveals_answers else "exercise"
            blocks = imprint.write(document, self._copy, {"on_screen": True}, public=True)
            page = pages.page(imprint.templates, around, imprint.work.title, self.headline, blocks)
        return files | results | {"index.html": page}

    def further_page(self, name: str) -> Files:
        """A page besides index.html, if it has one of this name."""
        return {}

    def source_files(self) -> Files:
        return {}

    def pdf_files(self, names: Iterable[str]) -> Files:
        imprint = self.imprint
        imprint.check_paper()
        with imprint.templates.locating_mistakes():
            paper = imprint.paper(self._full_addresses())

            def pdf(kind: str) -> bytes:
                blocks = imprint.write(kind, self._copy, public=True)
                # A course's own style may know of no pages.
                if not self._copy.problems and '"page"' in imprint.templates.read(
                    "paper/style.typ"
                ):
                    kind = "page"
                return paper.pdf([paper.booklet(imprint.work.title, kind, blocks)])

            return {name: pdf(name.removesuffix(".pdf")) for name in names}

    @property
    @abstractmethod
    def _document(self) -> str:
        """That of its page, if it reveals answers."""

    @abstractmethod
    def _picture(self) -> Chart | None: ...

    @abstractmethod
    def _results(self) -> Files: ...

    @property
    def _sources(self) -> list[str]:
        return []

    @property
    def _copy(self) -> Copy:
        return self.copies[0]

    @cached_property
    def _links(self) -> list[Link]:
        return self.imprint.work.public_links()

    def _surroundings(self, downloads: list[str]) -> Surroundings:
        here = self.address
        before, after = (
            near and (near[0], page_address(near[1], here)) for near in self.neighbours
        )
        return Surroundings(
            self.imprint.course,
            "../" * len(here.split("/")),
            link_addresses(self._links, self.lessons, here, "files"),
            *(self.chapter, before, after, downloads, self.publish),
            saved_as=here.replace("/", "--"),
            archive=quote(self.archive),
        )

    def _first_question(self) -> str:
        with self.imprint.templates.locating_mistakes():
            return pages.headline(self.imprint.templates, self._copy.problems[0].statement)

    def _titles(self) -> str:
        return " · ".join(filter(None, (p.scenario.title for p in self._copy.problems)))

    def _full_addresses(self) -> dict[str, str]:
        """Of the lesson's links, if the site's own address is known."""
        url, folder = self.imprint.course.url, f"{self.address}/files"
        from_root = link_addresses(self._links, self.lessons, "", folder) if url else {}
        return {href: url + address for href, address in from_root.items()}


class LessonFolder(SiteFolder):
    _document = "lesson"

    @property
    def pdfs(self) -> list[str]:
        return (
            ["lesson.pdf", "worksheet.pdf", "key.pdf"]
            if self.reveals_answers
            else ["worksheet.pdf"]
        )

    @cached_property
    def headline(self) -> str:
        return self._first_question()

    @property
    def archive(self) -> str:
        has_files = self.reveals_answers and any(link.file for link in self._links)
        return f"files/{self.name}.zip" if has_files else ""

    def source_files(self) -> Files:
        """The YAML and, if it shows or links to files, an archive of it as a small course."""
        if not self.reveals_answers:
            return {}
        typed, addresses = read_source(self.imprint.source).text, self._full_addresses()
        text = download.with_data(without_comments(typed), self._problem.scenario)
        others = {link.href: addresses.get(link.href, "") for link in self._links if not link.file}
        files = {"scenario.yaml": download.with_links(text, others).encode()}
        if self.archive:
            course = {n.removeprefix("files/"): data for n, data in self.linked_files().items()}
            files[self.archive] = download.zipped(course | {self.name: files["scenario.yaml"]})
        return files

    def _picture(self) -> Chart:
        problem = self._problem
        return problem.lesson.picture() if self.reveals_answers else problem.statement.picture()

    def _results(self) -> Files:
        if not self.reveals_answers:
            return {}
        results = self._problem.results
        return {"table.csv": table_csv(results), "results.json": for_the_site(results.record())}

    @property
    def _sources(self) -> list[str]:
        return ["scenario.yaml"] * self.reveals_answers

    @property
    def _problem(self) -> Problem:
        return self._copy.problems[0]


class SheetFolder(SiteFolder):
    """It offers no YAML, which would hold the answers that it withholds, or need other files."""

    _document = "key"

    @property
    def pdfs(self) -> list[str]:
        if not self._copy.problems:
            return ["lesson.pdf"]
        return ["worksheet.pdf"] + ["key.pdf"] * self.reveals_answers

    @property
    def headline(self) -> str:
        return self._titles()

    def _picture(self) -> Chart | None:
        return self._copy.problems[0].statement.picture() if self._copy.problems else None

    def _results(self) -> Files:
        problems = self._copy.problems
        if not (problems and self.reveals_answers):
            return {}
        records = [None if p.scenario.is_withheld else p.results.record() for p in problems]
        return {"results.json": for_the_site({"problems": records})}

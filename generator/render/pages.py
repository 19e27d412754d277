"""Whole web pages: a lesson, the home page and the files that they share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..lesson.statement import Statement
from ..reading.course import Course
from ..reading.folders import is_litter
from ..reading.images import public_copy
from ..reading.problems import Place
from .blocks import Block
from .document import Writer, close_heading_gaps, inline, prose_blocks
from .html import HtmlWriter
from .inlines import plain_text
from .templating import Templates

Files = dict[str, bytes]


@dataclass(frozen=True)
class Surroundings:
    """Where a page stands in its site. Addresses are relative to the page."""

    course: Course
    root: str
    links: Mapping[str, str]
    chapter: str = ""
    previous: tuple[str, str] | None = None  # title and address
    next: tuple[str, str] | None = None
    downloads: Sequence[str] = ()
    publish: str = "lesson"
    saved_as: str = ""  # how the name of each download starts, once it is saved
    archive: str = ""  # the YAML together with its files, if it has any


def headline(templates: Templates, problem: Statement) -> str:
    """The first question, for the lesson's card."""
    if not problem.questions:
        return ""
    return plain_text(inline(Writer(templates, problem).part("problem").ask(problem.questions[0])))


def front_files(
    templates: Templates, around: Surroundings, cards: Sequence[Mapping[str, object]]
) -> Files:
    writer = HtmlWriter(templates, templates.palettes[0], around.links)
    course = around.course
    intro = prose_blocks(course.intro, is_alone=True) if course.intro else []
    close_heading_gaps(intro, 1)
    facts = {"around": around, "course": course, "cards": cards, "intro": writer.blocks(intro)}
    pages = {"index.html": "home.html", "404.html": "404.html"}
    if course.url:
        pages["sitemap.xml"] = "sitemap.xml"
    files = {
        name: templates.web.get_template(f"web/{t}.j2").render(facts).encode()
        for name, t in pages.items()
    }
    for folder in reversed(templates.folders):
        assets = folder / "web" / "assets"
        for path in sorted(assets.rglob("*")):
            name = path.relative_to(assets)
            if path.is_file() and not any(map(is_litter, name.parts)):
                files[f"assets/{name.as_posix()}"] = public_copy(path, Place(str(path)))
    return files | {".nojekyll": b""}


def page(
    templates: Templates, around: Surroundings, title: str, description: str, blocks: list[Block]
) -> bytes:
    writer = HtmlWriter(templates, templates.palettes[0], around.links)
    return framed(templates, around, title, description, writer.blocks(blocks), writer.contents)


def framed(
    templates: Templates,
    around: Surroundings,
    title: str,
    description: str,
    body: str,
    contents: Sequence[tuple[str, str]],
) -> bytes:
    return (
        templates.web.get_template("web/lesson.html.j2")
        .render(
            around=around,
            course=around.course,
            title=title,
            description=description,
            body=body,
            contents=contents,
        )
        .encode()
    )

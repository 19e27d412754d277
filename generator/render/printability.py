"""What would be lost on paper, refused where the author put it."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from ..lesson.sheet import Sheet, Work
from ..reading.authored import Link
from ..reading.comments import comments_blanked
from ..reading.course import Course
from ..reading.markup import parser
from ..reading.nodes import read_source
from ..reading.problems import Place, Problems, quoted
from ..reading.shielding import unshield
from .pdf import image_fault, image_name, unprintable
from .templating import Templates

_ESCAPE = re.compile(r"&#?\w+;|\\(?:u([0-9A-Fa-f]{4})|U(00(?:0[0-9A-Fa-f]|10)[0-9A-Fa-f]{4}))")


def check_paper(source: Path, work: Work, course: Course, templates: Templates) -> None:
    problems = Problems()
    problems.attempt(lambda: templates.paper_palette)
    settings = next(templates.course.glob("course.y*ml"), templates.course)
    used = [templates.course / name for name in work.uses] if isinstance(work, Sheet) else []
    texts = [
        ([source, *used], unshield(work.text()) + "".join(_decoded(work))),
        ([settings], course.title + course.author),
    ]
    for paths, text in texts:
        for character in unprintable(text, templates):
            places = filter(None, (_place_of(character, path) for path in paths))
            problems.add(next(places, Place(str(paths[0]))), _no_font(character))
    for link in work.links():
        if link.is_image:
            problems.attempt(_check_image, link, templates)
    problems.raise_any()


def _decoded(work: Work) -> Iterator[str]:
    """The text of Markdown that may have entities, such as &alpha;, as it will be printed."""
    for prose in work.prose():
        if "&" in prose.markdown:
            for block in parser().parse(prose.markdown):
                yield from (token.content for token in block.children or [])


def _check_image(link: Link, templates: Templates) -> None:
    from . import pictures

    path = templates.course / str(link.file)
    data = pictures.for_paper(path, link.place)
    if image_name(0, path).endswith(".svg"):
        for character in unprintable(pictures.lettering(data), templates)[:1]:
            raise link.place.error(f"in {quoted(path.name)}, {_no_font(character)}")
    if fault := image_fault(image_name(0, path), data, templates):
        raise link.place.error(
            f"{quoted(path.name)} cannot go into a PDF: {fault}. Save it again as PNG."
        )


def _no_font(character: str) -> str:
    return (
        f"no font for the PDFs has the character {character} (U+{ord(character):04X}). "
        "Put a font that has it in the course's fonts folder, or build with --no-pdf."
    )


def _place_of(character: str, path: Path) -> Place | None:
    """Where it was first typed, as itself or as an escape of Markdown or YAML."""
    source = read_source(path)
    for number, line in enumerate(comments_blanked(source.text).split("\n")):
        if character in line:
            return source.place(number, line.index(character))
        for escape in _ESCAPE.finditer(line):
            code = escape[1] or escape[2]
            if character in (chr(int(code, 16)) if code else html.unescape(escape[0])):
                return source.place(number, escape.start())
    return None

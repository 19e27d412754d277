"""Documents as PDFs, with the images that their author put in them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from ..reading.authored import Link
from ..reading.course import Course
from ..reading.problems import Place
from .blocks import Block
from .pdf import Booklet, image_name, typeset
from .templating import Templates
from .typst_markup import TypstWriter


class PaperWriter:
    def __init__(
        self,
        source: Path,
        links: Iterable[Link],
        course: Course,
        templates: Templates,
        addresses: Mapping[str, str],
    ) -> None:
        """`addresses` holds the full web address of each local link, where the site's is known."""
        self._source, self._course, self._templates = source, course, templates
        self._palette = templates.paper_palette
        self._images: dict[str, bytes] = {}
        self.targets: dict[str, str] = {}
        for link in links:
            if link.file and link.is_image:
                from .pictures import for_paper

                path = templates.course / link.file
                self.targets[link.href] = name = image_name(len(self._images), path)
                self._images[name] = for_paper(path, link.place)
            else:
                self.targets.setdefault(link.href, addresses.get(link.href, ""))
        self._markup = TypstWriter(templates, self._palette, self.targets)

    def booklet(
        self, title: str, kind: str, blocks: list[Block], variant: int | None = None
    ) -> Booklet:
        return Booklet(title, kind, self._markup.blocks(blocks), variant)

    def pdf(self, booklets: list[Booklet]) -> bytes:
        place = Place(str(self._source))
        return typeset(booklets, self._templates, self._course, self._palette, self._images, place)

"""Each figure of a lesson or a sheet as files, for the instructor's own notes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from textwrap import wrap

from ..lesson.copies import Copy
from ..render import svg
from ..render.blocks import Block, Box, Figure
from ..render.inlines import plain_text
from ..render.pages import Files
from ..render.pdf import to_png
from ..render.sections import sections
from .shared.base import LARGE_AT_ONCE, Imprint, Lot, Output, Runner
from .shared.spool import Spool

_WORDS, _LETTERS = 6, 60  # in a file's name: of each heading, and in all


class Figures(Output):
    def files(self, run: Runner) -> Mapping[str, bytes]:
        files = Spool()
        for lot in run(_draw, self.lots(), "Drawing", LARGE_AT_ONCE if self.is_large else None):
            files.add(lot)
        return files


def _draw(lot: Lot) -> Files:
    imprint, copies = lot
    imprint.check_paper()
    with imprint.templates.locating_mistakes():
        return {
            "figures/" + (f"variant-{copy.variant:02}/" if copy.variant else "") + name: data
            for copy in map(Copy.twin, copies)
            for name, data in _files(imprint, copy)
        }


def _files(imprint: Imprint, copy: Copy) -> Iterator[tuple[str, bytes]]:
    templates, palette = imprint.templates, imprint.templates.paper_palette
    found = [
        (tuple(map(plain_text, section.headings)), figure)
        for section in sections(imprint.write("lesson", copy))
        for figure in _figures(section.blocks)
    ]
    under = Counter(headings for headings, _ in found)
    listed = []
    for number, (headings, figure) in enumerate(found, 1):
        own = [figure.alt] if under[headings] > 1 else headings[1:][-1:]
        name, chart = _name(number, [*headings[:1], *own]), figure.chart()
        yield f"{name}.svg", svg.for_file(chart, palette, figure.alt).encode()
        width, _ = svg.size(chart, palette)
        yield f"{name}.png", to_png(svg.for_paper(chart, palette), width, templates)
        caption = plain_text(figure.caption)
        listed.append({"name": name, "label": figure.label, "caption": caption, "alt": figure.alt})
    captions = templates.text.get_template("paper/captions.txt.j2")
    yield "captions.txt", captions.render(title=imprint.title(copy), figures=listed).encode()


def _figures(blocks: list[Block]) -> Iterator[Figure]:
    for block in blocks:
        if isinstance(block, Box):
            yield from _figures(block.blocks)
        elif isinstance(block, Figure):
            yield block


def _name(number: int, topics: list[str]) -> str:
    words = [w for topic in topics for w in re.findall(r"[^\W_]+", topic.lower())[:_WORDS]]
    return wrap(" ".join([f"{number:02}", *words]), _LETTERS)[0].replace(" ", "-")


OUTPUT = Figures

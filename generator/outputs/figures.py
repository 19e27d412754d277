"""Each figure of a lesson or a sheet as files, for the instructor's own notes."""

import re
from collections.abc import Iterator, Sequence

from ..lesson.copies import Copy
from ..render import svg
from ..render.blocks import Block, Box, Figure, Inline
from ..render.inlines import plain_text
from ..render.pages import Files
from ..render.pdf import to_png
from ..render.sections import sections
from .shared.base import Imprint, Output, Runner

_WORDS, _LETTERS = 6, 32  # of a heading that go into a file's name


class Figures(Output):
    def files(self, run: Runner) -> Files:
        lots = run(_draw, self.lots(), "Drawing")
        return {name: data for lot in lots for name, data in lot.items()}


def _draw(lot: tuple[Imprint, Sequence[Copy]]) -> Files:
    imprint, copies = lot
    imprint.check_paper()
    with imprint.templates.locating_mistakes():
        return {
            "figures/" + (f"variant-{copy.variant:02}/" if copy.variant else "") + name: data
            for copy in copies
            for name, data in _files(imprint, copy)
        }


def _files(imprint: Imprint, copy: Copy) -> Iterator[tuple[str, bytes]]:
    templates, palette = imprint.templates, imprint.templates.paper_palette
    found = [
        (section.headings, figure)
        for section in sections(imprint.write("lesson", copy))
        for figure in _figures(section.blocks)
    ]
    listed = []
    for number, (headings, figure) in enumerate(found, 1):
        name, chart = _name(number, headings), figure.chart()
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


def _name(number: int, headings: list[Inline]) -> str:
    """Its number, then the first words of the outermost heading and of its own."""
    starts = (
        "-".join(re.findall(r"[^\W_]+", plain_text(heading).lower())[:_WORDS])[:_LETTERS]
        for heading in headings[:1] + headings[1:][-1:]
    )
    return "-".join(filter(None, [f"{number:02}", *(start.strip("-") for start in starts)]))


OUTPUT = Figures

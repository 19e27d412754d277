"""Slides as Typst source, for paper/slides.typ."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from markdown_it.token import Token

from ..charts.chart import Chart
from . import svg
from .blocks import Block, Box, Figure, Sequence, Table, Text
from .formulas import typst_string as string
from .slide_pieces import least_widths
from .slides import Slide
from .typst_markup import TypstWriter

_TALLEST_FIGURE, _LOWEST_PANEL = 250, 36  # points, before the figure is enlarged


class SlideWriter(TypstWriter):
    def deck(self, slides: Iterable[Slide]) -> str:
        return "\n".join(map(self._slide, slides))

    def _slide(self, slide: Slide) -> str:
        names = ",".join(map(string, (slide.kind, slide.trail, slide.label)))
        return f"#slide({names},[{self._inline(slide.title)}],{self._pieces(slide.pieces)})"

    def _pieces(self, pieces: list[Block]) -> str:
        written = (
            f"(kind:{string(_kind(piece))},leads:{str(_leads(piece, following)).lower()},"
            f"body:[{self._block(piece)}]),"
            for piece, following in zip_longest(pieces, pieces[1:])
        )
        return f"({''.join(written)})"

    def _block(self, block: Block) -> str:
        match block:
            case Figure():
                chart = self._lowered(block.chart())
                return super()._block(replace(block, chart=lambda: chart))
            case Table():
                least = "".join(f"{width:.1f}," for width in least_widths(block))
                return f"#let data-table=slide-table.with(({least}));{super()._block(block)}"
            case Text(tokens=[_, Token(children=[Token(type="image")]), _]):
                return f"#align(center)[{super()._block(block)}]"
            case Box():
                pieces = self._pieces(block.blocks)
                return f"#framed({string(block.kind)},{string(block.label)},{pieces})"
        return super()._block(block)

    def _lowered(self, chart: Chart) -> Chart:
        """A tall chart is drawn lower, so that its labels are enlarged as much as others."""
        if chart.layout == "bare":
            return chart
        spare = _TALLEST_FIGURE - svg.size(chart, self._palette)[1]
        rows = len(chart.panels) if chart.layout == "stack" else 1
        labels = max(len(panel.yticks or ()) for panel in chart.panels)
        height = max(chart.height + spare / rows, _LOWEST_PANEL, 11 * labels)
        return replace(chart, height=height) if height < chart.height else chart


def _kind(piece: Block | None) -> str:
    if isinstance(piece, Text):
        return piece.tokens[0].type.removesuffix("_open").replace("math_block", "formula")
    return type(piece).__name__.lower()


def _leads(piece: Block, following: Block | None) -> bool:
    """Whether it leads into the next piece, and so should share its slide."""
    led_into = isinstance(following, Sequence) or _kind(following).endswith(("formula", "list"))
    return _kind(piece) == "paragraph" and led_into

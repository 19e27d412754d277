"""A lesson or a sheet as slides: one deck, or one for each variant."""

from collections.abc import Iterable, Mapping

from ..lesson.copies import Copy
from ..render.pdf import Booklet
from ..render.slide_markup import SlideWriter
from ..render.slides import slides
from .shared.base import Imprint, Output, Runner
from .shared.volumes import bound


class Slides(Output):
    def files(self, run: Runner) -> Mapping[str, bytes]:
        return bound(self, run, _write)[0]


def _write(imprint: Imprint, copies: Iterable[Copy]) -> list[tuple[dict[str, Booklet], None]]:
    templates = imprint.templates
    with templates.locating_mistakes():
        markup = SlideWriter(templates, templates.paper_palette, imprint.paper({}).targets)

        def deck(copy: Copy) -> Booklet:
            title = imprint.title(copy)
            asks = [
                q.ask for problem in copy.problems for q in problem.statement.questions if q.ask
            ]
            written = slides(imprint.write("lesson", copy), title, asks)
            return Booklet(title, "slides", markup.deck(written), copy.variant)

        return [({"slides": deck(copy)}, None) for copy in copies]


OUTPUT = Slides

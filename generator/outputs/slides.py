"""A lesson or a sheet as slides: one deck, or one for each variant."""

from collections.abc import Sequence

from ..lesson.copies import Copy
from ..render.pages import Files
from ..render.pdf import Booklet
from ..render.slide_markup import SlideWriter
from ..render.slides import slides
from .shared.base import Imprint, Output, Runner


class Slides(Output):
    def files(self, run: Runner) -> Files:
        decks = [deck for lot in run(_write, self.lots(), "Writing") for deck in lot]
        return {"slides.pdf": self.imprint.paper({}).pdf(decks)}


def _write(lot: tuple[Imprint, Sequence[Copy]]) -> list[Booklet]:
    imprint, copies = lot
    imprint.check_paper()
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

        return list(map(deck, copies))


OUTPUT = Slides

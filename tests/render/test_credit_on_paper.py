"""However long the text before it, a credit never has the last page to itself."""

import pytest

from bentcoin.reading.course import read_course
from bentcoin.render.blocks import Box
from bentcoin.render.document import _parse
from bentcoin.render.paper import PaperWriter
from bentcoin.render.templating import templates_for
from tests.helpers import ROOT, pdf_pages

LINE = "Some words of the text, enough to fill most of one line of the page from side to side. "
ENDINGS = {
    "paragraphs": lambda n: _parse("Some words.\n\n" * n),
    "one paragraph": lambda n: _parse(LINE * (n + 20)),
    "a list": lambda n: _parse("- Some words.\n" * (n + 15)),
    "a box": lambda n: [
        *_parse("Some words.\n\n" * (n - 4)),
        Box("room", blocks=_parse("Some words to answer.")),
    ],
}


@pytest.mark.parametrize("kind", ["lesson", "worksheet", "key"])
@pytest.mark.parametrize("ending", ENDINGS)
def test_the_last_page_holds_more_than_credits(kind, ending):
    paper = PaperWriter(ROOT, [], read_course(ROOT), templates_for(ROOT), {})
    credits = [Box("credit", blocks=_parse(text)) for text in ("Thanks.", "By us.\n\nThe end.")]
    booklets = [
        paper.booklet("T", kind, [*ENDINGS[ending](n), *credits[n % 4 // 2 :]])
        for n in range(22, 46, 2)
    ]
    pages = pdf_pages(paper.pdf(booklets))
    last = [page for page in pages if "The end." in page]
    assert len(last) == len(booklets) and all("Some words" in page for page in last)
    assert {page[-1] for page in last} == {"1", "2"}  # the lengths span the end of a page

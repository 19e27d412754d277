import io
import re
from collections import Counter
from textwrap import indent

import pytest
from PIL import Image
from pypdf import PdfReader

from bentcoin.publish.handouts import write_handouts
from bentcoin.render.blocks import Box, Heading, Number, Row, Table
from bentcoin.render.document import inline
from bentcoin.render.inlines import plain_text
from bentcoin.render.slide_pieces import cut_table, cut_text, paragraph
from bentcoin.render.slides import slides
from tests.helpers import BENT, document, pdf_pages, runs_of_text, write

ASKED = (
    BENT + "questions: [most_likely, {ask: 'Unanswered?'}, {ask: 'Why so?', answer: Because.}]\n"
)
SENTENCE = "Dr. Smith tossed coin number {} again, e.g. on a Monday, and wrote down what she saw."
CROWDED = "\n\n".join(
    [
        " ".join(map(SENTENCE.format, range(40))) + "[^a]",
        "endless " * 400,
        "$$" + " + ".join(f"a_{{{n}}}" for n in range(60)) + "$$",
        r"$$x = \frac{" + " + ".join("y" * 60) + r"}{2} \text{" + "wordy " * 40 + "}$$",
        r"$$\begin{aligned}" + r" \\ ".join([r"z &= \frac12"] * 20) + r"\end{aligned}$$",
        "![A tall picture](tall.png)",
        "# Bare heading\n# " + "Lengthy heading " * 20 + "ends",
        "|Key|Value|\n|-|-|\n" + "".join(f"|row{n}|{n}|\n" for n in range(40)),
        "|Name" + "|Characteristic" * 12 + "|\n" + "|-" * 13 + "|\n|only" + "|cell" * 12 + "|",
        "".join(f"1. item{n}\n" for n in range(30)),
        "[^a]: Footnoted.",
    ]
)


def exported(folder, source, count=None, **files):
    Image.new("RGB", (300, 3000), "red").save(folder / "tall.png")
    write(folder, {"s.yaml": source, **files})
    write_handouts(folder / "s.yaml", folder / "out", count, 1, "slides")
    return (folder / "out/slides.pdf").read_bytes()


def runs(page):
    """Each run of text, with where it starts and its size."""
    found = []

    def visit(text, outer, inner, _, size):
        x, y = (inner[4] * outer[at] + inner[5] * outer[at + 2] + outer[at + 4] for at in (0, 1))
        found.extend([(text, x, y, size * abs(inner[0] * outer[0]))] * bool(text.strip()))

    page.extract_text(visitor_text=visit)
    return found


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("deck"), ASKED)


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("crowded"), f"{BENT}intro: |\n{indent(CROWDED, '  ')}")


def test_a_deck_is_tagged_wide_and_numbered(deck):
    reader = PdfReader(io.BytesIO(deck))
    assert reader.root_object["/MarkInfo"]["/Marked"]
    assert {tuple(page.mediabox) for page in reader.pages} == {(0, 0, 960, 540)}
    title, *others = pdf_pages(deck)
    assert title.startswith("Bent")
    assert all(page.endswith(str(number)) for number, page in enumerate(others, 2))


def test_each_step_and_each_figure_has_its_own_slide(deck):
    marks = [re.findall(r"(?:Step|Figure) \d\.", page) for page in pdf_pages(deck)]
    assert max(map(len, marks)) == 1
    assert [m[0] for m in marks if m and "Step" in m[0]] == [f"Step {n}." for n in range(1, 5)]


def test_a_question_stands_alone_before_its_answer(deck):
    pages = pdf_pages(deck)
    asked = [at for at, page in enumerate(pages) if page.startswith("The answers Question")]
    assert [pages[at].removeprefix("The answers Question ") for at in asked] == [
        f"1. Which coin is the most likely? {asked[0] + 1}",
        f"2. Unanswered? {asked[1] + 1}",
        f"3. Why so? {asked[2] + 1}",
    ]
    assert "0.311" in pages[asked[0] + 1] and "Because." in pages[asked[2] + 1]


def test_no_word_of_the_lesson_is_lost(deck, crowded):
    def words(text):
        return Counter(re.findall("[a-z]{4,}", text.replace("ﬁ", "fi")))

    shown = [b for b in document(ASKED) if not (isinstance(b, Box) and b.kind == "screen")]
    written = " ".join(t.content for run in runs_of_text(shown) for t in run if t.type == "text")
    assert not words(written) - words(" ".join(pdf_pages(deck)))
    text = " ".join(pdf_pages(crowded))
    counts = {"endless": 400, "wordy": 40, "Smith": 40, "Footnoted": 1, "Bare heading": 1}
    assert all(text.count(word) >= count for word, count in counts.items())
    assert "heading ends" in text and text.count("cell") == 12
    assert all(f"row{n} " in text and f"{n + 1}. item{n} " in text for n in range(30))


def test_text_is_large_and_on_the_slide(deck, crowded):
    for pdf in (deck, crowded):
        for page in PdfReader(io.BytesIO(pdf)).pages[1:]:
            found = runs(page)
            assert all(40 < x < 920 and 8 < y < 530 for _, x, y, _ in found)
            assert all(size >= 17.9 for text, _, _, size in found if re.search("[a-z]{3}", text))
            assert any(y > 440 for _, _, y, _ in found), "it has a title"
            assert page.images or any(30 < y < 440 for _, _, y, _ in found), "and more"


def test_a_long_table_repeats_its_header(crowded):
    pages = [page for page in pdf_pages(crowded) if re.search(r"row\d", page)]
    assert len(pages) > 2 and all("Key Value" in page for page in pages)


def test_prose_is_cut_between_sentences():
    text = " ".join(map(SENTENCE.format, range(12)))
    pieces = [plain_text(p.tokens[1].children) for p in cut_text(paragraph(inline(text)))]
    assert len(pieces) > 1 and "".join(pieces) == text
    assert all(piece.startswith("Dr. Smith") for piece in pieces)


def test_a_wide_table_repeats_its_first_column():
    cells = [Number(f"0.{n:012}") for n in range(15)]
    parts = list(cut_table(Table("Table 1", [], [inline("h")] * 15, [Row(cells)], None, "")))
    assert len(parts) > 1 and all(part.rows[0].cells[0] is cells[0] for part in parts)
    assert [cell for part in parts for cell in part.rows[0].cells[1:]] == cells[1:]


def test_a_box_of_any_other_kind_is_opened_under_its_label():
    words = paragraph(inline("Words."))
    fold = Box("fold", "The steps", blocks=[words, Box("step", "1", "Begin.", [words])])
    found = slides([Heading(2, inline("Update")), fold, words], "T", [])
    assert [(s.trail, plain_text(s.title), s.pieces) for s in found] == [
        ("Update", "The steps", [words]),
        ("Update · The steps", "Begin.", [words]),
        ("", "Update", [words]),
    ]


def test_a_sheet_has_a_deck_for_each_variant_with_the_data_of_its_handout(tmp_path):
    problem = {
        "coins": [0.2, 0.5],
        "data": {"heads": 30, "tails": 40},
        "questions": ["most_likely"],
    }
    sheet = {"problems": [{"title": name, **problem} for name in ("First", "Second")]}
    pages = pdf_pages(exported(tmp_path, sheet, 2))
    starts = [at for at, page in enumerate(pages) if page.startswith("T (Variant")]
    assert len(starts) == 2 and all(pages[at + 1].endswith(" 2") for at in starts)
    assert sum("Question " in page for page in pages) == 4
    write_handouts(tmp_path / "s.yaml", tmp_path / "out", 2, 1)
    data = [
        re.findall(r"70 flips, with \d+", " ".join(each))
        for each in (pages, pdf_pages(tmp_path / "out/worksheet.pdf"))
    ]
    assert len(data[0]) == 4 and data[0] == data[1]


def test_a_course_style_for_paper_leaves_slides_alone(tmp_path, deck):
    assert exported(tmp_path, ASKED, **{"templates/paper/style.typ": "#nonsense("}) == deck

"""What an author writes reaches the page and the paper, or is refused at its line."""

import itertools
import re
from html import unescape
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bentcoin.publish.build import build
from bentcoin.reading.course import Course
from bentcoin.reading.markup import parse, walk
from bentcoin.reading.problems import Place
from bentcoin.render.document import close_heading_gaps, prose_blocks
from bentcoin.render.html import HtmlWriter
from bentcoin.render.pdf import Booklet, typeset
from bentcoin.render.templating import templates_for
from bentcoin.render.typst_markup import TypstWriter
from tests.helpers import BENT, ROOT, Page, pdf_text, prose, read, refusal, write

TEMPLATES = templates_for(ROOT)
PALETTE = TEMPLATES.palettes[0]


def with_intro(markdown):
    """The Markdown starts on line 5."""
    return BENT + "intro: |\n" + "".join(f"  {line}\n" for line in markdown.split("\n"))


def page_of(markdown):
    blocks = prose_blocks(read(with_intro(markdown)).intro)
    with mock.patch("bentcoin.render.html.wrapped", return_value=None):  # each formula once
        return str(HtmlWriter(TEMPLATES, PALETTE, {}).blocks(blocks))


def paper_of(markdown):
    blocks = prose_blocks(read(with_intro(markdown)).intro)
    close_heading_gaps(blocks, 1)
    sheet = Booklet("T", "lesson", TypstWriter(TEMPLATES, PALETTE, {}).blocks(blocks))
    return pdf_text(typeset([sheet], TEMPLATES, Course(), PALETTE, {}, Place("s.yaml")))


# Each W becomes a word of its own, and each N a number. Footnotes, which move, have an F.
LATEX = st.sampled_from(
    ["N + N", r"\text{W} = N", "P(N|N)", r"(N) \le N", r"\sqrt{N}", r"\twice{N}"]
)
SPAN = st.one_of(
    st.sampled_from(
        [
            *("W", "N", "*W N*", "**W**", "~~W~~", "`W|N`", "$N or $N", "<W> & #W", "W^[F]"),
            *('[W](https://example.org "W")', r"\[N\]"),
        ]
    ),
    st.builds(
        str.format, st.sampled_from(["${}$", r"\({}\)", "$ x = {} $", "$${}$$", "*$${}$$*"]), LATEX
    ),
)
LINE = st.lists(SPAN, min_size=1, max_size=3).map(lambda spans: " ".join(["W", *spans]))
DISPLAY = st.builds(
    str.format,
    st.sampled_from(
        [
            *("$$\n{}\n- {}\n$$", "$$ {} + {} $$", "\\[\n{}\n+ {}\n\\]", "$$\n{}\n=\n{}\n$$ W"),
            "\\begin{{align}}\n{} &= 0 \\\\\n{} &= 0\n\\end{{align}}",
        ]
    ),
    LATEX,
    LATEX,
)
LEAF = st.one_of(
    st.lists(LINE | DISPLAY, min_size=1, max_size=3).map("\n".join),
    st.builds("| W | W |\n|:-:|--:|\n| {} | N |".format, LINE),
    st.sampled_from(["### W $N$", "```\nW N\n```", "---"]),
)
BLOCK = st.one_of(
    LEAF,
    LEAF.map(lambda text: "> " + text.replace("\n", "\n> ")),
    LEAF.map(lambda text: "- W\n- W\n  " + text.replace("\n", "\n  ")),
)


@settings(max_examples=40, deadline=None)
@given(st.lists(BLOCK, min_size=1, max_size=4))
def test_every_word_and_number_comes_out_in_order_and_apart(blocks):
    numbers = itertools.count(1000)
    shapes = {"W": "w{}w", "N": "{}", "F": "f{}f"}
    markdown = re.sub("[WNF]", lambda m: shapes[m[0]].format(next(numbers)), "\n\n".join(blocks))
    markdown = "$\\newcommand{\\twice}[1]{2 \\cdot #1}$\n\n" + markdown
    html = re.sub(r' title="(\w+)">(\w+)', r">\2 \1", page_of(markdown))
    page = unescape(re.sub(r"</?(?:em|strong|s|a|code|bdi)\b[^>]*>", "", html))
    for shown in (re.sub(r"</?(?!w\d)[a-z][^<>]*>", " ", page), paper_of(markdown)):
        for marker in (r"w\d{4}w|(?<![\dwf])\d{4}(?![\dwf])", r"f\d{4}f"):
            assert re.findall(marker, shown) == re.findall(marker, markdown)
        assert "\\" not in shown and "$$" not in shown


@pytest.mark.parametrize(
    ("markdown", "formulas"),
    [
        ("Pay $5 or $10, $5-$10, 5 $ or 10 $, US$ 5 to US$ 6.", []),
        ("Pay $5 ($p$ is low) or $6 *$q$*.", ["p", "q"]),
        (r"See \[1\] and `$x$`.", []),
        ("| Cost ($) | Gain ($) |\n|-|-|\n| $5 | 6$ |", []),
        (r"$5 or $x$, $ p = 0.5 $, \(q\) and 3$\pm$1", ["x", "p = 0.5", "q", r"\pm"]),
        ("So $$\na\n$$\n\nand\n\n$$\nb\n$$", ["a", "b"]),
        ("So\n$$\na\n- b\n$$ {#eq-a}", ["a\n- b\n\\label{eq-a}"]),
        ("| $P(D|H)$ | b |\n|-|-|\n| $|x|$ | $P(A\\|B)$ |", ["P(D|H)", "|x|", "P(A|B)"]),
    ],
)
def test_what_is_a_formula(markdown, formulas):
    assert [t.content.strip() for t in walk(parse(markdown)) if "math" in t.type] == formulas
    assert read(with_intro(markdown)).intro


@pytest.mark.parametrize(
    ("markdown", "line", "words"),
    [
        ("| a | b |\n|-|-|\n| 1 | 2 |\n| 1 | 2 | 3 |", 4, "3 cells"),
        ("| a | b |\n|-|-|\n| $\\|x\\|$ | 2 |", 3, "lVert"),
        ("| a | b | c |\n|-|-|\n| 1 | 2 | 3 |", 2, "dashes"),
        ("Text.\n\n[Hint]: count", 3, "does not use"),
        ("[a][x]\n\n[x]: https://a.org\n[x]: https://b.org", 4, "does not use"),
        ("Text.\n\nA claim.[^1]", 3, "no footnote"),
        ("Text.\n\n[^1]: Anon.", 3, "nothing in this text points"),
        ("A[^1]\n\n[^1]: One.\n\n[^1]: Two.", 5, "two footnotes"),
        ("A[^1]\n\n[^1]: One.^[Two.]", 3, "inside a footnote"),
        ("[a^[b] c](https://example.org)", 1, "a link"),
        ("Text.\nIn \\textbf{bold}.", 2, "only in math"),
        ("Text.\n\n[](https://example.org)", 3, "no words"),
        ("Text.\n\n" + ">" * 50 + " deep", 3, "too deeply"),
        ("Text.\nSo $$\na\n- b\n$$", 2, "its start or its end"),
        ("Text.\n\n\\begin{align}\na &= b", 3, "its start or its end"),
        ("Text.\n\nBy \\eqref{a}.", 3, "no equation"),
        ("$$a \\label{x}$$\n\n$$b \\label{x}$$", 3, "two equations"),
        ("Text.\n$\\E$\n\n$\\def\\E{x}$", 2, "defined further on"),
    ],
)
def test_what_would_be_lost_is_refused_at_its_line(markdown, line, words):
    found = refusal(with_intro(markdown))
    assert any(p.place.line == line + 4 and words in p.message for p in found), found


LESSON = {
    "coins": [0.2, 0.5],
    "data": "HHT",
    "intro": "\\newcommand{\\n}{41}\n\\def\\m{\\n + 1}\n\nFirst[^1], before \\eqref{b}.\n\n"
    "\\begin{align} a &= \\n \\label{a} \\\\ &= 0 \\notag \\\\ &= 1 \\end{align}\n\n[^1]: Public.",
    "questions": [
        {
            "most_likely": "",
            "ask": "Is $\\m$ in \\ref{a}?",
            "note": "$\\renewcommand{\\n}{977}$ Then $\\m$.[^1]\n\n[^1]: Secret.",
        }
    ],
    "outro": "$$ c = \\n $$ {#eq-c}\n\nSee @eq-c.",
    "credit": "Last[^1] $\\n$\n\n\\begin{equation} d \\label{b} \\end{equation}\n\n[^1]: Thanks.",
}


def test_macros_and_numbers_last_for_the_lesson():
    text = prose(LESSON).replace(" ", "").replace("\xa0", "")
    for expected in ("before(4).", "Is41+1in1?", "Then977+1.", "c=977", "SeeEquation3."):
        assert expected in text


def test_a_macro_may_be_defined_in_every_formula():
    twice = "$\\newcommand{\\n}{41} \\n$"
    assert prose({**LESSON, "intro": twice, "credit": twice, "questions": [], "outro": twice})


def test_footnotes_are_numbered_through_the_lesson_and_an_exercise_keeps_its_secrets(tmp_path):
    files = {"scenarios/a.yaml": LESSON, "scenarios/b.yaml": {**LESSON, "publish": "exercise"}}
    build(write(tmp_path, files), tmp_path / "site")
    page = Page((tmp_path / "site/a/index.html").read_text(encoding="utf-8"))
    assert len(page.ids) == len(set(page.ids))
    notes = [a["href"][1:] for _, a in page.tags if a.get("role") == "doc-noteref"]
    assert notes == ["footnote-1", "footnote-2", "footnote-3"] and set(notes) <= set(page.ids)
    paper = pdf_text(tmp_path / "site/a/lesson.pdf").replace(" ", "")
    assert all(note in paper for note in ("1Public.", "2Secret.", "3Thanks."))
    exercise = Page((tmp_path / "site/b/index.html").read_text(encoding="utf-8")).text
    for shown in (exercise, pdf_text(tmp_path / "site/b/worksheet.pdf")):
        assert "Thanks." in shown and "Secret" not in shown and "977" not in shown


def test_an_exercise_cannot_use_what_it_leaves_out():
    private = {"coins": [0.5], "data": "H", "outro": "$$\\def\\a{7} x \\label{x}$$"}
    for credit in ("$\\a$", "\\ref{x}"):
        assert read({**private, "credit": credit})
        [problem] = refusal({**private, "credit": credit, "publish": "exercise"})
        assert "leaves out" in problem.message


def test_a_struck_formula_is_cancelled():
    [text] = prose_blocks(read(with_intro("~~$p$~~ $q$")).intro)
    assert [t.content for t in walk(text.tokens) if "math" in t.type] == [r"\cancel{p}", "q"]


def test_placeholders_pass_in_math():
    assert read(with_intro(r"$\frac{{heads}}{{total}} + {{heads}}$ and {{heads}}"))


def test_each_block_runs_its_own_way():
    html = page_of("שלום 3.\n\nHello.\n\n- אחת\n- two\n- שלוש")
    assert '<p dir="rtl">שלום 3.</p><p>Hello.</p><ul dir="rtl"' in html
    assert '<li><div dir="ltr">two</div></li>' in html


def test_names_are_isolated_and_english_stays_left_to_right(tmp_path):
    lesson = {"outcomes": ["עץ", "פלי"], "coins": {"הוגן": 0.5, "מוטה": 0.9}, "data": ["עץ"]}
    write(tmp_path, {"scenarios/a.yaml": lesson, "course.yaml": {"language": "he"}})
    build(tmp_path, tmp_path / "site")
    html = (tmp_path / "site/a/index.html").read_text(encoding="utf-8")
    assert "“\u2068עץ\u2069”: 0.5" in html and 'dir="rtl"' not in html
    assert "which one produced the data. Each has" in pdf_text(tmp_path / "site/a/lesson.pdf")


def test_scripts_without_spaces():
    html = page_of("硬貨を三回\n投げました。これは**「表」**です。\n\n동전을\n던진다 and\nso")
    assert "三回投げました。これは<strong>「表」</strong>です。" in html
    assert "동전을 던진다 and so" in html

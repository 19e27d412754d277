import base64
import html
import io
import re
from fractions import Fraction
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bentcoin.outputs.shared import cloze
from bentcoin.outputs.shared.gaps import ChoiceGap, Mistake, NumberGap
from bentcoin.publish.handouts import write_handouts
from bentcoin.reading.shielding import shield
from bentcoin.render.mathjax import for_mathjax
from tests.helpers import write

GAP = re.compile(r"\{(\d+):([A-Z_]+):([^{}]*)\}")
COINS = {"title": "Coins", "coins": [0.2, 0.5, 0.8], "data": "HHT"}
FAIR = {"probability": {"of": [0.5]}}
OWN = {"ask": "Is the model fair?", "answer": "Tosses may depend on each other.", "marks": 3}


def exported(folder, source, variants=None, seed=0, files=()):
    write(folder, {"quiz.yaml": source, **dict(files)})
    write_handouts(folder / "quiz.yaml", folder / "out", variants, seed, "moodle")
    return (folder / "out" / "moodle.xml").read_bytes()


def bank(*arguments, **options):
    """The questions of each category."""
    found = {}
    for question in fromstring(exported(*arguments, **options)):
        if question.get("type") == "category":
            within = found[question.findtext("category/text").removeprefix("$course$/top/")] = []
        else:
            within.append(question)
    return found


def only(*arguments, **options):
    [[question]] = bank(*arguments, **options).values()
    return question


def text(question, field="questiontext"):
    return question.findtext(f"{field}/text")


def as_read(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def alternatives(gap):
    """Each one's mark, answer and feedback, with the escapes that Moodle undoes."""

    def decoded(words):
        return html.unescape(words).replace(r"\}", "}").replace(r"\#", "#")

    found = []
    for each in GAP.fullmatch(gap)[3].split("~"):
        mark, rest = re.fullmatch("(=|%0%)(.*)", each, re.DOTALL).groups()
        answer, feedback = [*re.split(r"(?<!&)(?<!&amp;)#", rest, maxsplit=1), ""][:2]
        found.append((mark, decoded(answer), decoded(feedback)))
    return found


def test_each_problem_has_a_category_of_variants(tmp_path):
    problems = [
        COINS | {"questions": [FAIR | {"marks": 2}, "most_likely"]},
        {"title": "Bias", "coins": "continuous", "data": "HHTH", "questions": ["estimate"]},
    ]
    found = bank(tmp_path, {"title": "Exam", "problems": problems}, 3, 987654)
    assert list(found) == ["Exam/1. Coins (3 marks)", "Exam/2. Bias (1 mark)"]
    first = found["Exam/1. Coins (3 marks)"]
    assert [text(q, "name") for q in first] == [f"Coins, variant {n}" for n in (1, 2, 3)]
    assert len({text(q) for q in first}) == 3
    for question in first:
        gaps = [gap[:2] for gap in GAP.findall(text(question))]
        assert gaps == [("2", "NUMERICAL"), ("1", "MULTICHOICE_V")]
        assert not re.search("987,?654", "".join(question.itertext()))


def test_the_answer_is_in_the_gap_and_the_feedback_alone(tmp_path):
    question = only(tmp_path, COINS | {"questions": [FAIR]})
    [(mark, answer, _), *_] = alternatives(GAP.search(text(question))[0])
    value, tolerance = map(float, answer.split(":"))
    assert (mark, value) == ("=", pytest.approx(0.125 / 0.285, rel=1e-5))
    assert 0.0005 <= tolerance < 0.02
    assert "as a decimal" in text(question)
    assert "0.43" not in GAP.sub("", text(question))
    feedback = text(question, "generalfeedback")
    assert "0.439" in feedback
    assert "<caption" in feedback
    assert r"\(" in feedback
    assert not re.search("<math|<script|<svg|class=|var\\(", feedback)
    [file] = question.findall("generalfeedback/file")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}" alt="The posterior.' in feedback
    assert fromstring(base64.b64decode(file.text)).tag.endswith("svg")
    assert file.get("name") not in [f.get("name") for f in question.findall("questiontext/file")]


def test_an_own_question_is_an_essay_with_its_whole_problem(tmp_path):
    source = COINS | {"intro": "From a jar.", "questions": [FAIR, OWN]}
    found = bank(tmp_path, source, 2)
    assert list(found) == ["Coins/Coins (1 mark)", "Coins/Coins, written part (3 marks)"]
    for gaps, essay in zip(*found.values(), strict=True):
        assert (essay.get("type"), essay.findtext("defaultgrade")) == ("essay", "3")
        assert all(words in text(essay) for words in ("From a jar.", OWN["ask"], "may differ"))
        assert OWN["answer"] in text(essay, "graderinfo")
        assert OWN["answer"] not in text(essay) + "".join(gaps.itertext())


def test_a_problem_with_no_questions_asks_for_its_posterior(tmp_path):
    question = only(tmp_path, COINS | {"questions": []})
    assert question.get("type") == "essay"
    assert "Work out the posterior" in text(question)


def test_the_scaffold_decides_what_is_stated(tmp_path):
    source = COINS | {"intro": "Three coins, and HHT.", "questions": [FAIR]}
    assert "The prior" in text(only(tmp_path / "steps", source))
    assert "The prior" not in text(only(tmp_path / "none", source | {"scaffold": "none"}))


def test_a_choice_of_one_is_left_to_the_teacher(tmp_path):
    source = {"hypotheses": {"a": {"x": 0.5, "y": 0.5}}, "data": {"x": 2}}
    assert only(tmp_path, source | {"questions": ["most_likely"]}).get("type") == "essay"


def test_the_intro_of_a_sheet_is_a_description(tmp_path):
    found = bank(tmp_path, {"title": "Exam", "intro": "Work alone {#1}.", "problems": [COINS]})
    [description] = found["Exam"]
    assert description.get("type") == "description"
    assert as_read(text(description)) == "Work alone {#1}."


def test_the_same_bytes_every_time(tmp_path):
    source = COINS | {"questions": [FAIR, OWN]}
    assert exported(tmp_path / "a", source, 3, 5) == exported(tmp_path / "b", source, 3, 5)


def test_an_authors_text_stays_text(tmp_path):
    intro = (
        r"{1:NUMERICAL:=1} {#1} ]]> \$\$x\$\$ \\[y\\] @@PLUGINFILE@@/x (n) 8-) "
        r"${2:NM:=1}$ `{1:SA:=x} $$ \[` [a site](https://example.org/{#1})"
    )
    question = only(tmp_path, COINS | {"title": "/a<b/", "intro": intro, "questions": [FAIR]})
    around = GAP.sub("", text(question), count=1)
    assert not re.search(r"[{}]|\$\$|\\\[|@@PLUGINFILE@@/x|\(n\)|8-\)", around)
    assert r"{1:NUMERICAL:=1} {#1} ]]> $$x$$ \[y\] @@PLUGINFILE@@/x (n) 8-)" in as_read(around)


def test_all_text_is_cdata_so_that_moodle_keeps_its_spaces(tmp_path):
    written = exported(tmp_path, COINS | {"intro": "*a* **b**", "questions": [FAIR, OWN]}).decode()
    assert written.count("<text>") == written.count("<text><![CDATA[")
    assert "<em>a</em> <strong>b</strong>" in written


def test_marks_that_cannot_be_weights_are_explained(tmp_path):
    found = bank(tmp_path, COINS | {"questions": [FAIR | {"marks": 1.5}, FAIR]})
    [question] = found["Coins/Coins (2.5 marks)"]
    assert [weight for weight, *_ in GAP.findall(text(question))] == ["3", "2"]
    assert "shares, out of 5 in all" in text(question, "generalfeedback")


def test_a_title_is_one_level_of_category(tmp_path):
    [path] = bank(tmp_path, COINS | {"title": "/a<b/" + "&" * 200, "questions": [FAIR]})
    names = [name.strip().replace("//", "/") for name in re.split("(?<!/)/(?!/)", path)]
    assert len(names) == 2
    assert all(name.startswith("/a&lt;b/&amp;") and len(name) <= 255 for name in names)


def test_images_travel_and_links_into_the_course_become_words(tmp_path):
    Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "PNG")
    intro = "![A jar](jar.png) [the table](t.csv), [a site](https://example.org).[^1]\n\n[^1]: So."
    files = {"jar.png": picture.getvalue(), "t.csv": "a\n"}
    question = only(tmp_path, COINS | {"intro": intro, "questions": [FAIR]}, files=files)
    [name] = re.findall(r'src="@@PLUGINFILE@@/(\w+\.png)" alt="A jar"', text(question))
    saved = base64.b64decode(question.findtext(f"questiontext/file[@name='{name}']"))
    assert Image.open(io.BytesIO(saved)).size == (4, 4)
    assert re.findall('href="([^"]*)"', text(question)) == ["https://example.org"]
    assert all(words in text(question) for words in ("the table,", "<p>So.</p>"))


AWKWARD = st.lists(
    st.sampled_from([*'}{#~/"\\&;=%$(<a0 ', "&amp;", "&#125;", "@@PLUGINFILE@@", "]]>"]), min_size=1
).map("".join)


@given(AWKWARD, st.sampled_from([2, 20]))
def test_any_name_survives_as_a_choice(name, count):
    slip = Mistake(1, 0, html.escape(name))
    written = cloze.written(ChoiceGap("", [name] * count, [0], [slip]), 1)
    found = alternatives(written)
    assert [mark for mark, *_ in found] == ["="] + ["%0%"] * (count - 1)
    assert {as_read(answer) for _, answer, _ in found} == {name}
    assert as_read(found[1][2]) == name
    assert "@@PLUGINFILE@@" not in html.unescape(written)


def test_a_slip_earns_its_sentence_and_no_mark():
    gap = NumberGap("", 0.25, 0.01, "0.25", [Mistake(0.75, 0.02, "That is the rest.")])
    assert cloze.written(gap, 2) == "{2:NUMERICAL:=0.25:0.01~%0%0.75:0.02#That is the rest.}"


def test_a_slip_that_moodle_would_take_for_0_is_left_out():
    gap = NumberGap("", 0.25, 0.01, "0.25", [Mistake(1e-90, 1e-92, "That is the likelihood.")])
    assert cloze.written(gap, 1) == "{1:NUMERICAL:=0.25:0.01}"


@pytest.mark.parametrize(
    ("value", "tolerance", "written"),
    [
        (2.5e-7, 5e-9, "{1:NUMERICAL:=2.5e-07:5e-09}"),
        (3e40, 1e38, "{1:NUMERICAL:=3e+40:1e+38}"),
        (12345678, 0, "{1:NUMERICAL:=12345678:0}"),
        (1234567.891, 0.02, "{1:NUMERICAL:=1234567.891:0.02}"),
        (2.5e-40, 5e-42, "{1:NUMERICAL:=2.5:0.05} ×\xa010<sup>−40</sup>"),
    ],
)
def test_numbers_of_any_size(value, tolerance, written):
    assert cloze.written(NumberGap("", value, tolerance, "", []), 1) == written


@given(st.floats(1e-9, 1e9), st.floats(1e-6, 0.1))
def test_the_digits_asked_for_are_enough(value, share):
    gap = NumberGap("", value, value * share, "", [])
    assert abs(float(f"{value:.{gap.digits}g}") - value) <= gap.tolerance


def test_no_more_digits_are_asked_for_than_the_answer_has():
    assert NumberGap("", 0.9, 1e-19, "", []).digits == 3
    assert NumberGap("", 12345, 0, "", []).digits == 5


@pytest.mark.parametrize(
    ("marks", "weights"),
    [("2 4", [2, 4]), ("3/2 3/2 1", [3, 3, 2]), ("1/3 1/2", [2, 3]), ("1000 1e-6", [10000, 1])],
)
def test_weights_are_whole_and_in_proportion(marks, weights):
    assert cloze.weights(list(map(Fraction, marks.split()))) == weights


@pytest.mark.parametrize(
    ("latex", "sent"),
    [
        (r"\newcommand{\E}{\mathbb{E}}\E[X]", r"\mathbb{E}[X]"),
        (r"1{,}000 \tag{2}", r"1{,}000 \qquad{\text{(2)}}"),
        (r"\begin{align}a&=b\notag\end{align}", r"\begin{aligned}a&=b\end{aligned}"),
        (r"\cancel{5%}", r"\require{cancel}\cancel{5\%}"),
        (
            r"P_\text{" + shield(r"a}\), b") + "}",
            r"P_{\text{a}\}\unicode{x5C}\text{), b}}",
        ),
    ],
)
def test_a_formula_needs_nothing_around_it(latex, sent):
    assert for_mathjax(latex, display=False) == rf"\({sent} \)"

import io
import re
import zipfile
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bentcoin.outputs import canvas
from bentcoin.outputs.shared.four_decimals import accepted, own_power, scaled, shared_power
from bentcoin.outputs.shared.gaps import ChoiceGap, Mistake, NumberGap
from bentcoin.outputs.shared.quiz import Item, Part
from bentcoin.publish.handouts import write_handouts
from bentcoin.reading.problems import InputError
from tests.helpers import Page, write

COINS = {"coins": [0.1, 0.5, 0.8], "data": {"heads": 7, "tails": 3}}
RATE = {"coins": "continuous", "data": {"heads": 14, "tails": 6}}
SMALL = {"probability": {"below": 0.3}, "marks": 1}
OWN = {"ask": "Why is (b) small?", "answer": "The secret reason.", "marks": 1.5}
EXAM = {
    "title": "Midterm",
    "intro": "Answer all. ![A dot](dot.svg)",
    "problems": [
        {"title": "Coins", **COINS, "questions": [{"most_likely": None, "marks": 2}, SMALL, OWN]},
        {"title": "A rate", **RATE, "questions": [{"estimate": None, "marks": 3}]},
    ],
}
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>'


class Question:
    def __init__(self, item):
        self.item, self.ident = item, item.get("ident")
        self.kind = item.findtext(".//{*}fieldentry")
        self.html = item.findtext("{*}presentation/{*}material/{*}mattext")
        self.text = Page(self.html).text
        self.feedback = {
            each.get("ident"): each.findtext(".//{*}mattext")
            for each in item.iterfind("{*}itemfeedback")
        }
        rules = item.findall(".//{*}respcondition")
        self.right = [r.findtext(".//{*}varequal") for r in rules if r.findtext("{*}setvar")]
        self.choices = [e.text for e in item.iterfind(".//{*}render_choice//{*}mattext")]

    def accepts(self, number):
        """As Canvas marks: any listed number earns full marks, whatever its score."""
        typed, listed = Decimal(f"{number:.4f}"), self.item.iterfind(".//{*}or")
        ends = [(e.findtext("{*}varequal"), e.findtext(".//{*}varlte")) for e in listed]
        return any(abs(typed - Decimal(at)) <= Decimal(top) - Decimal(at) for at, top in ends)


class Quiz:
    def __init__(self, data):
        self.data, self.archive = data, zipfile.ZipFile(io.BytesIO(data))
        self.manifest = self.tree("imsmanifest.xml")
        name = self.manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']").get("identifier")
        self.name = name
        self.settings = {
            each.tag.partition("}")[2]: each.text
            for each in self.tree(f"{name}/assessment_meta.xml")
        }
        self.sections = self.tree(f"{name}/{name}.xml").findall(".//{*}section/{*}section")
        self.groups = [list(map(Question, s.iterfind("{*}item"))) for s in self.sections]
        self.points = [Decimal(s.findtext(".//{*}points_per_item")) for s in self.sections]

    def tree(self, name):
        return ElementTree.fromstring(self.archive.read(name))


def exported(folder, source, variants=None):
    write(folder, {"scenarios/a.yaml": source, "scenarios/dot.svg": DOT})
    write_handouts(folder / "scenarios/a.yaml", folder / "out", variants, 1, "canvas")
    return Quiz((folder / "out/canvas.zip").read_bytes())


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("exam"), EXAM)


@pytest.fixture
def quiz_of(tmp_path, monkeypatch):
    """A quiz of one part, which has these boxes in each of its variants."""

    def quiz(*variants, marks=1):
        listed = [
            Item("T", n, f"<p>Case {n}.</p>", [Part("", "", Fraction(marks), gaps, "")], "", {})
            for n, gaps in enumerate(variants, 1)
        ]
        monkeypatch.setattr(canvas, "items", lambda *_: [listed])
        return exported(tmp_path, COINS)

    return quiz


def number(value, *slips, share=0.02):
    mistakes = [Mistake(slip, 0, "You forgot the prior.") for slip in slips]
    return NumberGap("A number", value, abs(value) * share, str(value), mistakes)


def test_each_box_is_a_group_and_the_marks_add_up(exam):
    assert [s.get("title") for s in exam.sections] == [
        *("Problem 1 (a)", "Problem 1 (b)", "Problem 1 (c)"),
        *("Problem 2, answer 1 of 2", "Problem 2, answer 2 of 2"),
    ]
    kinds = [question.kind.removesuffix("_question") for (question,) in exam.groups]
    assert kinds == ["multiple_choice", "numerical", "essay", "numerical", "numerical"]
    assert exam.points == [2, 1, 1.5, 1.5, 1.5]
    assert exam.settings["points_possible"] == "7.5"
    assert {s.findtext(".//{*}selection_number") for s in exam.sections} == {"1"}


def test_it_arrives_unpublished_and_shows_nothing_while_attempts_remain(exam):
    assert exam.settings["available"] == "false"
    assert exam.settings["hide_results"] == "until_after_last_attempt"


def test_the_answers_are_right(exam):
    choice, small, _, mean, _ = (question for (question,) in exam.groups)
    assert [choice.choices[int(at) - 1] for at in choice.right] == ["coin 2"]
    products = [bias**7 * (1 - bias) ** 3 for bias in COINS["coins"]]
    chance = products[0] / sum(products)
    assert "in thousandths" in small.text
    assert small.accepts(chance * 1000)
    assert not any(map(small.accepts, (0, chance, chance * 1100)))
    assert mean.accepts(15 / 22)
    assert not mean.accepts(0.75)
    assert "Give it in" not in mean.text


def test_a_question_has_its_whole_problem_and_no_answer(exam):
    (essay,) = exam.groups[2]
    for words in ("7 heads", "below 0.3", OWN["ask"]):
        assert words in essay.text
    assert OWN["answer"] in essay.feedback["general_fb"]
    for (question,) in exam.groups:
        assert not re.search(r"secret|2\.75|0\.682|update", question.text)
        assert "The update" in question.feedback["general_fb"]


def test_every_image_is_described_and_in_the_package(exam):
    texts = [exam.settings["description"]]
    texts += [html for (q,) in exam.groups for html in (q.html, *q.feedback.values())]
    images = [found for html in texts for tag, found in Page(html).tags if tag == "img"]
    assert all(image["alt"] for image in images)
    used = {unquote(image["src"]).removeprefix("$IMS-CC-FILEBASE$/") for image in images}
    listed = {file.get("href") for file in exam.manifest.iterfind(".//{*}file")}
    assert len(used) >= 3
    assert used == {name for name in listed if not name.endswith(".xml")}
    assert listed == set(exam.archive.namelist()) - {"imsmanifest.xml"}


def test_each_variant_is_marked_by_its_own_numbers(tmp_path):
    source = {**RATE, "questions": ["estimate"]}
    quiz = exported(tmp_path, source, variants=4)
    assert [len(group) for group in quiz.groups] == [4, 4]
    assert len({question.ident for group in quiz.groups for question in group}) == 8
    for question in quiz.groups[0]:
        heads = int(re.search(r"with (\d+) head", question.text)[1])
        assert question.accepts((heads + 1) / 22)
        assert "may differ" in question.text
    assert exported(tmp_path, source, variants=4).data == quiz.data
    assert exported(tmp_path, source, variants=3).name != quiz.name


def test_a_slip_is_explained_and_never_listed_as_an_answer(quiz_of):
    ((question,),) = quiz_of([number(0.0003, 0.0005)]).groups
    assert len(question.item.findall(".//{*}varequal")) == 1
    assert question.accepts(0.3)
    assert not question.accepts(0.5)
    told = Page(question.feedback["general_incorrect_fb"]).text
    assert "If you typed about 0.5: You forgot the prior." in told


def test_any_of_a_tie_is_right_and_a_wrong_choice_has_its_feedback(quiz_of):
    gap = ChoiceGap("", ["R&D", "b", "c"], [0, 2], [Mistake(1, 0, "Only the likelihood.")])
    ((question,),) = quiz_of([gap]).groups
    assert (question.choices, question.right) == (gap.choices, ["1", "3"])
    assert "Only the likelihood." in question.feedback["2_fb"]


def test_variants_with_other_boxes_are_worth_the_same(quiz_of):
    def boxes(count):
        return [replace(number(0.5), label=f"Box {at}") for at in range(count)]

    quiz = quiz_of(boxes(3), boxes(3), boxes(3), boxes(5), [ChoiceGap("", ["a", "b"], [0], [])], [])
    assert quiz.points == [Decimal("0.34"), Decimal("0.33"), Decimal("0.33")]
    assert list(map(len, quiz.groups)) == [3 + 2 + 1 + 1, 3 + 2, 3 + 1]


@pytest.mark.parametrize("marks", ["0.01", "0.125", "1000"])
def test_no_box_is_worth_nothing(quiz_of, marks):
    points = quiz_of([number(0.5)] * 7, marks=marks).points
    assert min(points) > 0
    assert sum(points) == Decimal(marks)


def test_a_unit_does_not_single_out_the_small_answer(quiz_of):
    quiz = quiz_of([number(0.999), number(0.001)], [number(0.4), number(0.6)])
    assert all("in thousandths" in question.text for group in quiz.groups for question in group)
    assert shared_power([number(0.9), number(1e-30)]) is None


@pytest.mark.parametrize(
    ("value", "words", "typed"),
    [(3e-7, "multiply it by 1,000,000", 0.3), (-4e-41, "10<sup>−39<", -0.04), (5e40, "divide", 50)],
)
def test_extreme_answers_have_units(quiz_of, value, words, typed):
    ((question,),) = quiz_of([number(value)]).groups
    assert words in question.html
    assert question.accepts(typed)


@given(st.floats(1, 10), st.integers(-299, 299), st.floats(1e-9, 0.3), st.floats(-1, 1))
def test_rounding_keeps_honest_answers_in_and_slips_out(digits, exponent, share, error):
    value = digits * 10.0**exponent
    gap = number(value, value * (1 + share * 1.01), share=share)
    power = own_power(gap)
    exact, margin = accepted(gap, power)
    honest = scaled(value, power) + scaled(gap.tolerance, power) * Decimal(error)
    assert abs(round(honest, 4) - exact) <= margin
    assert abs(round(scaled(gap.slips[0].value, power), 4) - exact) > margin


def test_an_authors_text_stays_text(tmp_path):
    odd = "<b>R&D</b> ]]> [blank] $$x$$ \\(y\\) $IMS-CC-FILEBASE$/a"
    likelihood = {odd: 0.6, "<i>": 0.1}
    source = {"title": odd, "hypotheses": [*likelihood], "data": {"likelihood": likelihood}}
    quiz = exported(tmp_path, source | {"questions": ["most_likely"]})
    ((question,),) = quiz.groups
    assert quiz.settings["title"] == odd
    assert question.text.startswith(odd)
    assert [Page(question.choices[0]).text, question.choices[1]] == [odd, "<i>"]
    for html in (question.html, question.choices[0]):
        assert not re.search(r"<b>R|\$\$|\\\(y|\$IMS", html)


def test_a_problem_that_canvas_would_drop_is_refused(tmp_path):
    with pytest.raises(InputError, match="too long for Canvas"):
        exported(tmp_path, {**COINS, "intro": "Many words. " * 1400})
    assert not (tmp_path / "out/canvas.zip").exists()

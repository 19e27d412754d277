import re
from dataclasses import replace

import pytest

from bentcoin.lesson.statement import statement
from bentcoin.lesson.work import read_work
from bentcoin.render.blocks import Figure
from bentcoin.render.document import Writer
from bentcoin.render.inlines import plain_text
from bentcoin.render.templating import templates_for
from tests.helpers import (
    EXAMPLES,
    ROOT,
    bentcoin,
    document,
    prose,
    read,
    refusal,
    runs_of_text,
    tables,
    write,
)

COINS = {"intro": "A story.", "coins": [0.25, 0.5, 0.75, 0.85, 0.95], "data": "HHTH"}
TYPED = {"hypotheses": ["a", "b"], "prior": [1, 3], "data": {"likelihood": [0.123, 0.456]}}
SCENARIOS = [p for p in EXAMPLES if not re.search(r"(?m)^(problems|text):", p.read_text("utf-8"))]
SHEETS = ["worksheet", "exercise"]


@pytest.mark.parametrize("name", SHEETS)
def test_givens_has_the_numbers_and_nothing_to_fill_in(name):
    source = COINS | {"scaffold": "givens"}
    text, found = prose(source, name), document(source, name)
    assert "0.85" in text and "3 heads" in text and "The prior" in text
    assert not tables(found) and "The update" not in text and "Sketch" not in text


def test_steps_has_the_table_and_the_axes():
    found = document(COINS, "worksheet")
    assert tables(found) and any(isinstance(block, Figure) for block in found)


@pytest.mark.parametrize("name", SHEETS)
def test_givens_withholds_typed_likelihoods(name):
    source = TYPED | {"intro": "A story.", "scaffold": "givens"}
    assert "0.123" not in prose(source, name) and "weight 1" in prose(source, name)
    assert "0.123" in prose(source | {"scaffold": "steps"}, name)


def test_only_the_typed_batches_are_withheld():
    batches = ["HHT", {"likelihood": [0.123, 0.456]}]
    source = {"intro": "I.", "scaffold": "givens", "coins": [0.2, 0.6], "batches": batches}
    text = prose(source, "worksheet")
    assert "2 heads" in text and "As described above" in text and "0.123" not in text


def test_givens_keeps_what_each_hypothesis_says_of_the_outcomes():
    hypotheses = {"a": {"red": 0.35, "blue": 0.65}, "b": {"red": 0.9, "blue": 0.1}}
    source = {"scaffold": "givens", "hypotheses": hypotheses, "data": ["red"]}
    assert ["a", "0.35", "0.65"] in tables(document(source, "worksheet"))[0]


def test_givens_leaves_the_law_to_the_student():
    source = {"model": "poisson", "values": [1, 2], "data": [3], "questions": ["most_likely"]}
    assert "Poisson" in prose(source, "worksheet")
    text = prose(source | {"scaffold": "givens"}, "worksheet")
    assert "independently" in text and "Poisson" not in text and "likelihood" not in text


def test_givens_cuts_no_list_short():
    source = {"scaffold": "givens", "model": {"normal": {"sd": 1}}, "values": "continuous"}
    text = prose(source | {"data": [n + 0.5 for n in range(1200)]}, "worksheet")
    assert "1,199.5" in text and "The first" not in text
    coins = [n**2 / 10**6 for n in range(300)]
    assert "0.089401" in prose({"scaffold": "givens", "coins": coins, "data": "H"}, "worksheet")


@pytest.mark.parametrize("name", SHEETS)
def test_none_is_the_authors_text_and_questions(name):
    asked = [{"probability": {"above": 0.5}, "ask": "Does it favour heads?"}]
    text = prose(COINS | {"scaffold": "none", "questions": asked}, name)
    for heading in ("The problem", "Questions", "The question:", "1."):
        text = text.replace(heading, "")
    assert text.split() == ["A", "story.", "Does", "it", "favour", "heads?"]


def test_none_explains_our_own_words():
    source = COINS | {"scaffold": "none", "questions": [{"why": [2, 3]}]}
    text = prose(source, "worksheet")
    assert "is the probability of heads" in text and "0.85 for coin 3" in text
    grid = prose(source | {"coins": {"points": 11}}, "worksheet")
    assert "from coin 0 (bias 0) to coin 10 (bias 1)" in grid
    assert "0.85" not in prose(source | {"questions": ["estimate"]}, "worksheet")


def test_none_keeps_the_losses():
    losses = {"treat": {"a": 0, "b": 17}, "wait": {"a": 230, "b": 0}}
    source = TYPED | {"intro": "I.", "scaffold": "none"}
    text = prose(source | {"questions": [{"decide": {"loss": losses}}]}, "worksheet")
    assert "17 for “b”" in text and "230 for “a”" in text and "0.123" not in text


@pytest.mark.parametrize("scaffold", ["givens", "none"])
@pytest.mark.parametrize("name", ["lesson", "key"])
def test_the_lesson_and_the_key_state_everything(scaffold, name):
    source = TYPED | {"intro": "A story."}
    assert prose(source | {"scaffold": scaffold}, name) == prose(source, name)


@pytest.mark.parametrize(
    ("source", "mend"),
    [
        ({"scaffold": "none", "coins": [0.2, 0.8], "data": "H"}, "or scaffold: givens"),
        ({"scaffold": "none", **TYPED}, "or scaffold: steps"),
        ({"scaffold": "givens", **TYPED}, "says what was seen"),
    ],
)
def test_what_is_withheld_needs_an_intro(source, mend):
    (problem,) = refusal(source)
    assert "no intro" in problem.message and mend in problem.message
    assert problem.place.line == 2


def test_a_sheet_cannot_withhold_what_a_problem_has_no_text_for(tmp_path):
    problems = [COINS, {"coins": [0.2, 0.8], "data": "H"}]
    write(tmp_path, {"s.yaml": {"scaffold": "none", "problems": problems}})
    result = bentcoin("solve", tmp_path / "s.yaml")
    assert result.returncode and "problem 2 has no intro" in result.stderr


def test_a_question_with_its_statement_has_every_aid_once():
    asked = ["interval", {"interval": 0.8}, {"test": 0.5}]
    source = {"coins": "continuous", "data": "HHT", "questions": asked}
    problem = statement(read(source))
    macros = Writer(templates_for(ROOT), problem).part("problem")
    first, second, third = map(macros.posed, problem.questions)
    assert macros.as_set().count("keep the shortest") == 1 == macros.as_set().count("BETA.INV")
    assert "Method" not in first + second and "Method" in third


def test_what_a_calculator_can_do_has_no_aid():
    assert "spreadsheet" not in prose(COINS, "worksheet")


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_every_example_can_be_set_at_every_level(path):
    scenario, sizes = read_work(path), []
    for scaffold in ("steps", "givens", "none"):
        writer = Writer(templates_for(ROOT), statement(replace(scenario, scaffold=scaffold)))
        sizes.append(len(writer.write("worksheet", variant=None, example=None)))
    assert sizes[0] > sizes[1] >= sizes[2] > 0


@pytest.mark.parametrize(
    ("intro", "remarks"),
    [("A story.", 1), ("We saw {{data}}.", 0), ("We saw 3 heads.", 0), ("We saw three heads.", 0)],
)
def test_none_remarks_on_a_text_without_the_data(intro, remarks):
    assert len(read(COINS | {"scaffold": "none", "intro": intro}).remarks()) == remarks


@pytest.mark.parametrize(("scaffold", "is_used"), [("steps", True), ("givens", False)])
def test_a_copy_of_the_worksheet_cannot_print_what_is_withheld(tmp_path, scaffold, is_used):
    write(tmp_path, {"templates/documents/worksheet.md.j2": '{{ part("problem").statement() }}'})
    problem = statement(read(TYPED | {"intro": "I.", "scaffold": scaffold}))
    found = Writer(templates_for(tmp_path), problem).write("worksheet", variant=None, example=None)
    assert ("0.123" in " ".join(map(plain_text, runs_of_text(found)))) == is_used

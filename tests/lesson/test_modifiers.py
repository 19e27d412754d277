"""`after`, `marks`, and an author's own question."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bentcoin.publish.build import build
from bentcoin.publish.handouts import write_handouts
from tests.helpers import BENT, pdf_text, prose, refusal, snapshot, solved, write

COINS = {"coins": {"points": 11}}
OWN = (
    "questions:\n  - ask: Is it fair?\n    answer: Hardly, with *{{heads}}* xyzzy.\n    marks: 2\n"
)


@given(
    st.sampled_from([COINS, {"coins": "continuous"}]),
    st.text("HT", min_size=2, max_size=9),
    st.sampled_from([{"estimate": None}, {"predict": 3}, {"probability": {"below": 0.4}}]),
    st.data(),
)
def test_after_is_the_answer_for_fewer_data(coins, flips, question, data):
    steps = data.draw(st.integers(0, len(flips)))
    fewer = solved(
        coins | {"data": flips[:steps] or {"heads": 0, "tails": 0}, "questions": [question]}
    )
    for key, given_data in ("data", flips), ("batches", list(flips)):
        asked = coins | {key: given_data, "questions": [question | {"after": steps}]}
        assert solved(asked)["answers"] == fewer["answers"]


def test_after_counts_batches_even_where_there_is_one():
    asked = COINS | {"batches": ["HHT"], "questions": [{"estimate": None, "after": 1}, "estimate"]}
    first, second = solved(asked)["answers"]
    assert first == second


def test_after_cuts_each_group():
    question = {"difference": {"above": 0}}
    whole = {"model": "poisson", "groups": {"a": [4, 9, 0], "b": [1, 2]}}
    fewer = {"model": "poisson", "groups": {"a": [4], "b": [1]}, "questions": [question]}
    assert (
        solved(whole | {"questions": [question | {"after": 1}]})["answers"]
        == solved(fewer)["answers"]
    )


def test_a_lesson_says_which_data_an_answer_uses():
    text = prose(BENT + "questions: [{estimate: , after: 4}, {estimate: , after: 0}]")
    assert "After the first 4 flips: What is the best estimate" in text
    assert "The first 4 flips gave 1 head and 3 tails" in text
    assert "Before any data: What is" in text


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (BENT + "questions: [{estimate: , after: 13}]", "have only 12"),
        (BENT + "questions: [{test: 0.5, after: 0}]", "the data are empty"),
        (BENT + "questions: [{estimate: , marks: 0}]", "marks must be above 0"),
        (BENT + "questions: [{estimate: , answer: Yes}]", "note"),
        (BENT + "questions: [{answer: Yes}]", "one question"),
        (BENT + "questions: [{ask: Why, after: 1}]", "not worked out"),
        (
            "title: T\ncoins: [0.5]\ndata: {heads: 2, tails: 1}\nquestions: [{estimate: , after: 1}]",
            "no order",
        ),
        (
            "title: T\nmodel: normal\ndata: [1, 2]\nquestions: [{estimate: , after: 1}]",
            "with after: 1",
        ),
    ],
)
def test_refusals(source, words):
    (problem,) = refusal(source)
    assert words in problem.message
    assert problem.place.excerpt.startswith("questions")


def test_an_own_question_has_no_value():
    assert solved(BENT + OWN)["answers"] == [{"question": "own", "value": None}]
    arms = "title: T\ncoins: continuous\ngroups: {a: HT, b: HH}\n"
    assert solved(arms + OWN)["answers"] == [{"question": "own", "value": None}]


@pytest.mark.parametrize("count", [None, 2])
def test_its_answer_is_in_the_key_alone(tmp_path, count):
    source = write(tmp_path, {"scenarios/a.yaml": BENT + OWN}) / "scenarios/a.yaml"
    out = write_handouts(source, tmp_path / "out", count, 0).folder
    worksheet, key = (pdf_text(out / name) for name in ("worksheet.pdf", "key.pdf"))
    assert "Is it fair? [2 marks]" in worksheet
    assert ("xyzzy" in worksheet, "xyzzy" in key, "{{" in key) == (False, True, False)


def test_an_exercise_keeps_its_answer_secret(tmp_path):
    write(tmp_path, {"scenarios/a.yaml": BENT + "publish: exercise\n" + OWN})
    build(tmp_path, tmp_path / "site")
    files = snapshot(tmp_path / "site")
    assert b"Is it fair?" in files["a/index.html"]
    assert "xyzzy" not in pdf_text(files["a/worksheet.pdf"])
    assert not [name for name, content in files.items() if b"xyzzy" in content]


def test_a_worksheet_gives_the_data_so_far_where_it_cannot_list_them():
    asked = COINS | {"data": "HTT" * 100, "questions": [{"estimate": None, "after": 150}]}
    assert "(The first 150 flips gave 50 heads and 100 tails.)" in prose(asked, "worksheet")

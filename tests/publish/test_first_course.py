"""What a teacher meets in setting up a first course and its exam."""

import pytest

from bentcoin.publish.build import build
from bentcoin.publish.handouts import write_handouts
from tests.helpers import BENT, bentcoin, pdf_pages, pdf_text, read, refusal, write

BOXES = {
    "model": {"normal": {"sd": 6}},
    "prior": {"normal": {"mean": 500, "sd": 4}},
    "data": {"n": 9, "mean": 500},
    "questions": [{"interval": "95%"}],
}
TWO = {
    "coins": [0.3, 0.8],
    "data": "HHT",
    "questions": [{"probability": {"of": [0.8]}, "ask": "Is it the bent one?"}, "estimate"],
}


def handed_out(folder, *problems, **keys):
    exam = {"title": "Exam", "scaffold": "givens", "problems": list(problems), **keys}
    write(folder, {"exam.yaml": exam})
    return write_handouts(folder / "exam.yaml", None, None, 0).folder


def test_papers_say_where_three_digits_are_too_few_and_keep_the_authors_question(tmp_path):
    out = handed_out(tmp_path, TWO, BOXES)
    first, second = pdf_text(out / "worksheet.pdf").split("Problem 2")
    assert "Precision" not in first and "more than three digits" in second
    short = pdf_text(out / "short-key.pdf")
    assert "Tell students to keep 4 digits in answer 2" in short
    slips = pdf_text(out / "key.pdf").split("Common slips")[1]
    assert "Is it the bent one?" in slips
    assert "What is" not in short + slips.split("Problem 2")[0]


def test_a_short_statement_stays_on_one_page(tmp_path):
    intro = "\n\n".join(["Opening.", *["More."] * 6, "Closing."])
    out = handed_out(tmp_path, *[BOXES | {"intro": intro}] * 2, intro="Filler.\n\n" * 4)
    for page in pdf_pages(out / "worksheet.pdf"):
        assert page.count("Problem") == page.count("Opening") == page.count("The data")


def test_a_column_of_two_words_gets_one_error_whose_advice_works():
    source = {"coins": "continuous", "data": {"file": "c.csv", "column": "Left"}}
    files = {"c.csv": "Name,Left\nA,no\nB,Yes\nC,No \nD,N\nE,\nF,yes\n"}
    message = str(refusal(source, **files))
    assert "outcomes: [yes, no]" in message and "codes" not in message
    assert read(source | {"outcomes": ["yes", "no"]}, **files).groups[0].size == 5


@pytest.mark.parametrize("command", ["solve week-2", "handouts week2.yaml"])
def test_a_bare_name_suggests_its_file(tmp_path, command):
    write(tmp_path, {"scenarios/02-week-2.yaml": BENT})
    assert "02-week-2.yaml?" in bentcoin(*command.split(), cwd=tmp_path).stderr


def test_a_page_has_its_title_once_and_is_no_lesson(tmp_path):
    text = "# Syllabus\n\n## Books\n\nOne.\n\n## Marks\n\nTwo."
    write(tmp_path, {"scenarios/s.yaml": {"title": "Syllabus", "text": text}})
    build(tmp_path, tmp_path / "site")
    paper = pdf_text(tmp_path / "site/s/lesson.pdf")
    assert paper.count("Syllabus") == 1 and "Lesson" not in paper
    assert "<h3" not in (tmp_path / "site/s/index.html").read_text(encoding="utf-8")

import pytest

from bentcoin.lesson.copies import in_variants, original
from bentcoin.lesson.likeness import without_order
from bentcoin.lesson.practice import rounds
from bentcoin.lesson.work import read_work
from bentcoin.publish.published import published_numbers
from tests.helpers import write

HANDS = {"title": "Hands", "coins": "continuous", "data": "HTTHTTT", "questions": ["estimate"]}


def potholes(holes, km, **keys):
    return {
        "title": "Potholes",
        "vary": {"holes": holes, "km": km},
        "model": "poisson",
        "prior": {"gamma": {"shape": 2, "rate": 1}},
        "data": {"events": "holes", "exposure": "km"},
        "questions": ["estimate"],
        **keys,
    }


def drawn(course, lesson, count, name="private/exam.yaml"):
    exam = {"title": "Exam", "problems": ["a"]}
    write(course, {"scenarios/a.yaml": lesson, "private/exam.yaml": exam})
    work = read_work(course / name)
    published = published_numbers(work, original(work), course / name, course)
    copies, remarks = in_variants(work, count, 0, published)
    return [copy.problems[0].scenario for copy in copies], " ".join(remarks)


@pytest.mark.parametrize("publish", ["lesson", "exercise"])
def test_a_sheet_skips_the_counts_of_a_lesson_only_if_its_answers_are_public(tmp_path, publish):
    variants, _ = drawn(tmp_path, HANDS | {"publish": publish}, 12)
    own = without_order(read_work(tmp_path / "scenarios/a.yaml"))
    assert (own in map(without_order, variants)) == (publish == "exercise")


def test_other_numbers_with_the_same_answers_are_skipped(tmp_path):
    variants, remarks = drawn(tmp_path, potholes([8, 18], [4, 9]), 4)  # 10/5 is 20/10
    assert {tuple(dict(v.varied).values()) for v in variants} == {("8", "9"), ("18", "4")}
    assert "besides those in the site" in remarks


def test_it_is_said_when_nothing_else_exists(tmp_path):
    lesson = potholes([8, 18], [4]) | {"data": {"events": "holes", "exposure": "holes / 2"}}
    lesson["vary"].pop("km")
    assert "Every variant has answers that are in the site" in drawn(tmp_path, lesson, 2)[1]


@pytest.mark.parametrize(("last", "are_enough"), [(20, True), (14, False)])
def test_the_rounds_of_practice_are_skipped_where_enough_are_left(tmp_path, last, are_enough):
    lesson = potholes({"from": 9, "to": last}, [4], publish="practice", practice=4)
    variants, remarks = drawn(tmp_path, lesson, 10)
    page = read_work(tmp_path / "scenarios/a.yaml")
    public = {copy.problems[0].scenario.varied for copy in rounds(page, original(page), 4)}
    used = {variant.varied for variant in variants}
    assert page.varied not in used
    assert used.isdisjoint(public) == are_enough == ("practice page" not in remarks)
    assert [v.varied for v in drawn(tmp_path, lesson, 2)[0]] == [v.varied for v in variants[:2]]


def test_a_lone_lesson_keeps_its_variants_and_names_those_with_its_answers(tmp_path):
    variants, remarks = drawn(tmp_path, HANDS, 8, "scenarios/a.yaml")
    lesson = read_work(tmp_path / "scenarios/a.yaml")
    as_ever = [copy.problems[0].scenario for copy in in_variants(lesson, 8, 0)[0]]
    assert list(map(without_order, variants)) == list(map(without_order, as_ever))
    number = list(map(without_order, variants)).index(without_order(lesson)) + 1
    assert f"Variant {number} has answers that are in the site" in remarks


def test_answers_far_from_zero_are_told_apart_by_their_spread(tmp_path):
    boxes = {
        "title": "Boxes",
        "publish": "draft",
        "vary": {"avg": {"from": 495, "to": 504, "step": 0.5}},
        "model": {"normal": {"sd": 6}},
        "prior": {"normal": {"mean": 500, "sd": 4}},
        "data": {"n": 9, "mean": "avg"},
        "questions": [{"interval": "95%"}],
    }
    assert "only 19 different sets of answers" in drawn(tmp_path, boxes, 20)[1]

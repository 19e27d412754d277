"""Answers as they are marked."""

from pytest import approx

from bentcoin.lesson.results import solve
from bentcoin.maths.keys import ChoiceKey
from bentcoin.render.marking import marking_row
from tests.helpers import BENT, read


def keys(source):
    return [each[0].key() for each in solve(read(source)).solutions[0].answers]


def test_a_choice_and_a_number():
    leader, below = keys(BENT + "questions: [most_likely, {probability: {below: 0.5}}]")
    assert leader.right == ["3"]
    assert float(below.resolution) == approx(float(below.value) / 100)


def test_a_mean_is_judged_by_the_spread_and_not_by_its_size():
    for mean in 0, 10**6:
        (key,) = keys({"model": {"normal": {"sd": 2}}, "data": [mean], "questions": ["estimate"]})
        assert float(dict(key.parts)[""].resolution) == approx(0.2)


def test_what_does_not_exist_is_a_phrase():
    (key,) = keys({"model": "normal", "data": [1, 2], "questions": ["estimate"]})
    assert dict(key.parts)[""] == ChoiceKey(["does not exist"])


def test_the_ends_of_a_narrow_interval_differ_on_a_marking_sheet():
    scenario = {"model": {"normal": {"sd": 0.01}}, "data": [299792.458], "questions": ["interval"]}
    assert "299792.4384 to 299792.4776" in marking_row(solve(read(scenario))).values()

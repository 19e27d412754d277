"""The boxes that a student fills in."""

import math

import pytest

from bentcoin.reading.problems import InputError
from bentcoin.render.blanks import ChoiceBlank, NumberBlank
from bentcoin.render.inlines import plain_text
from tests.helpers import BENT, solved
from tests.lesson.test_combinations import MODELS, MODIFIED, QUESTIONS
from tests.marks import accepts, blanks_of

WALKED = ["priors", "groups", "not put back", "two tests", "uncertain count", "rates under priors"]


def labels(source):
    return [[plain_text(blank.label) for blank in each] for each in blanks_of(source)]


def as_typed(shown):
    raised = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",>\xa0")
    return float(shown.translate(raised).replace("×10", "e"))


def can_be_asked(model, question):
    try:
        return bool(solved(model | {"questions": [question]}))
    except InputError:
        return False


@pytest.mark.parametrize("name", WALKED)
def test_every_box_can_be_marked_by_machine(name):
    questions = [q for q in QUESTIONS + MODIFIED[:-1] if can_be_asked(MODELS[name], q)]
    for each in blanks_of(MODELS[name] | {"questions": questions}):
        assert 0 < len(each) <= 8
        assert len({plain_text(blank.label) for blank in each}) == len(each)
        for blank in each:
            assert all(plain_text(slip.sentence).endswith(".") for slip in blank.slips)
            if isinstance(blank, ChoiceBlank):
                assert len(set(blank.choices)) == len(blank.choices) > max(blank.right)
                assert not {slip.value for slip in blank.slips} & set(blank.right)
            else:
                assert math.isfinite(blank.value + blank.tolerance)
                assert accepts(blank, as_typed(blank.shown))
                assert not any(accepts(blank, slip.value) for slip in blank.slips)


def test_a_label_is_empty_only_where_the_question_says_it_all():
    asked = "  - probability: {below: 0.5}\n"
    source = f"{BENT}questions:\n{asked}{asked}    ask: Is it bent?\n  - ask: Why?\n"
    assert labels(source) == [[""], ["How probable is it that the bias is below 0.5?"], []]


def test_a_label_has_its_unit_and_its_group():
    source = {"model": {"normal": {"sd": 1}}, "words": {"unit": "cm"}, "questions": ["interval"]}
    (found,) = labels(source | {"groups": {"a*b*": [1], "c": [2]}})
    assert found[::3] == ["Lower end (cm), for “a*b*”", "Upper end (cm), for “c”"]


def test_labels_and_choices_are_the_same_whoever_wins():
    def boxes(data):
        questions = ["most_likely", "why", {"why": [1, 3]}, {"predict": 9}, {"predict": 99}]
        found = blanks_of({"coins": {"points": 5}, "data": data, "questions": questions})
        return [(plain_text(b.label), getattr(b, "choices", None)) for each in found for b in each]

    assert boxes("HHHHT") == boxes("TTTTH") == boxes("HT")


def test_any_of_a_tie_is_right():
    ((blank,),) = blanks_of({"coins": [0.2, 0.8, 1], "data": "HT", "questions": ["most_likely"]})
    assert blank.right == [0, 1]


def test_the_leader_of_a_fine_grid_is_a_number():
    ((blank,),) = blanks_of({"coins": {"points": 1001}, "data": "HT", "questions": ["most_likely"]})
    assert isinstance(blank, NumberBlank)
    assert (blank.value, blank.shown) == (0.5, "0.5")


def test_what_does_not_exist_is_left_out_or_is_a_choice():
    source = {"model": "normal", "data": [1, 2], "questions": ["estimate", "predict"]}
    (median,), (mean,) = blanks_of(source)
    assert (plain_text(median.label), median.value) == ("Posterior median", 1.5)
    assert [mean.choices[at] for at in mean.right] == ["infinite, or there is none"]


def test_a_number_beyond_floats_is_asked_for_as_its_logarithm():
    data = {"heads": 5000, "tails": 0}
    ((blank,),) = blanks_of({"coins": [0.1, 1], "data": data, "questions": [{"likelihood": 0.1}]})
    assert (blank.value, blank.shown) == (-5000, "−5,000.00")
    assert "logarithm to base 10" in plain_text(blank.label)

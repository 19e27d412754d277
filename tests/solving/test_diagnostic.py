"""Diagnostic tests, and the odds view that goes with them."""

import math
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bentcoin.lesson.variants import variants
from bentcoin.reading.problems import InputError
from tests import calculator
from tests.helpers import document, prose, read, refusal, solved, tables
from tests.lesson.test_printing import worked_lines
from tests.strategies import chances

TESTS = {
    "ELISA": {"sensitivity": "93%", "specificity": "99%"},
    "blot": {"sensitivity": "99.9%", "specificity": "99.1%"},
}
HIV = {"hypotheses": ["HIV", "no HIV"], "prior": [1, 999], "tests": TESTS}
BOTH = HIV | {"data": {"ELISA": "positive", "blot": "negative"}}
SCREEN = HIV | {"tests": {"ELISA": TESTS["ELISA"]}}


@st.composite
def work_ups(draw):
    """A scenario, with the prior × likelihood of each hypothesis and each test's rates."""
    rates = {name: (draw(chances), draw(chances)) for name in "abc"[: draw(st.integers(1, 3))]}
    results = st.tuples(st.sampled_from(sorted(rates)), st.booleans())
    seen, prior = draw(st.lists(results, min_size=1, max_size=16)), draw(chances)
    ill = prior * math.prod(rates[t][0] if up else 1 - rates[t][0] for t, up in seen)
    well = (1 - prior) * math.prod(1 - rates[t][1] if up else rates[t][1] for t, up in seen)
    assume(ill + well)
    data = [{test: "positive" if up else "negative"} for test, up in seen]
    scenario = {
        "hypotheses": ["ill", "well"],
        "prior": [str(prior), str(1 - prior)],
        "tests": {t: {"sensitivity": str(a), "specificity": str(b)} for t, (a, b) in rates.items()},
        draw(st.sampled_from(["data", "batches"])): data,
    }
    return scenario, ill, well, rates


@given(work_ups())
def test_the_numbers_are_those_of_fractions(work_up):
    scenario, ill, well, rates = work_up
    result, share = solved(scenario), ill / (ill + well)
    probability, _, predicted = (answer["value"] for answer in result["answers"])
    assert result["log_evidence"] == pytest.approx(math.log(ill + well), abs=1e-9)
    assert float(probability) == pytest.approx(float(share))
    for test, (caught, cleared) in rates.items():
        positive = (predicted[test] if len(rates) > 1 else predicted)["positive"]
        assert positive == pytest.approx(float(share * caught + (1 - share) * (1 - cleared)))


@settings(max_examples=30)
@given(work_ups())
def test_the_lesson_can_be_redone_and_its_ladder_ends_at_the_posterior(work_up):
    scenario, text = work_up[0], prose(work_up[0])
    for working, result in worked_lines(scenario):
        assert calculator.gives(working, result), f"{working} = {result}"
    assert not re.search(r"\b(nan|inf|None)\b|\de[-+]\d|[$\\]|\*\*| [,;]|flip|coin", text)
    posterior = re.search(r"is “ill”: the probability is (.+?)(?: \(\d+/\d+\))?[,.] ", text)[1]
    endings = (f"and is now {posterior}.", f"probability of “ill” is {posterior}.")
    assert any(ending in text for ending in endings) or "The prior rules out" in text


def test_every_way_to_type_the_results_means_the_same():
    forms = [
        [{"ELISA": "positive"}, {"ELISA": "positive"}, {"blot": "negative"}],
        {"elisa": ["pos", "+"], "Blot": "NEG"},
        [{"ELISA": "p", "blot": "-"}, {"ELISA": "Positive"}],
    ]
    first, *others = (solved(HIV | {"data": data}) for data in forms)
    assert others == [first, first]


def test_one_test_is_the_same_as_hypotheses_with_its_outcomes():
    own = {
        "no HIV": {"positive": 0.01, "negative": 0.99},
        "HIV": {"positive": 0.93, "negative": 0.07},
    }
    asked = {"questions": ["why", "predict", {"separate": ["HIV", "no HIV"]}]}
    for data in (["positive", "negative"], {"positive": 2, "negative": 1}):
        plain = {"hypotheses": dict(reversed(own.items())), "prior": [1, 999], "data": data}
        for tests in (SCREEN["tests"], {"ELISA": own}):
            assert solved(HIV | asked | {"tests": tests, "data": data}) == solved(plain | asked)


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"data": {"ELIZA": "positive"}}, "Did you mean 'ELISA'?"),
        ({"data": {"blot": "postive"}}, "not a result of 'blot'. Did you mean 'positive'?"),
        ({"data": ["positive"]}, "say which test"),
        ({"data": {"blot": {"positive": 2}}}, "or a list of them"),
        ({"data": []}, "empty"),
        ({"data": {"file": "a.csv", "column": "blot"}}, "different cases"),
        ({"hypotheses": ["no HIV", "HIV"]}, "Put 'HIV' first"),
        ({"hypotheses": ["a", "b", "c"]}, "need two hypotheses, not 3"),
        ({"hypotheses": {"a": ["x"], "b": ["y"]}}, "names alone"),
        ({"tests": TESTS["blot"]}, "give the test a name"),
        ({"tests": {"blot": {"sensitivity": 0.9}}}, "needs its specificity"),
        ({"tests": {"blot": {"sensitivity": 93, "specificity": 1}}}, "write 93%"),
        ({"tests": {"blot": {"sensitivty": 0.9, "specificity": 1}}}, "mean 'sensitivity'?"),
        ({"tests": {"blot": {"HIV": 0.9, "no HIV": 0.1}}}, "its own outcomes"),
        ({"tests": {"blot": {"HIV": ["x"]}}}, "needs outcomes for 'no HIV' too"),
        ({"tests": {"blot": {"HIV": ["x"], "no HVI": ["y"]}}}, "Did you mean 'no HIV'?"),
        ({"replace": False}, "whole-number counts"),
    ],
)
def test_a_mistake_gets_advice(change, advice):
    assert advice in refusal(BOTH | change, a_csv="blot\npositive\n")[0].message


def test_tests_need_hypotheses():
    (problem,) = refusal({"coins": [0.5], "tests": TESTS, "data": "H"})
    assert "goes with hypotheses" in problem.message


def test_the_problem_holds_the_givens_and_the_assumption():
    assert ["blot", "0.999", "0.991"] in tables(document(BOTH))[0]
    assert "results are independent given the hypothesis" in prose(BOTH)
    assert "next result were “ELISA: positive”" in prose(HIV | {"data": {"ELISA": "positive"}})


def test_variants_run_the_same_tests_and_the_text_follows_them():
    intro = "The blot was {{blot}}."
    drawn = variants(read(BOTH | {"prior": [1, 1], "intro": intro}), 10, seed=1)
    found = [v.model.as_typed(v.groups[0].batches[0]) for v in drawn]
    assert len(found) == 4
    for variant, (first, second) in zip(drawn, found, strict=True):
        assert list(first) == ["ELISA"]
        assert f"The blot was {second['blot']}." in variant.intro.markdown


@pytest.mark.parametrize("intro", ["Her blot came back negative.", "She had a negative blot."])
def test_a_text_that_gives_a_result_cannot_have_variants(intro):
    with pytest.raises(InputError, match=r"Write \{\{blot\}\} for 'negative'"):
        variants(read(BOTH | {"intro": intro}), 2, seed=1)


def test_a_text_about_the_test_itself_can():
    intro = "The blot is negative in 99.1% of the healthy. An ELISA is positive or negative."
    assert len(variants(read(BOTH | {"intro": intro}), 2, seed=1)) == 2


def ladder(scenario):
    return tables(document(scenario | {"show": ["odds"], "questions": []}))[-1][1:]


def test_the_odds_follow_the_first_hypothesis_though_it_trails():
    assert ladder(BOTH) == [
        ["Start", "", "", "0.00100", "0.001"],
        ["1", "ELISA: positive", "93", "0.0931", "0.0852"],
        ["2", "blot: negative", "0.00101", "9.39\xa0×\xa010⁻⁵", "9.39\xa0×\xa010⁻⁵"],
    ]


@pytest.mark.parametrize(
    ("biases", "last"), [([0, 0.5], ["0", "0", "0"]), ([0.5, 0], ["infinite", "infinite", "1"])]
)
def test_the_ladder_stops_at_an_impossible_result(biases, last):
    assert ladder({"coins": biases, "data": "THTT"})[2:] == [["2", "heads", *last]]


def test_a_ratio_is_given_what_was_drawn_before():
    urns = {"a": {"x": 2, "y": 2}, "b": {"x": 3, "y": 1}}
    rows = ladder({"hypotheses": urns, "replace": False, "data": ["x", "x"]})
    assert [row[2] for row in rows[1:]] == ["0.667", "0.5"]


def test_a_long_sequence_is_taken_in_stretches():
    rows = ladder({"coins": [0.6, 0.3], "data": "H" * 12_000})
    assert [len(rows), rows[1][0], rows[1][1][:4]] == [13, "1–1,000", "1.07"]
    assert rows[-1][2] == "2.29\xa0×\xa010³⁶¹²"  # 2 to the power of 12,000

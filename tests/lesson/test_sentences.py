"""Scenarios whose numbers tempt a false sentence, each with what is true of them."""

import pytest

from tests.helpers import ROOT, document, prose, solved, tables

FOLDER = ROOT / "tests/faults/sentences"
SAID_AND_NOT = {
    "false-bold-leader": ("differs from the row above", "A change of leader"),
    "false-counts-called-probabilities": ("The probability of each outcome", "The count of"),
    "false-flat-peak": ("distribution is flat", "peaks at"),
    "false-head-start": ("more than this result", "one result"),
    "false-interval-equal-biases": ("at 0.5 with probability 0.996", "probability 0.906. Take"),
    "false-overshoot-reason": ("values that tie", "wholly in"),
    "false-ruled-out-by-data": ("Coin 3 is ruled out by a prior of 0", "3 and 10 are"),
    "false-symmetry": ("is recorded as often under one", "Swapping"),
    "false-uncertain-count-bayes-factor": ("before the data", "Bayes factor"),
    "grammar-all-2": ("both outcomes", "all 2"),
    "grammar-article": ("that the one-year survival rate is", "an one"),
    "grammar-flips-in-trial": ("The difference", "to treat"),
    "misleading-coarse-grid": ("grid is too coarse", "from 0 to 0"),
    "misleading-edge": ("most likely", "edge of"),
    "misleading-misread-width": ("does not make noisy data more informative", "times as wide"),
    "misleading-nnt-causal": ("The difference", "to treat"),
    "misleading-nnt-no-events": ("The difference", "to treat"),
    "misleading-one-sided": ("two-sided p-value is 0.0886", "opposite ways"),
    "misleading-ordered-data": ("these counts, in any order, is 0.375", "these data have"),
    "misleading-weakly": ("Bayes factor is 9.66 × 10¹⁵", "weakly"),
    "unsolvable-exercise": ("1/23 for “23”", "among others"),
}
ARMS = {"drug": {"cured": 40, "total": 50}, "placebo": {"cured": 20, "total": 50}}
TRIAL = {"coins": "continuous", "outcomes": ["cured", "ill"], "groups": ARMS}


def source(name):
    return (FOLDER / f"{name}.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_only_the_true_sentence_is_printed(path):
    said, not_said = SAID_AND_NOT[path.stem]
    text = prose(source(path.stem))
    assert said in text and not_said not in text


def test_counts_beside_probabilities_become_probabilities():
    given = tables(document(source("false-counts-called-probabilities")))[0]
    assert given[1] == ["fair", *["1/6"] * 6]


def test_a_key_lists_the_leader_that_its_caption_names():
    scenario = {"coins": {"points": 101}, "data": {"heads": 37, "tails": 63}}
    assert "37" in [row[0] for row in tables(document(scenario, "key"))[0]]


def test_the_table_of_priors_says_whose_posterior_it_gives():
    scenario = {"coins": [0.2, 0.8], "priors": {"a": [1, 1], "b": [99, 1]}, "data": "H"}
    rows = {row[0]: row[1:] for table in tables(document(scenario)) for row in table}
    assert rows["Most probable"] == ["coin 1", "coin 0"]
    assert rows["Its posterior"] == ["0.8", "0.961"]


@pytest.mark.parametrize("size", [30, 300])
def test_an_exercise_holds_every_number_that_it_needs(size):
    numbers = [str(1000 + k) for k in range(size)]
    for given in (
        {"coins": [f"0.{n}1" for n in numbers], "data": "H"},
        {"coins": {"points": size}, "prior": [f"0.{n}1" for n in numbers], "data": "H"},
        {"coins": [0.5], "batches": [{"likelihood": [f"0.{n}1"]} for n in numbers]},
        {"coins": [0.5], "data": {"heads": dict.fromkeys(numbers, 1), "flips": 2000}},
        {"hypotheses": {"A": numbers, "B": numbers[:2]}, "data": ["1000"]},
        {"hypotheses": {n: {"x": 1, "y": int(n)} for n in numbers}, "data": ["x"]},
    ):
        text = prose(given | {"publish": "exercise"}, "exercise").replace(",", "")
        assert [n for n in numbers if n not in text] == []


def test_a_long_prior_names_its_exceptions():
    scenario = {"coins": {"points": 1001}, "prior": {"333": 5, "others": 1}, "data": "H"}
    assert "weight 5 for coin 333, and 1 for every other coin" in prose(scenario)


@pytest.mark.parametrize(("good", "sign", "words"), [("cured", 1, "one more"), ("ill", -1, "harm")])
def test_the_number_needed_to_treat(good, sign, words):
    scenario = TRIAL | {"questions": [{"needed_to_treat": good}]}
    assert solved(scenario)["answers"][0]["value"] == pytest.approx(sign / (41 / 52 - 21 / 52))
    text = prose(scenario)
    assert words in text and "if the groups were randomised" in text and "not ruled out" not in text


def test_a_doubtful_or_absent_difference_is_said_to_be_so():
    asked = {"questions": [{"needed_to_treat": "cured"}]}
    assert "Harm is not ruled out" in prose(TRIAL | asked | {"groups": {"a": "CCI", "b": "CII"}})
    level = TRIAL | asked | {"groups": {"a": "CI", "b": "IC"}}
    assert "no such number" in prose(level) and solved(level)["answers"][0]["value"] is None


@pytest.mark.parametrize(
    ("coins", "words"), [([0.5], "no Bayes factor"), ([0, 0.5, 1], "Bayes factor is infinite")]
)
def test_a_test_with_no_rival(coins, words):
    scenario = {"coins": coins, "data": "HT", "questions": [{"test": 0.5}]}
    assert words in prose(scenario) and solved(scenario)["answers"][0]["value"] is None

"""What the answers about one group say, and the cautions that only some numbers earn."""

import re

import pytest

from bentcoin.render import blocks
from tests.helpers import document, prose, refusal, solved

GRID = {"coins": {"points": 11}, "data": "TTTHTHTTTTTH"}
CURVE = {"coins": "continuous", "data": "HHHT"}
APART = {"coins": [0.1, 0.9], "data": "HT"}
TRAINS = {"model": "serial", "values": {"from": 1, "to": 1000, "step": 1}}
GOALS = {"model": "poisson", "prior": {"gamma": {"shape": 4, "rate": 2}}, "data": [7, 9, 6]}
BELOW = {"probability": {"below": 0.5}}
HOLLOW, CUT = "falls between the probable values", "where the range was cut off"

SAID_AND_NOT = {
    "an unlikely leader": (GRID, "most_likely", "only 0.311: the other coins", "against 0.306"),
    "a likely leader": (APART | {"data": "H"}, "most_likely", "against 0.1 for coin 0", "is only"),
    "raised": (GRID, BELOW, "0.912, up from 0.455", "Bayes factor"),
    "lowered": (CURVE, BELOW, "down from 0.5", "up from"),
    "unmoved": (APART, BELOW, "0.5, as it was before the data", "up from"),
    "before any data": (GRID, BELOW | {"after": 0}, "the prior probability is 0.455", "up from"),
    "a prior mean": (CURVE, {"estimate": None, "after": 0}, "its prior mean", "its posterior mean"),
    "a true 1": (APART, {"probability": {"below": 1}}, "this model it is certain", "It is cert"),
    "nearly 1": (CURVE | {"data": "T" * 60}, BELOW, "is virtually certain", "Within this model"),
    "two peaks on a set": (APART, "estimate", HOLLOW, CUT),
    "a valley": (
        {"coins": "continuous", "prior": {"beta": [0.2, 0.2]}, "data": "H"},
        {"estimate": None, "after": 0},
        HOLLOW,
        CUT,
    ),
    "one peak": (GRID, "estimate", "give or take 0.117", HOLLOW),
    "a natural end": (GRID | {"data": "HHHH"}, "estimate", "posterior mean", CUT),
    "a chosen end": (TRAINS | {"data": [60]}, "estimate", f"{CUT}, at 1,000", HOLLOW),
    "a far end": (TRAINS | {"data": [60, 30, 90, 45, 12]}, "interval", "in the range from 90", CUT),
    "pieces": (
        {"coins": [0.1, 0.5, 0.9], "prior": [50, 1, 50], "data": "HT"},
        {"interval": 0.9},
        "between these pieces",
        CUT,
    ),
    "a wider count": (CURVE, {"predict": 10}, "1.51 times as wide as if the bias", "narrower if"),
    "no doubt": ({"coins": [0.3], "data": "HT"}, {"predict": 10}, "is 3 heads", "as wide"),
    "one flip": (CURVE, "predict", "that the next flip will be heads", "as wide"),
    "a skewed wait": (
        {"model": "exponential", "data": [3, 1, 2]},
        "predict",
        "on average, with standard deviation",
        "give or take",
    ),
    "values by name": (
        {"model": {"normal": {"sd": 2}}, "values": [0, 1, 2], "data": [1]},
        {"probability": {"of": [0, 2]}},
        "that the true value is 0 or 2",
        "true true",
    ),
    "a wider number": (GOALS, "predict", "1.10 times as wide as if the rate", "does not exist"),
    "a density": (
        {"model": "exponential", "data": [3, 1]},
        {"likelihood": 1},
        "Nor is a density a probability",
        "the probability of these data is",
    ),
}


@pytest.mark.parametrize("name", SAID_AND_NOT)
def test_a_sentence_is_printed_only_where_it_is_true(name):
    scenario, question, said, not_said = SAID_AND_NOT[name]
    text = prose(scenario | {"questions": [question], "show": []})
    assert said in text and not_said not in text


@pytest.mark.parametrize("scenario", [GRID, CURVE])
@pytest.mark.parametrize(
    ("outcome", "bounds"), [("heads", {"exactly": 1}), ("tails", {"below": 1})]
)
def test_the_next_flip_by_name(scenario, outcome, bounds):
    asked = [{"probability": claim, "about": "next"} for claim in ({"of": [outcome]}, bounds)]
    named, bounded = solved(scenario | {"questions": asked})["answers"]
    assert named == bounded
    text = prose(scenario | {"questions": asked})
    assert f"that the next flip will be {outcome}: " in text and "heads for the next" not in text


def test_the_working_for_tails_uses_the_chances_of_tails():
    question = {"probability": {"of": "tails"}, "about": "next"}
    text = prose({"coins": [0.25, 0.5], "data": "HH", "questions": [question]})
    assert "P(tails) = 0.75 × 0.2 + 0.5 × 0.8 = 0.55" in text


def test_several_flips_have_no_one_outcome():
    question = {"probability": {"of": "heads"}, "about": {"next": 3}}
    (problem,) = refusal(CURVE | {"questions": [question]})
    assert "Give bounds" in problem.message


def test_a_method_is_explained_once_and_each_formula_has_its_numbers():
    questions = [BELOW, {"probability": {"above": 0.9}}, {"quantile": 0.2}]
    text = prose(CURVE | {"questions": questions})
    assert text.count("gives the area to the left") == 1
    for formula in "= BETA.DIST(0.5, 4, 2, TRUE)", "1 - BETA.DIST(0.9, 4, 2,", "INV(0.2, 4, 2)":
        assert formula in text


def test_a_count_is_drawn_with_the_prediction_of_one_value():
    *_, figure = (
        block
        for block in document(CURVE | {"questions": [{"predict": 10}], "show": []})
        if isinstance(block, blocks.Figure)
    )
    labels = [mark.label for mark in figure.chart().panels[0].marks]
    assert "If θ = 0.667" in labels and "Over the posterior" in labels


@pytest.mark.parametrize("name", ["lesson", "key", "summary"])
def test_the_scale_is_shown_once_or_its_words_are_not_used(name):
    scenario = GRID | {"questions": [BELOW, "predict", {"why": [8, 9]}]}
    words = re.compile(r"(very|extremely|slightly|is) (un)?likely|virtually|even odds|Blais")
    assert not words.search(prose(scenario | {"verbal": False}, name))
    text = prose(scenario, name)
    assert "very likely" in text and text.count("Table 1.1") == (name != "summary")

"""A sentence is printed when it is true of the numbers, and only then."""

import pytest

from tests.helpers import BENT, prose


def counts(heads, tails):
    return {"heads": heads, "tails": tails}


GRID = {"points": 11}
SCREENING = {"ill": {"positive": 0.8, "negative": 0.2}, "well": {"positive": 0.1, "negative": 0.9}}
ARMS = {"drug": {"cured": 40, "total": 50}, "placebo": {"cured": 20, "total": 50}}
STORIES = {
    "the close race": (
        BENT + "questions: [most_likely, {why: [2, 3]}, {probability: {below: 0.5}}]",
        [
            "0.492516 − 0.252815",
            "0.794569 − 0.558346",
            "K = 0.0701",
            "a gap of 1.47%",
            "coin 3 has probability 0.311 and coin 2 has 0.306",
            "3 heads favour coin 3 by (0.3/0.2)³ = 3.375",
            "9 tails favour coin 2 by (0.8/0.7)⁹ = 3.326",
            "nearly cancel",
            "= 0.2477",
            "The share in the data is 0.25.",
            "One more tail would put coin 2 ahead",
            "0.617, so even “one of these two” is far from sure",
            "very likely that the bias is below 0.5: the probability is 0.912",
        ],
        ["clear win", "tie exactly"],
    ),
    "one flip changed": (
        BENT.replace("data: T", "data: H") + "questions: [{why: [2, 3]}]",
        ["4 heads and 8 tails", "Coin 3 is 1.74 times as probable as coin 2"],
        ["close", "nearly cancel", "0.311", "3 heads and", "One more tail"],
    ),
    "a clear win": (
        {"coins": [0.2, 0.8], "data": "HHHH"},
        ["256 times", "a clear win"],
        ["close", "opposite"],
    ),
    "a symmetry": (
        {"coins": [0.3, 0.7], "data": "HTTH"},
        ["tie exactly", "symmetry", "to another once"],
        ["would put"],
    ),
    "a tie of prior against data": (
        {"coins": [0.25, 0.5], "prior": [2, 1], "data": "H"},
        ["tie exactly", "cancel exactly"],
        ["symmetry"],
    ),
    "drawing level is not going ahead": (
        {"coins": [0.3, 0.7], "data": "H"},
        ["A run of 2 tails"],
        [],
    ),
    "a third in the tie": (
        {"coins": [0.5, 0.5, 0.5], "data": "H"},
        ["Coin 2 is exactly level with coin 1"],
        [],
    ),
    "ruled out by a flip": (
        {"coins": {"fair": 0.5, "trick": 1}, "data": "HHT"},
        ["can never give tails, yet that outcome was recorded for flip 3"],
        [],
    ),
    "ruled out by the prior": (
        {"coins": [0.2, 0.8], "prior": [1, 0], "data": "H"},
        ["had a prior of 0"],
        ["never give"],
    ),
    "the best fit loses": (
        {"coins": [0.5, 0.9], "prior": [99, 1], "data": counts(12, 2)},
        ["The best fit loses", "0.0212"],
        ["base rate"],
    ),
    "odds between two of three": (
        {"coins": [0.35, 0.6, 0.85], "prior": [2, 5, 1], "data": counts(9, 2)},
        ["The better fit loses", "favoured coin 1 over it by 5 to 1", "less than 3.23 to 1"],
        ["odds against it"],
    ),
    "the base rate": (
        {"hypotheses": SCREENING, "prior": [1, 99], "data": ["positive"]},
        ["The base rate wins", "Of 1,000 cases", "8/(8 + 99)"],
        ["coin", "flip"],
    ),
    "a very rare disease": (
        {"hypotheses": SCREENING, "prior": [1, 9999], "data": ["positive"]},
        ["Only the cases with this result"],
        [],
    ),
    "the mode under a hidden layer": (
        {
            "coins": [0.3],
            "hidden_layer": {"weight": 10},
            "data": counts(30_000, 70_000),
            "show": ["forward"],
        },
        ["no count is more probable than 25,000"],
        [],
    ),
    "the edge of the grid": (
        {"coins": [0.1, 0.2, 0.3], "data": counts(9, 1)},
        ["piled against an end"],
        [],
    ),
    "no heads": (
        {"coins": GRID, "data": "TTT"},
        ["0 heads and 3 tails", "goes ahead at flip 1"],
        ["edge of", "passes"],
    ),
    "one coin": ({"coins": [0.3], "data": "HT"}, ["is the only candidate"], ["Belief after"]),
    "two no-hopers": (
        {"coins": GRID, "data": counts(14, 6), "questions": [{"why": [1, 2]}]},
        ["virtually impossible", "Neither"],
        ["far from sure"],
    ),
    "never quite certain": (
        {"coins": [0.1, 0.11], "data": counts(6000, 6000)},
        ["> 0.999", "10⁻²²⁰"],
        ["probability 1."],
    ),
    "a mean keeps up with its sd": (
        {"coins": {"points": 10001}, "data": counts(500900, 499100)},
        ["0.50090", "− 0.50090)²"],
        ["− 0.501)"],
    ),
    "no count beyond ours": (
        {"coins": GRID, "data": "HHHHH", "questions": [{"test": 0.5}, "bootstrap"]},
        ["A count of 5 has probability", "every resample is the data again"],
        ["A count of 5 or more", "another seed"],
    ),
    "Lindley's paradox": (
        {"coins": "continuous", "data": counts(5110, 4890), "questions": [{"test": 0.5}]},
        ["point opposite ways"],
        [],
    ),
    "look-ups under misreading": (
        {"coins": [0, 0.1], "misread": {"tails": 0.08}, "data": counts(1, 29)},
        ["that is 0.08 and 0.172"],
        [],
    ),
    "a range that the prior excludes": (
        {
            "coins": GRID,
            "prior": {"between": [0.5, 1]},
            "data": "H",
            "questions": [{"probability": {"below": 0.5}}],
        },
        ["by a prior of 0"],
        ["The sum runs"],
    ),
    "an uncertain count": (
        {"coins": GRID, "data": {"heads": {2: 1, 6: 2}, "flips": 9}},
        ["∣ 6 heads)", "widens the posterior"],
        [],
    ),
    "a trial": (
        {
            "coins": "continuous",
            "outcomes": ["cured", "ill"],
            "words": {"trial": "patient", "parameter": "efficacy"},
            "groups": ARMS,
            "questions": [
                {"test": 0.5},
                {"difference": {"above": 0}},
                {"needed_to_treat": "cured"},
            ],
        },
        [
            "The data for “drug”",
            "the efficacy",
            "number needed to treat",
            "1/0.385 = 2.6",
            "one more cure",
        ],
        ["coin", "flip", "head", "bias", "a efficacy"],
    ),
    "coins need no treating": (
        {"coins": "continuous", "groups": {"a": "HH", "b": "HT"}},
        ["either group could have the higher"],
        ["to treat"],
    ),
    "slices that miss the tail": (
        {"coins": "continuous", "groups": {"a": counts(0, 50), "b": counts(50, 0)}},
        ["far off"],
        ["rough value"],
    ),
}


@pytest.mark.parametrize(("scenario", "said", "not_said"), STORIES.values(), ids=STORIES)
def test_story(scenario, said, not_said):
    text = prose(scenario)
    assert [words for words in said if words not in text] == []
    assert [words for words in not_said if words in text] == []

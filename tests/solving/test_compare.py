"""Priors as rival models."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import integrate, stats

from bentcoin.lesson.results import solve
from bentcoin.render.marking import marking_row
from tests import calculator
from tests.helpers import document, prose, read, refusal, solved, tables
from tests.lesson.test_printing import worked_lines

EURO = {"coins": "continuous", "data": {"heads": 140, "tails": 110}, "questions": ["compare"]}
FAIR_OR_BENT = {"fair": {"at": 0.5}, "bent": "uniform"}
WEIGHTS = st.lists(st.integers(0, 5), min_size=3, max_size=3).filter(any)


def answers(source):
    return solved(source)["answers"]


@settings(max_examples=20)
@given(
    st.lists(WEIGHTS, min_size=2, max_size=4), st.lists(st.integers(0, 6), min_size=2, max_size=3)
)
def test_against_brute_force_with_groups(priors, counts):
    coins = [0.2, 0.5, 0.9]
    products = [
        weight * math.prod(stats.binom.pmf(k, 6, coins) @ prior / sum(prior) for k in counts)
        for weight, prior in enumerate(priors, 1)
    ]
    (found,) = answers(
        {
            "coins": coins,
            "priors": {f"m{n}": prior for n, prior in enumerate(priors)},
            "groups": {f"g{n}": {"heads": k, "flips": 6} for n, k in enumerate(counts)},
            "questions": [{"compare": {f"m{n}": n + 1 for n in range(len(priors))}}],
        }
    )
    assert list(found["value"].values()) == approx([p / sum(products) for p in products])
    assert found["bayes_factor"] == approx(2 * products[0] / products[1])


@pytest.mark.parametrize(
    ("setting", "rival"),
    [
        ({"coins": "continuous", "data": "HTHHHH"}, "triangular"),
        ({"coins": "continuous", "batches": ["HT", {"heads": 7, "flips": 9}]}, {"beta": [2, 3]}),
        ({"model": "poisson", "data": [1, 0, 3]}, {"gamma": {"shape": 2, "rate": 1}}),
        ({"model": "normal", "data": [1, 0.2, 3]}, {"normal": {"mean": 0, "sd": 2}}),
        ({"coins": [0.1, 0.5, 0.7], "data": "HTHH"}, [1, 0, 3]),
    ],
)
def test_compare_and_test_give_one_bayes_factor(setting, rival):
    priors, asked = {"sure": {"at": 0.5}, "rival": rival}, ["compare", {"test": 0.5}]
    source = setting | {"priors": priors, "questions": asked}
    compared, tested = solved(source)["priors"]["rival"]["answers"]
    assert compared["bayes_factor"] == approx(tested["value"], rel=1e-8)
    text = prose(source)
    assert solved(source)["answers"][1]["value"] is None
    assert "There is no Bayes factor, because “sure” allows no other" in text
    row = next(row for row in tables(document(source))[-1] if row[0] == "2. Bayes factor")
    assert row[1] == "none" and float(row[2]) == approx(tested["value"], rel=0.005)
    assert "different claim" not in text


def test_on_a_set_every_way_of_asking_agrees_or_says_why_not():
    source = {
        "coins": {"even": 0.5, "heavy": 0.75},
        "priors": {"either": "uniform", "fair": {"at": 0.5}},
        "data": "HHH",
        "show": ["odds"],
        "questions": [
            {"test": 0.5},
            {"probability": {"of": ["even"]}},
            "compare",
            {"probability": {"exactly": 0.5}},
        ],
    }
    tested, named, compared, bounded = answers(source)
    assert tested["value"] == named["bayes_factor"] == bounded["bayes_factor"] == approx(8 / 27)
    assert compared["bayes_factor"] == approx((1 + 27 / 8) / 2)
    text = prose(source)
    assert "odds on “even” by 0.296, so they end at 0.296 to 1" in text
    assert "which under “either” has a Bayes factor of 0.296" in text
    assert "is a different claim" in text
    apart = source | {"priors": {"fair": {"at": 0.5}, "bent": {"at": 0.75}}}
    assert answers(apart)[2]["bayes_factor"] == approx(8 / 27)


def test_an_unknown_spread_cancels():
    data = [1, 0.2, 3, 1.4]

    def fit(mean):
        return integrate.quad(lambda sd: stats.norm.pdf(data, mean, sd).prod() / sd, 0, 500)[0]

    priors = {"none": {"at": 0}, "some": {"between": [0, 4]}}
    (found,) = answers(
        {"model": "normal", "data": data, "priors": priors, "questions": ["compare"]}
    )
    assert found["bayes_factor"] == approx(fit(0) * 4 / integrate.quad(fit, 0, 4)[0], rel=1e-5)


def test_the_answer_is_the_same_under_every_prior_and_on_the_marking_sheet():
    source = EURO | {"priors": FAIR_OR_BENT}
    fair, bent = (each["answers"] for each in solved(source)["priors"].values())
    assert fair == bent
    row = marking_row(solve(read(source)))
    assert row["1 compare"] == "fair: 0.677175; bent: 0.322825"
    assert row["1 compare bayes_factor"] == approx(1 / 0.476723359)
    assert ["1. Probability of this model", "0.677", "0.323"] in tables(document(source))[-1]
    assert "the prior changes the answer" not in prose(source)


def test_as_of_fewer_data():
    asked = [{"compare": {"fair": 3, "bent": 1}, "after": n} for n in (0, 2, 4)]
    found = answers(EURO | {"data": "HHTT", "priors": FAIR_OR_BENT, "questions": asked})
    assert [each["bayes_factor"] for each in found] == approx([1, 3 / 4, 30 / 16])
    assert found[0]["value"] == {"fair": 0.75, "bent": 0.25}


def test_a_model_that_cannot_produce_the_data():
    source = EURO | {"priors": {"bent": "uniform", "never": {"at": 0}, "fair": {"at": 0.5}}}
    result = solved(source)
    assert result["answers"][0]["value"]["never"] == 0
    assert result["answers"][0]["bayes_factor"] is result["priors"]["never"] is None
    assert "“never” cannot produce the data, so it has no posterior" in prose(source)
    assert "no posterior" in refusal(source | {"questions": ["estimate"]})[0].message


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"priors": {"only": "uniform"}}, "two or more models"),
        ({"priors": {"never": {"at": 0}, "bent": "uniform"}}, "List it later"),
        ({"priors": {"never": {"at": 0}, "always": {"at": 1}}}, "no posterior"),
        ({"questions": [{"compare": {"fair": 1}}]}, "none for bent"),
        ({"questions": [{"compare": {"fair": 1, "bnet": 1}}]}, "no prior 'bnet'"),
        ({"questions": [{"compare": {"fair": 0, "bent": 0}}]}, "above 0"),
        ({"coins": [0.5, 0.6], "data": {"heads": {1: 1, 2: 1}, "flips": 3}}, "no evidence"),
    ],
)
def test_refusals(change, words):
    assert words in refusal(EURO | {"priors": FAIR_OR_BENT} | change)[0].message


def test_a_flat_prior_on_an_endless_range_has_no_evidence():
    source = {"model": "poisson", "data": [2], "priors": FAIR_OR_BENT, "questions": ["compare"]}
    assert "'bent' has an infinite area" in refusal(source)[0].message


@pytest.mark.parametrize(
    "scenario",
    [
        EURO | {"priors": FAIR_OR_BENT | {"peaked": "triangular"}},
        EURO | {"priors": FAIR_OR_BENT, "coins": [0.4, 0.5, 0.6]},
        {
            "model": "poisson",
            "data": [4, 1],
            "questions": ["compare"],
            "priors": {"a": {"gamma": {"shape": 2, "rate": 1}}, "b": {"at": 2}},
        },
    ],
)
def test_its_lines_can_be_redone(scenario):
    lines = worked_lines(scenario)
    assert len(lines) > len(worked_lines(scenario | {"questions": []}))
    assert [line for line in lines if not calculator.gives(*line)] == []


def test_predictions_are_drawn_only_where_their_heights_give_the_bayes_factor():
    source = EURO | {"priors": FAIR_OR_BENT}
    assert "What each model predicted, with our result marked at 140" in prose(source)
    layered = {"coins": [0.2, 0.5, 0.6], "hidden_layer": {"weight": 2}, "batches": ["HHHH", "TTT"]}
    assert "the length of one bar" in prose(
        layered | {"priors": FAIR_OR_BENT, "questions": ["compare"]}
    )

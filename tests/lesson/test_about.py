"""`about`, `quantile` and `exactly`."""

import math
from fractions import Fraction
from itertools import accumulate, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, special, stats

from bentcoin.publish.build import build
from tests import calculator
from tests.helpers import Page, prose, refusal, solved, write
from tests.lesson.test_printing import worked_lines

ODDS = "theta / (1 - theta)"
CURVE, GRID = {"coins": "continuous", "data": "HHTH"}, {"coins": {"points": 6}, "data": "HHH"}
DECKS = {"hypotheses": {"A": {"red": 3, "blue": 1}, "B": {"red": 1, "blue": 1}}, "data": ["red"]}
FORMULAS = {
    ODDS: lambda x: x / (1 - x) if x < 1 else math.inf,
    "1 / theta": lambda x: 1 / x if x else math.inf,
    "3 - 4 * theta": lambda x: 3 - 4 * x,
    "theta^2": lambda x: x * x,
}
COUNTS, LEVELS = st.integers(0, 6), st.integers(1, 19).map(lambda n: Fraction(n, 20))


def ask(model, about, *questions):
    return solved(model | {"questions": [q | {"about": about} for q in questions]})["answers"]


def on_fifths(function, heads, tails):
    weights = {Fraction(k, 5): k**heads * (5 - k) ** tails for k in range(6)}
    total = sum(weights.values())
    return sorted((function(x), Fraction(w, total)) for x, w in weights.items() if w)


@given(st.sampled_from(list(FORMULAS)), COUNTS, COUNTS, LEVELS, st.sampled_from(["1/4", "1", "4"]))
def test_a_formula_on_a_set_agrees_with_listing_its_values(formula, heads, tails, level, bound):
    table = on_fifths(FORMULAS[formula], heads, tails)
    quantile, at_most, exactly, estimate = ask(
        GRID | {"data": {"heads": heads, "tails": tails}},
        formula,
        {"quantile": str(level)},
        {"probability": {"at_most": bound}},
        {"probability": {"exactly": bound}},
        {"estimate": None},
    )
    totals = accumulate(mass for _, mass in table)
    reached = next(x for (x, _), total in zip(table, totals, strict=True) if total >= level)
    mean = sum(x * mass for x, mass in table)
    for answer, expected in (
        (quantile, reached),
        (at_most, sum(mass for x, mass in table if x <= Fraction(bound))),
        (exactly, sum(mass for x, mass in table if x == Fraction(bound))),
        (estimate, mean),
    ):
        assert answer["value"] == (None if expected == math.inf else pytest.approx(float(expected)))


@given(COUNTS, COUNTS, st.booleans(), st.sampled_from(["0", "1", "8/3", "6"]), st.booleans())
def test_an_odds_ratio_on_a_set_agrees_with_listing_pairs(heads, tails, swap, bound, upper):
    counts = [(heads, tails), (2, 1)][:: -1 if swap else 1]
    groups = {name: {"heads": h, "tails": t} for name, (h, t) in zip("ab", counts, strict=True)}
    key, edge = "at_most" if upper else "above", Fraction(bound)
    (answer,) = ask({"coins": {"points": 6}, "groups": groups}, ODDS, {"ratio": {key: bound}})
    pairs = product(*(on_fifths(FORMULAS[ODDS], *each) for each in counts))
    above = sum(v * w for (x, v), (y, w) in pairs if y < math.inf and x > edge * y)
    assert answer["value"] == pytest.approx(float(1 - above if upper else above))


@settings(max_examples=15)
@given(COUNTS, COUNTS, LEVELS)
def test_odds_and_log_odds_of_a_beta_have_known_forms(heads, tails, level):
    model, a, b = CURVE | {"data": {"heads": heads, "tails": tails}}, heads + 1, tails + 1
    odds = stats.betaprime(a, b)
    questions = {"quantile": str(level)}, {"probability": {"above": 2}}, {"estimate": None}
    quantile, chance, estimate = ask(model, ODDS, *questions)
    assert (quantile["value"], chance["value"]) == pytest.approx(
        (odds.ppf(float(level)), odds.sf(2))
    )
    assert estimate["value"] == (pytest.approx(odds.mean()) if b > 1 else None)
    assert estimate["sd"] == (pytest.approx(odds.std(), rel=1e-5) if b > 2 else None)
    (logs,) = ask(model, "ln((1 - theta) / theta)", {"estimate": None})
    assert logs["value"] == pytest.approx(special.digamma(b) - special.digamma(a), abs=1e-8)
    assert logs["sd"] ** 2 == pytest.approx(special.polygamma(1, [a, b]).sum())


@pytest.mark.parametrize(
    ("model", "mean"),
    [
        ({"model": {"normal": {"sd": 1}}, "data": [2]}, math.exp(2.5)),
        ({"model": "normal", "data": [1, 2, 4, 3, 2]}, None),
        ({"model": "poisson", "data": {"events": 3, "exposure": 2}}, 16),
        ({"model": "poisson", "data": {"events": 3, "exposure": 0.5}}, None),
    ],
)
def test_a_mean_exists_only_where_the_tail_outruns_the_formula(model, mean):
    assert ask(model, "exp(theta)", {"estimate": None})[0]["value"] == pytest.approx(mean)


@pytest.mark.parametrize("formula", [ODDS, "1 / theta"])
def test_two_curves_are_compared_as_by_integration(formula):
    model, function = (
        {"coins": "continuous", "groups": {"a": "HHHT", "b": "HTT"}},
        FORMULAS[formula],
    )
    ratio, gap = ask(model, formula, {"ratio": {"above": 2}}, {"difference": {"above": 0.5}})

    def above(threshold):
        def given_second(y):
            t = threshold(function(y))
            return (
                stats.beta.sf(t / (1 + t), 4, 2) if formula == ODDS else stats.beta.cdf(1 / t, 4, 2)
            )

        return integrate.quad(lambda y: given_second(y) * 12 * y * (1 - y) ** 2, 0, 1)[0]

    assert ratio["value"] == pytest.approx(above(lambda u: 2 * u))
    assert gap["value"] == pytest.approx(above(lambda u: u + 0.5))
    assert above(lambda u: ratio["median"] * u) == pytest.approx(0.5)


def test_the_next_count_is_beta_binomial_and_has_no_bayes_factor():
    law = stats.betabinom(9, 4, 2)
    questions = {"probability": {"exactly": 7}}, {"quantile": 0.3}, {"estimate": None}
    chance, quantile, estimate = ask(CURVE, {"next": 9}, *questions)
    found = [chance["value"], chance["prior"], quantile["value"], estimate["sd"]]
    assert np.allclose(found, [law.pmf(7), 0.1, law.ppf(0.3), law.std()])
    assert chance["bayes_factor"] is None


def test_a_single_value_under_a_curve_is_not_called_impossible():
    text = prose(CURVE | {"questions": [{"probability": {"exactly": 0.5}}]})
    assert "the bias is exactly 0.5 is 0, as it is for any single value" in text


def test_of_names_the_next_outcome():
    question = {"probability": {"of": "blue"}}
    assert ask(DECKS, "next", question)[0]["value"] == pytest.approx(0.35)
    assert "the next result is “blue”: the probability is 0.35" in prose(
        DECKS | {"words": {"trial": "draw"}, "questions": [question | {"about": "next"}]}
    )


@pytest.mark.parametrize(
    ("model", "question", "words"),
    [
        (CURVE, {"estimate": None, "about": "theta * (1 - theta)^2"}, "turns at theta = 0.3333"),
        (GRID, {"estimate": None, "about": "(theta - 0.4)^2"}, "turns at theta = 0.4."),
        (CURVE, {"estimate": None, "about": "1 / (theta - 1/3)"}, "at theta = 0.333"),
        (CURVE, {"estimate": None, "about": "max(theta, 0.5)"}, "stays level"),
        (CURVE, {"estimate": None, "about": "ln(theta - 0.5)"}, "takes the logarithm"),
        (CURVE, {"estimate": None, "about": "3"}, "a formula in theta"),
        (CURVE, {"estimate": None, "about": "next 3"}, "{next: 10}"),
        (CURVE, {"interval": {"kind": "highest"}, "about": ODDS}, "is central"),
        (CURVE, {"predict": 2, "about": ODDS}, "about goes with"),
        (GRID, {"probability": {"of": [1]}, "about": ODDS}, "has no names"),
        (CURVE, {"probability": {"above": 0.5}, "about": {"next": 4}}, "from 0 to 4"),
        (CURVE, {"probability": {"exactly": 0.5, "above": 0.1}}, "not both"),
        (
            CURVE | {"data": "HH", "prior": {"beta": [0.01, 0.01]}},
            {"interval": 0.9, "about": ODDS},
            "past the limit",
        ),
        (CURVE, {"quantile": None}, "quantile: 0.2"),
        (DECKS, {"estimate": None, "about": "next"}, "named outcome"),
        (DECKS, {"probability": {"of": "red"}, "about": {"next": 2}}, "Write about: next"),
    ],
)
def test_what_has_no_meaning_is_refused(model, question, words):
    assert words in refusal(model | {"questions": [question]})[0].message


@pytest.mark.parametrize("model", [CURVE, GRID, GRID | {"data": "HTT"}])
def test_the_working_can_be_redone(model):
    kinds = {"estimate": None}, {"interval": 0.8}, {"quantile": 0.3}, {"probability": {"above": 1}}
    abouts = ODDS, "-ln(theta)", {"next": 3}
    questions = [{"quantile": 0.3}, *(kind | {"about": each} for kind in kinds for each in abouts)]
    lines = worked_lines(model | {"questions": questions})
    assert len(lines) > 10
    assert [line for line in lines if not calculator.gives(*line)] == []


def test_a_copy_that_knows_only_the_unknown_is_used_only_for_it(tmp_path):
    copy = (
        "{% set topic = 'Mean' %}{% macro ask(q) %}Guess the {{ p.parameter.one }}.{% endmacro %}"
    )
    for name in ("answer", "working", "picture", "brief"):
        copy += "{% macro " + name + "(q, s) %}Mine: {{ s.median }}.{% endmacro %}"
    questions = ["estimate", {"estimate": None, "about": {"next": 4}}]
    files = {
        "scenarios/a.yaml": GRID | {"questions": questions},
        "templates/lesson/questions/estimate.md.j2": copy,
    }
    build(write(tmp_path, files), tmp_path / "site", pdf=False)
    text = Page((tmp_path / "site/a/index.html").read_text("utf-8")).text
    assert "1. Guess the bias." in text
    assert "2. What is the best estimate of the number of heads among the next 4 flips" in text
    assert "Mine: 4" not in text

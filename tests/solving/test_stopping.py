"""Flips that stop at so many of one outcome."""

import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from bentcoin.lesson.variants import variants
from tests import calculator
from tests.helpers import prose, read, refusal, solved
from tests.lesson.test_printing import worked_lines
from tests.strategies import chances, counts

SIDES = ("heads", "tails")
FIVE = {"heads": 5, "tails": 1, "until": "tails"}
GRID = {"points": 11}
ranges = st.sampled_from([GRID, "continuous"])


@st.composite
def runs(draw, sizes=counts):
    until = draw(st.sampled_from(SIDES))
    return {side: draw(sizes) + (side == until) for side in SIDES} | {"until": until}


def distribution(run, heads):
    """Of the count of the other outcome, with the count that was seen."""
    until, other = run["until"], SIDES[run["until"] == "heads"]
    return stats.nbinom(run[until], heads if until == "heads" else 1 - heads), run[other]


@given(runs(), chances.filter(lambda chance: 0 < chance < 1), st.sampled_from([0, 0.1]))
def test_the_likelihood_and_the_tails_are_negative_binomial(run, bias, missed):
    layer = {"misread": {"heads": missed}} if missed else {}
    asked = [{"likelihood": str(bias)}, {"test": str(bias)}]
    fit, test = solved({"coins": GRID, "data": run, "questions": asked} | layer)["answers"]
    law, seen = distribution(run, float(bias) * (1 - missed))
    got = [float(x) for x in (fit["value"], test["p_at_most"], test["p_at_least"])]
    assert got == pytest.approx([law.pmf(seen), law.cdf(seen), law.sf(seen - 1)], 1e-6, 1e-250)


@given(ranges, st.lists(runs(), min_size=1, max_size=3))
def test_the_rule_changes_the_evidence_and_not_the_posterior(coins, batches):
    fixed = [{side: run[side] for side in SIDES} for run in batches]
    asked = {"coins": coins, "questions": ["estimate", {"predict": 2}]}
    ours, theirs = (solved(asked | {"batches": each}) for each in (batches, fixed))
    for answer, other in zip(ours["answers"], theirs["answers"], strict=True):
        assert np.allclose(*(np.array(a["value"], dtype=float) for a in (answer, other)))
    gap = sum(math.log(run[run["until"]] / (run["heads"] + run["tails"])) for run in batches)
    assert ours["log_evidence"] - theirs["log_evidence"] == pytest.approx(gap, abs=1e-6)


@settings(max_examples=25)
@given(ranges, runs(), chances)
def test_every_line_can_be_redone(coins, run, bias):
    asked = [{"test": str(bias)}, {"likelihood": str(bias)}, {"bootstrap": 20}]
    scenario = {"coins": coins, "data": run, "questions": asked, "show": ["forward", "surface"]}
    for working, result in worked_lines(scenario):
        assert calculator.gives(working, result), f"{working} = {result}"
    assert not re.search(r"\b(nan|inf|None)\b|[$\\]|\*\*| [,;]|any order", prose(scenario))


def test_batches_with_one_rule_are_one_run_and_others_have_no_p_value():
    asked = {"coins": GRID, "questions": [{"test": 0.5}]}
    (whole,) = solved(asked | {"data": FIVE | {"heads": 10, "tails": 2}})["answers"]
    (parts,) = solved(asked | {"batches": [FIVE, FIVE]})["answers"]
    assert parts == pytest.approx(whole)
    assert "stop in the same way" in refusal(asked | {"batches": [FIVE, "HT"]})[0].message


def test_the_lesson_gives_both_p_values():
    text = prose({"coins": "continuous", "data": FIVE, "questions": [{"test": 0.5}]})
    assert "is 0.0625. Had 6 flips been planned from the start, it would be 0.219." in text
    assert "5 or more would then have probability 0.109" in text
    assert "number of possible counts" not in text


def test_the_count_that_varies_is_named_and_a_forecast_still_counts_heads():
    run = {"heads": 3, "tails": 9, "until": "heads"}
    asked = {"coins": GRID, "questions": [{"test": 0.5}, {"separate": [2, 3]}], "show": ["forward"]}
    text = prose(asked | {"data": run})
    assert "is true. The count is that of the tails." in text
    assert "number of tails in a run of flips that stops at the 3rd head" in text
    assert "at least 50 heads" in text
    both = prose(asked | {"groups": {"a": run, "b": "HTT"}})
    assert "number of heads in 3 flips" in both
    assert "The count is that of the tails." not in both


def test_a_bias_that_never_stops_is_ruled_out_and_is_not_the_one_drawn():
    scenario = {"coins": GRID, "data": FIVE, "questions": [{"test": 1}], "show": ["forward"]}
    (test,) = solved(scenario)["answers"]
    assert [float(test[key]) for key in ("value", "p_at_most", "p_at_least")] == [0, 0, 1]
    assert "no count is more probable than 0, at 0.2" in prose(scenario)


def test_the_bootstrap_stops_by_the_same_rule():
    run = {"heads": 3, "tails": 9, "until": "heads"}
    tails = np.arange(500)
    expected = (stats.nbinom(3, 0.25).pmf(tails) * 4 / (5 + tails)).sum()
    for coins in ("continuous", {"points": 2001}):
        asked = {"coins": coins, "data": run, "questions": [{"bootstrap": 20_000}]}
        assert float(solved(asked)["answers"][0]["value"]) == pytest.approx(expected, abs=0.004)


@pytest.mark.parametrize("coins", [[0.5, 0.8, 1], "continuous"])
def test_variants_stop_at_the_same_number(coins):
    drawn = variants(read({"coins": coins, "data": FIVE | {"tails": 3}}), 12, seed=4)
    data = [variant.model.as_typed(variant.groups[0].batches[0]) for variant in drawn]
    assert {(run["tails"], run["until"]) for run in data} == {(3, "tails")}
    assert len({run["heads"] for run in data}) == 12


def test_an_outcome_may_be_called_until():
    scenario = {"coins": [0.5], "outcomes": ["until", "since"], "data": {"until": 2, "since": 1}}
    assert solved(scenario)["log_evidence"] == pytest.approx(math.log(3 / 8))


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"data": FIVE | {"tails": 0}}, "whose count is 0"),
        ({"data": FIVE | {"until": 1}}, "names the outcome"),
        ({"data": FIVE | {"until": {"tails": 1}}}, "names the outcome"),
        ({"data": FIVE | {"until": "tials"}}, "Did you mean 'tails'?"),
        ({"data": {"heads": 5, "tails": 1, "untill": "tails"}}, "Did you mean 'until'?"),
        ({"data": {"heads": {4: 1, 5: 1}, "flips": 6, "until": "tails"}}, "uncertain count"),
        ({"hidden_layer": {"weight": 3}}, "hidden layer. Leave it out"),
    ],
)
def test_a_rule_with_no_meaning_is_refused(change, advice):
    assert advice in refusal({"coins": GRID, "data": FIVE} | change)[0].message


def test_the_rule_is_for_coins():
    (problem,) = refusal({"hypotheses": {"a": list(SIDES)}, "data": FIVE})
    assert "until is for coins" in problem.message

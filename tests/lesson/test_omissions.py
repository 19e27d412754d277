"""A lesson shows where it leaves something out, and offers nothing that is not there."""

import re

import pytest

from tests.helpers import document, prose, reading, tables


@pytest.mark.parametrize(
    ("peaks", "shape"),
    [
        ((0, 1, 2, 3), "xxxx⋯"),
        ((1, 2, 3, 4), "⋯xxxx⋯"),
        ((11, 12, 13, 14), "⋯xxxx"),
        ((0, 1, 13, 14), "xx⋯xx"),
        ((1, 3, 4, 13), "⋯x⋯xx⋯x⋯"),
    ],
)
def test_dots_stand_wherever_terms_are_left_out(peaks, shape):
    scenario = {
        "coins": [k / 20 for k in range(5, 20)],
        "prior": [9 if k in peaks else 1 for k in range(15)],
        "data": "H",
        "questions": ["estimate"],
    }
    added = re.search(r"mean = ([^=≈]*⋯[^=≈]*)", prose(scenario))[1]
    assert "".join("⋯" if "⋯" in term else "x" for term in added.split("+")) == shape


def test_the_evidence_and_a_forecast_open_with_dots_where_first_terms_are_left_out():
    assert "K = ⋯ + 0.00136" in prose(reading(10))
    assert "P(success) = ⋯ + 0.00128" in prose(reading(8))


@pytest.mark.parametrize(("data", "offered"), [([1, 2], False), ([1, 2, 4], True)])
def test_steps_are_offered_only_where_several_have_a_posterior(data, offered):
    assert ("Step through" in prose({"model": "normal", "data": data})) == offered


@pytest.mark.parametrize(("sd", "share"), [(0.5, ["Most"]), (1.5, ["Part"]), (20, [])])
def test_precision_is_put_down_to_the_prior_as_far_as_it_is_due(sd, share):
    scenario = {
        "model": {"normal": {"sd": 2}},
        "prior": {"normal": {"mean": 0, "sd": sd}},
        "data": [1, 2, -1, 0],
    }
    assert re.findall(r"(\w+) of that precision", prose(scenario)) == share


def test_a_scaled_likelihood_is_headed_as_one():
    assert "Relative likelihood" in tables(document(reading(35)))[0][0]

"""Lessons whose posterior is integrated numerically."""

import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from bentcoin.publish.build import build
from bentcoin.render.inlines import plain_text
from tests import calculator
from tests.helpers import document, prose, refusal, runs_of_text, solved, tables, write
from tests.lesson.test_printing import worked_lines

CUT = {"coins": {"from": 0.2, "to": 0.8}, "data": {"heads": 7, "tails": 4}}
seeded = settings(max_examples=12, deadline=None, derandomize=True)
counts = st.sampled_from([0, 1, 3, 20, 700, 10**5, 4 * 10**8])


def values(result):
    return [answer["value"] for answer in result["answers"]]


@seeded
@given(counts, counts, st.sampled_from([0.5, 1, 2.5]), st.sampled_from([0.5, 1, 40]))
def test_a_beta_prior_written_as_a_formula_gives_the_closed_form(heads, tails, a, b):
    share = (heads + a) / (heads + tails + a + b)
    questions = ["estimate", {"probability": {"above": float(f"{share:.9g}")}}, {"predict": 30}]
    shared = {"coins": "continuous", "data": {"heads": heads, "tails": tails}}
    shared["questions"] = questions
    exact = solved(shared | {"prior": {"beta": [a, b]}})
    found = solved(shared | {"prior": {"formula": f"theta^({a - 1}) * (1 - theta)^({b - 1})"}})
    assert found["log_evidence"] == pytest.approx(exact["log_evidence"], abs=1e-6)
    assert found["curve"]["sd"] == pytest.approx(exact["answers"][0]["sd"], rel=1e-5)
    for ours, theirs in zip(values(found), values(exact), strict=True):
        assert ours == pytest.approx(theirs, rel=1e-5, abs=1e-200)


def test_a_range_with_ends_cuts_the_posterior():
    result = solved(CUT | {"questions": [{"probability": {"below": 0.5}}]})
    low, middle, high = stats.beta(8, 5).cdf([0.2, 0.5, 0.8])
    assert values(result) == [pytest.approx((middle - low) / (high - low), rel=1e-10)]
    assert result["log_evidence"] == pytest.approx(math.log((high - low) / 12 / 0.6), rel=1e-10)


def test_misreading_on_a_continuous_range():
    def fit(bias):
        return stats.binom.pmf(14, 20, 0.9 * bias + 0.05 * (1 - bias))

    scenario = {"coins": "continuous", "misread": {"heads": 0.1, "tails": 0.05}}
    scenario |= {"data": {"heads": 14, "tails": 6}, "questions": ["estimate", "predict"]}
    mean = integrate.quad(lambda x: x * fit(x), 0, 1)[0] / integrate.quad(fit, 0, 1)[0]
    estimate, (_, heads) = values(solved(scenario))
    assert (estimate, heads) == pytest.approx((mean, 0.05 + 0.85 * mean), rel=1e-9)
    assert "If we ignored misreading" in prose(scenario)


def test_data_that_nothing_can_produce():
    never_heads = {"coins": "continuous", "misread": {"heads": 1}, "data": "HT"}
    assert "no bias can produce these data" in str(refusal(never_heads)[0])


def test_the_table_can_be_redone():
    _, *rows = tables(document(CUT))[0]
    middle, prior, fit, product, _ = np.array(
        [[float(cell.replace("\xa0×\xa010⁻⁵", "e-5")) for cell in row] for row in rows]
    ).T
    assert middle == pytest.approx(np.arange(0.23, 0.8, 0.06))
    assert fit == pytest.approx(stats.binom.pmf(7, 11, middle), rel=5e-3)
    assert product == pytest.approx(prior * fit, rel=1e-2)
    assert f"these strips have an area of {product.sum() * 0.06:.3f}" in prose(CUT)


@pytest.mark.parametrize("name", ["lesson", "key", "summary"])
def test_it_says_how_the_numbers_were_found(name):
    text = prose(CUT, name)
    assert "Integrated numerically" in text and "BETA." not in text


def test_the_worksheet_gives_no_points_that_would_mark_the_peak():
    def points(heads, tails):
        sheet = document(CUT | {"data": {"heads": heads, "tails": tails}}, "worksheet")
        return [row[0] for row in tables(sheet)[0][1:-1]]

    assert points(7, 4) == points(3, 6) and points(7, 4)[0] == "0.23"
    assert points(700, 400) == points(300, 600) and not any(points(700, 400))


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"data": {"heads": 95, "tails": 5}}, "allowed no bias above 0.8"),
        ({"data": {"heads": 1, "tails": 40}}, "allowed no bias below 0.2"),
        ({"prior": {"between": [0.3, 0.4]}, "data": "H" * 40}, "allowed no bias above 0.4"),
        ({"coins": {"from": 0.2, "to": 1}, "data": "H" * 40}, None),
        ({"data": {"heads": 0, "tails": 0}}, None),
        ({}, None),
    ],
)
def test_the_warning_about_an_end_that_the_author_chose(changes, warning):
    text = prose(CUT | changes)
    assert warning in text if warning else "piled" not in text


@seeded
@given(
    st.sampled_from(["continuous", {"from": 0.25, "to": 0.9}, {"from": "1/3", "to": 1}]),
    st.sampled_from(["triangular", {"between": [0.4, 0.7]}, {"formula": "(theta - 0.6)^4"}]),
    st.lists(st.fixed_dictionaries({"heads": counts, "tails": counts}), min_size=1, max_size=2),
)
def test_every_line_can_be_redone_and_no_slip_shows(coins, prior, batches):
    questions = ["estimate", "interval", {"probability": {"above": 0.5, "below": 0.65}}]
    scenario = {"coins": coins, "prior": prior, "batches": batches, "questions": questions}
    for working, result in worked_lines(scenario):
        assert calculator.gives(working, result), f"{working} = {result}"
    for run in runs_of_text(document(scenario)):
        assert not re.search(r"\b(nan|inf|None)\b|\de[-+]\d|[$\\]|\*\*| [,;]", plain_text(run))


def test_a_lesson_is_built_with_its_handouts(tmp_path):
    build(write(tmp_path, {"scenarios/cut.yaml": CUT}), tmp_path / "site")
    folder = tmp_path / "site" / "cut"
    assert (folder / "key.pdf").stat().st_size
    assert (folder / "table.csv").read_text("utf-8-sig").splitlines()[1].startswith("0.2,1.666")


def test_a_flat_prior_on_an_endless_range_begins_with_the_data():
    scenario = {"model": "normal", "values": {"to": 100}, "data": [1.5, 4, 3, 2.2]}
    text, rows = prose(scenario), tables(document(scenario))[-1]
    assert solved(scenario)["log_evidence"] is None
    assert "anything up to 100" in text and "we begin after measurement 2" in text
    assert [row[-2:].count("none") for row in rows[1:]] == [2, 1, 0]


def test_a_stage_with_no_posterior_is_left_out_and_said_to_be():
    prior = {"normal": {"mean": 0, "sd": 5}}
    text = prose({"model": "normal", "prior": prior, "data": [2, 2, 3, 7]})
    assert "A stage is left out" in text and "too many measurements" not in text


def test_a_posterior_of_infinite_area_is_refused():
    scenario = {"model": "uniform", "values": {"from": 0, "to": 5}, "data": [0, 0]}
    assert "cannot be normalised" in str(refusal(scenario)[0])


def test_data_beyond_the_range_are_refused():
    scenario = {"model": "uniform", "values": {"from": 0, "to": 5}, "data": [2, 7]}
    assert "widen the range" in str(refusal(scenario)[0])
    scenario |= {"values": {"from": 0, "to": 50}, "prior": {"between": [1, 5]}}
    assert "weight of 0 in the prior" in str(refusal(scenario)[0])

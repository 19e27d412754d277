"""Every form of prior: fitted as it was stated, the same on a set as on a range, or refused."""

import math
import pickle

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from bentcoin.lesson.results import solve
from bentcoin.lesson.statement import statement
from bentcoin.publish.build import build
from tests import calculator
from tests.helpers import Page, as_printed, pdf_text, prose, read, refusal, solved, write
from tests.lesson.test_printing import worked_lines

SEEDED = settings(derandomize=True, max_examples=40, deadline=None)
DATA = {"heads": 3, "tails": 5}
LEVELS = st.lists(
    st.sampled_from([0.001, 0.025, 0.1, 0.4, 0.5, 0.8, 0.99]), unique=True, min_size=2
)
BY_WEIGHT = {"beta": {"mode": 0.7, "weight": 12}}
FORMS = [
    ("triangular", None),
    ({"between": [0.3, 1]}, stats.uniform(0.3, 0.7)),
    ({"beta": {"mean": 0.3, "sd": 0.1}}, stats.beta(6, 14)),
    ({"beta": {"mean": 0.3, "mode": 0.25}}, stats.beta(3, 7)),
    ({"beta": {"quantiles": {"25%": 0.5, "81%": 0.9}}}, stats.beta(2, 1)),
    ({"gamma": {"shape": 2.5, "rate": 4}}, stats.gamma(2.5, scale=0.25)),
    ({"gamma": {"shape": 1, "scale": 0.3}}, stats.gamma(1, scale=0.3)),
    ({"gamma": {"mean": 0.7, "sd": 0.3}}, stats.gamma(49 / 9, scale=9 / 70)),
    ({"normal": {"mean": -0.2, "sd": 0.3}}, stats.norm(-0.2, 0.3)),
    ({"normal": {"mean": 0.6, "variance": 0.02}}, stats.norm(0.6, 0.02**0.5)),
    ({"normal": {"quantiles": {"50%": 0.3, "90%": 0.7}}}, stats.norm(0.3, 0.4 / 1.2815515655446)),
]


def lesson(prior, coins="continuous", **more):
    return {"coins": coins, "prior": prior, "data": DATA, "questions": ["estimate"], **more}


@pytest.mark.parametrize(("prior", "curve"), FORMS)
def test_on_a_range_a_prior_is_cut_and_rescaled(prior, curve):
    curve = curve or stats.triang(0.5, 0.2, 0.7)

    def area(function):
        return integrate.quad(lambda x: curve.pdf(x) * function(x), 0.2, 0.9, points=[0.3, 0.55])[0]

    result = solved(lesson(prior, {"from": 0.2, "to": 0.9}))
    evidence = area(lambda x: stats.binom.pmf(3, 8, x))
    assert result["log_evidence"] == pytest.approx(math.log(evidence / area(lambda x: 1)), abs=1e-8)
    mean = area(lambda x: x * stats.binom.pmf(3, 8, x)) / evidence
    assert result["answers"][0]["value"] == pytest.approx(mean, rel=1e-8)


@pytest.mark.parametrize(("prior", "curve"), FORMS)
def test_on_a_set_a_prior_is_its_height_at_each_value(prior, curve):
    values = [0, 0.1, 0.35, 0.6, 0.95]
    heights = (curve or stats.triang(0.5)).pdf(values)
    found = [row["prior"] for row in solved(lesson(prior, values))["hypotheses"]]
    assert found == pytest.approx(list(heights / heights.sum()), rel=1e-9)


@pytest.mark.parametrize("coins", ["continuous", [0.1, 0.35, 0.6]])
@pytest.mark.parametrize("prior", [prior for prior, _ in FORMS[2:]])
def test_the_working_can_be_redone(prior, coins):
    lines = worked_lines(lesson(prior, coins, show=[]))
    assert lines and all(calculator.gives(*line) for line in lines)


@SEEDED
@given(LEVELS, st.floats(-1, 5), st.floats(-1, 5))
def test_a_beta_is_fitted_to_its_quantiles(levels, log_a, log_b):
    points = {level: float(stats.beta.ppf(level, 10**log_a, 10**log_b)) for level in levels[:2]}
    assume(all(1e-12 < point < 1 - 1e-9 for point in points.values()))
    curve = read(lesson({"beta": {"quantiles": points}})).priors[0].curve
    assert curve.shapes == pytest.approx((10**log_a, 10**log_b), rel=1e-5)


@SEEDED
@given(LEVELS, st.floats(-0.7, 8), st.floats(-6, 9))
def test_a_gamma_is_fitted_to_its_quantiles(levels, log_shape, log_scale):
    truth = stats.gamma(10**log_shape, scale=10**log_scale)
    points = {level: float(truth.ppf(level)) for level in levels[:2]}
    curve = read(lesson({"gamma": {"quantiles": points}}, [0.5, 0.6])).priors[0].curve
    assert float(curve.shape_) == pytest.approx(10**log_shape, rel=1e-6)
    assert float(curve.mean) == pytest.approx(truth.mean(), rel=1e-6)


@SEEDED
@given(LEVELS, st.floats(-100, 100), st.floats(-6, 9))
def test_a_normal_is_fitted_to_its_quantiles(levels, place, log_sd):
    truth = stats.norm(round(place, 3) * 10**log_sd, 10**log_sd)
    points = {level: float(truth.ppf(level)) for level in levels[:2]}
    curve = read(lesson({"normal": {"quantiles": points}}, [0.5, 0.6])).priors[0].curve
    assert float(curve.sd) == pytest.approx(truth.std(), rel=1e-9)
    assert float(curve.mean) == pytest.approx(truth.mean(), abs=truth.std() * 1e-9)


@pytest.mark.parametrize(
    ("prior", "words"),
    [
        ("{gamma: [2, 4]}", "its rate or its scale"),
        ("{gamma: 2}", "its rate or its scale"),
        ("Gamma(2, 4)", "{gamma: {shape: 2, rate: 4}}"),
        ("{gamma: {shape: 2, rate: 4, scale: 1}}", "either a rate or a scale"),
        ("{gamma: {shape: 2, rate: 0}}", "above 0"),
        ("{gamma: {mean: 1, sd: 1e-9}}", "limits"),
        ("{gamma: {quantiles: {10%: 0, 50%: 1}}}", "above 0"),
        ("{gamma: {quantiles: {10%: 1, 90%: 1.00000001}}}", "too close together"),
        ("{normal: [0, 1]}", "its sd or its variance"),
        ("{normal: {mean: 0}}", "either sd or variance"),
        ("{normal: {mean: 0, sd: -1}}", "above 0"),
        ("{normal: {mean: 170, sd: 0.01}}", "next to no weight"),
        ("{beta: {mean: 0.5, sd: 0.5}}", "no Beta is as wide"),
        ("{beta: {mean: 0.5, mode: 0.5}}", "every symmetric Beta"),
        ("{beta: {mean: 0.2, mode: 0.3}}", "between its mode and 0.5"),
        ("{beta: {mean: 0.6, mode: 0.3}}", "between its mode and 0.5"),
        ("{beta: {quantiles: {50%: 0.3}}}", "two quantiles"),
        ("{beta: {quantiles: {50%: 0.3, 0.5: 0.4}}}", "two quantiles"),
        ("{beta: {quantiles: {50%: 0.5, 90%: 0.3}}}", "larger probability"),
        ("{beta: {quantiles: {50: 0.3, 90%: 0.5}}}", "write 50%"),
        ("{beta: {quantiles: {50%: 0.3, 100%: 0.5}}}", "below 1"),
        ("{beta: {quantiles: {1%: 0.3, 99%: 0.3000001}}}", "too close together"),
        ("{between: [0.95, 1]}", "no stretch in common"),
        ("{between: [0.5, 0.5]}", "{at: 0.5}"),
        ("{at: 0.1}", "outside the ends"),
        ("{gama: {shape: 2, rate: 4}}", "'gamma'"),
        ("{between: 0.5}", "a list of two"),
        ("[1, 2]", "separate candidates"),
    ],
)
def test_an_impossible_or_ambiguous_prior_is_refused_at_its_line(prior, words):
    (problem,) = refusal(f"title: T\ncoins: {{from: 0.2, to: 0.9}}\nprior: {prior}\ndata: HT\n")
    assert words in problem.message
    assert problem.place.excerpt.startswith("prior")


@pytest.mark.parametrize("name", ["gamma", "normal", "at", "beta"])
def test_a_candidate_may_have_the_name_of_a_form(name):
    rows = solved(lesson({name: 0.75, "other": 0.25}, {name: 0.5, "other": 0.6}))["hypotheses"]
    assert [row["prior"] for row in rows] == [0.75, 0.25]


@pytest.mark.parametrize("prior", [*(prior for prior, _ in FORMS), BY_WEIGHT, {"at": 0.4}])
def test_a_solved_scenario_can_be_sent_to_the_processes_that_write_handouts(prior):
    results = solve(scenario := read(lesson(prior)))
    statement(scenario).picture()
    assert as_printed(pickle.loads(pickle.dumps(results))) == as_printed(results)


def test_a_cut_is_stated():
    assert "then cut to the range from 0 to 1 and rescaled" in prose(lesson(FORMS[5][0]))
    assert "cut to" not in prose(lesson(FORMS[2][0]))


def test_each_group_works_out_its_own_prior():
    groups = {"a": "HT", "b": {"data": "HH", "prior": FORMS[2][0]}}
    text = prose({"coins": "continuous", "groups": groups})
    assert text.count("A Beta with mean") == 1


@pytest.mark.parametrize("coins", ["continuous", {"points": 11}, {"a": 0.4, "b": 0.9}])
def test_certainty_stays_where_it_is(coins):
    questions = ["estimate", "interval", "predict", {"test": 0.4}, {"probability": {"below": 0.4}}]
    result = solved(lesson({"at": 0.4}, coins, questions=questions))
    assert result["log_evidence"] == pytest.approx(stats.binom.logpmf(3, 8, 0.4))
    assert [answer["value"] for answer in result["answers"]] == [
        0.4,
        [[0.4, 0.4]],
        [0.6, 0.4],
        None,
        0,
    ]


def test_certainty_of_a_named_candidate_and_of_what_cannot_be():
    rows = solved(lesson({"at": "b"}, {"a": 0.4, "b": 0.9}))["hypotheses"]
    assert [row["posterior"] for row in rows] == [0, 1]
    assert "the nearest is 0.4" in refusal(lesson({"at": 0.42}, {"points": 11}))[0].message
    assert "no posterior" in refusal(lesson({"at": 0}))[0].message


@pytest.mark.parametrize("order", [1, -1])
def test_a_certain_group_against_a_curve(order, tmp_path):
    groups = dict([("known", {"data": "HT", "prior": {"at": 0.4}}), ("new", "HHT")][::order])
    questions = [{"difference": {"above": 0.1 * order}}, {"ratio": {"above": 2.0**order}}]
    scenario = {"coins": "continuous", "groups": groups, "questions": questions}
    below = stats.beta(3, 2).cdf([0.3, 0.2])
    found = [answer["value"] for answer in solved(scenario)["answers"]]
    assert found == pytest.approx(list(below if order > 0 else 1 - below))
    build(write(tmp_path, {"scenarios/a.yaml": scenario}), tmp_path / "site")
    page = Page((tmp_path / "site/a/index.html").read_text(encoding="utf-8"))
    assert "Belief stays at 0.4" in page.text and "numerically" not in page.text
    assert "exactly 0.4" in pdf_text(tmp_path / "site/a/worksheet.pdf")


@pytest.mark.parametrize("values", ["continuous", [-2, 0, 1.5, 4]])
def test_a_gamma_prior_rules_out_negative_means(values):
    scenario = {
        "model": {"normal": {"sd": 2}},
        "values": values,
        "prior": {"gamma": {"shape": 1, "rate": 2}},
        "data": [-1],
        "questions": [{"probability": {"below": 0}}],
    }
    assert solved(scenario)["answers"][0]["value"] == 0
    assert "below 0 the weight is 0" in (text := prose(scenario)) or "rules out every" in text


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"prior": "triangular"}, "two ends"),
        ({"prior": {"beta": [2, 2]}}, "between 0 and 1"),
        ({"prior": {"gamma": {"shape": 0.5, "rate": 1}}, "values": [0, 1]}, "infinite at"),
    ],
)
def test_a_prior_that_does_not_suit_a_rate(more, words):
    assert words in refusal({"model": "poisson", "data": [3], **more})[0].message

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from bentcoin.lesson.variants import variants
from bentcoin.reading.problems import InputError
from tests.helpers import prose, read, refusal, solved

CAUCHY = "1 / (pi * (1 + (y - theta)^2))"
POISSON = "theta^y * exp(-theta) / y!"
RANGE = "{from: -10, to: 10}"


def scenario(formula, values, data, questions="estimate"):
    return f"title: T\nmodel: {{formula: {formula}}}\nvalues: {values}\ndata: {data}\nquestions: [{questions}]"


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 30), min_size=1, max_size=45), st.sampled_from([1, 100, 10**5]))
def test_a_set_agrees_with_scipy(counts, scale):
    data, rates = [count * scale for count in counts], [scale * r for r in (1, 14, 15, 29)]
    found = solved(scenario(POISSON, rates, data))
    logs = stats.poisson.logpmf(np.array(data)[:, None], rates).sum(axis=0)
    shares = np.exp(logs - logs.max())
    assert found["log_evidence"] == pytest.approx(logs.max() + np.log(shares.mean()), rel=1e-8)
    posterior = [row["posterior"] for row in found["hypotheses"]]
    assert posterior == pytest.approx(shares / shares.sum(), abs=1e-6)


@pytest.mark.parametrize(
    ("formula", "values", "data", "curve"),
    [
        (POISSON, "{from: 0, to: 2000}", [500, 520], stats.gamma(1021, scale=0.5)),
        ("theta^y * (1-theta)^(1-y)", "{from: 0, to: 1}", [1, 0, 1], stats.beta(3, 2)),
        ("exp(-y/theta) / theta", "{from: 0, to: 1e6}", [1, 2, 3, 4, 5, 6], stats.invgamma(5, scale=21)),
        ("exp(-(y-theta)^2 / 2e-6)", "{from: -1e5, to: 1e5}", [-777.7], stats.norm(-777.7, 1e-3)),
        ("max(0, 1 - abs(y-theta))", "{from: -1e6, to: 1e6}", [123.4], stats.triang(0.5, 122.4, 2)),
    ],
)  # fmt: skip
def test_a_range_agrees_with_scipy(formula, values, data, curve):
    (answer,) = solved(scenario(formula, values, data))["answers"]
    assert (answer["value"], answer["sd"]) == pytest.approx((curve.mean(), curve.std()), rel=1e-6)


def test_an_end_may_be_undefined():
    source = scenario("theta^y / (y! * (exp(theta) - 1))", "{from: 0, to: 9}", [1, 1])
    area, _ = integrate.quad(lambda x: (x / np.expm1(x)) ** 2, 0, 9)
    assert solved(source)["log_evidence"] == pytest.approx(np.log(area / 9))


@pytest.mark.parametrize("reach", [1, 8, 25])
def test_mirror_images_tie(reach):
    data = [round(0.7 + step / 10, 1) for step in range(-reach, reach + 1)]
    found = solved(scenario(CAUCHY, [0.4, 1], data, "why"))
    assert found["answers"][0]["value"] == 1


def test_a_tie_between_different_factors():
    source = scenario("exp(-(y - theta)^2)", [1, 3], [0, 1, 5], "why")
    assert "tie" in prose(source)


def test_numbers_are_put_into_the_formula():
    text = prose(
        scenario("theta * (1 - theta)^y", [0.2, 0.5, 1], [2, 2, 0], "why, {why: [1, 0.2]}")
    )
    assert "p(y ∣ θ) = θ (1 − θ)^y" in text.replace("ʸ", "^y")
    assert "(0.5 × (1 − 0.5)²)²" in text
    assert "The 2 observations of 2 favour the value 0.2" in text
    assert "makes the formula 0 at y = 2" in text


def test_a_lesson_on_a_range_works_one_factor():
    text = prose(scenario(CAUCHY, RANGE, [1.2, 3, 3]))
    assert "p(1.2 ∣ θ) × p(3 ∣ θ)²" in text
    assert "1/(π × (1 + (1.2 − 2)²)) = 0.194" in text


def test_the_bootstrap_on_a_range_agrees_with_a_fine_grid():
    data, ask = [1.2, 0.4, 2.9, -7, 1.5], "{bootstrap: 200}"
    curve, grid = (
        solved(scenario(CAUCHY, values, data, ask))["answers"][0]
        for values in (RANGE, "{from: -9.995, to: 9.995, step: 0.01}")
    )
    assert (curve["value"], curve["sd"]) == pytest.approx((grid["value"], grid["sd"]), rel=2e-4)


def test_the_bootstrap_agrees_with_the_named_model():
    source = scenario(POISSON, [1, 2, 3, 5], [0, 4, 2, 2, 7], "{bootstrap: 50}")
    named = source.replace(f"{{formula: {POISSON}}}", "poisson")
    ours, theirs = (solved(each)["answers"][0] for each in (source, named))
    assert (ours["value"], ours["sd"]) == pytest.approx((theirs["value"], theirs["sd"]))


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (scenario("theta - y", [2, 4], [1, 3]), 2, "negative at θ = 2, for the observation y = 3"),
        (scenario("y / theta", [0, 4], [1]), 2, "undefined at θ = 0, for the observation y = 1"),
        (scenario(POISSON, RANGE, [2, 1]), 2, "for the observation y = 1"),
        (scenario("1/(y - theta)^2", RANGE, [1.234]), 2, "undefined at θ = 1.234"),
        (scenario(POISSON, [1, 2], [-1]), 2, "factorial of a negative number"),
        (scenario("theta * y * 9^9^9^9", [1], [1]), 2, "limit"),
        (scenario("theta^2", [1, 2], [1]), 2, "has no y"),
        (scenario("0,5 * theta * y", [1, 2], [1]), 2, "with a point"),
        (scenario("y / theta", "{from: 0, to: 1}", [1]), 4, "cannot be normalised"),
        (scenario("max(0, theta - y)", RANGE, [11]), 4, "every likelihood is 0"),
        (scenario(CAUCHY, "continuous", [1]), 3, "values: {from"),
        (scenario(CAUCHY, RANGE, [1], "predict"), 5, "which values y can take"),
        (scenario(CAUCHY, RANGE, [1], "{test: 1}"), 5, "which values y can take"),
        (scenario(CAUCHY, RANGE, list(range(10_001))), 2, "limit of 10,000"),
        (scenario(CAUCHY, RANGE, list(range(2_001)), "bootstrap"), 5, "limit of 2,000"),
        ("title: T\nmodel: formula\nvalues: [1]\ndata: [1]", 2, "give the formula"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_refusals(source, line, words):
    (problem,) = refusal(source)
    assert (problem.place.line, words in problem.message) == (line, True), problem.message


def test_no_variants_are_simulated():
    with pytest.raises(InputError, match="which values y can take"):
        variants(read(scenario(CAUCHY, RANGE, [1])), 2, 0)


@pytest.mark.parametrize(
    ("formula", "data"), [(CAUCHY, list(range(12))), (" + ".join([CAUCHY] * 4), [0, 1])]
)
def test_a_product_too_long_to_write_has_one_factor_worked(formula, data):
    text = prose(scenario(formula, [1, 2, 3], data))
    assert "at θ = 2 the first observation gives p(0 ∣ 2) = 1/(π × (1 + (0 − 2)²))" in text
    assert "(1 − 2)²" not in text

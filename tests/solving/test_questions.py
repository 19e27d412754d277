"""Every question against a brute-force or library computation."""

import math
import operator
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from bentcoin.distributions.beta import Beta
from tests.helpers import prose, solved
from tests.strategies import bounds, chances, shapes, small_counts, tallies

TESTS = {
    "below": operator.lt,
    "at_most": operator.le,
    "above": operator.gt,
    "at_least": operator.ge,
}
levels = st.sampled_from([Fraction(1, 2), Fraction(9, 10), Fraction(99, 100)])
grids = st.sampled_from([3, 11, 251])  # the last is past the size that is kept in fractions
small = tallies(small_counts)


def ask(question, **scenario):
    return solved(scenario | {"questions": [question]})["answers"][0]


def grid_posterior(points, heads, tails):
    weights = {(b := Fraction(k, points - 1)): b**heads * (1 - b) ** tails for k in range(points)}
    total = sum(weights.values())
    return {bias: weight / total for bias, weight in weights.items()}


def meets(limits, value, scale=1):
    return all(TESTS[key](value, Fraction(bound) * scale) for key, bound in limits.items())


def quantile(masses, level):
    total = 0
    return next(value for value in sorted(masses) if (total := total + masses[value]) >= level)


@given(grids, small, chances, st.sampled_from(list(TESTS)))
def test_probability_compares_exactly(points, data, bound, key):
    limits = {key: str(bound)}
    wanted = sum(p for bias, p in grid_posterior(points, **data).items() if meets(limits, bias))
    got = ask({"probability": limits}, coins={"points": points}, data=data)
    assert got["value"] == pytest.approx(wanted, rel=1e-9, abs=0)


@given(grids, small, levels)
def test_estimate_and_intervals_on_a_grid(points, data, level):
    masses = grid_posterior(points, **data)
    mean = sum(bias * p for bias, p in masses.items())
    asked = [
        "estimate",
        {"interval": str(level)},
        {"interval": {"level": str(level), "kind": "central"}},
    ]
    estimate, highest, central = solved(
        {"coins": {"points": points}, "data": data, "questions": asked}
    )["answers"]
    sd = math.sqrt(sum((bias - mean) ** 2 * p for bias, p in masses.items()))
    wanted = [mean, sd, quantile(masses, Fraction(1, 2))]
    assert [estimate[key] for key in ("value", "sd", "median")] == pytest.approx(wanted)
    assert central["value"] == [
        [float(quantile(masses, (1 + side * level) / 2)) for side in (-1, 1)]
    ]
    total = 0
    lowest = next(p for p in sorted(masses.values(), reverse=True) if (total := total + p) >= level)
    inside = [bias for bias, p in masses.items() if p >= lowest]
    assert highest["value"] == [[float(inside[0]), float(inside[-1])]]
    assert highest["mass"] == pytest.approx(sum(masses[bias] for bias in inside))


@given(
    st.sampled_from([5, 2001]), tallies(st.sampled_from([0, 3, 400])), st.sampled_from([1, 7, 300])
)
def test_prediction_on_a_grid(points, data, flips):
    grid = np.linspace(0, 1, points)
    weights = stats.binom.pmf(data["heads"], sum(data.values()), grid)
    wanted = stats.binom.pmf(np.arange(flips + 1)[:, None], flips, grid) @ weights / weights.sum()
    got = ask({"predict": flips}, coins={"points": points}, data=data)["value"]
    assert got == pytest.approx(wanted, rel=1e-8, abs=1e-150)


@given(shapes, shapes, tallies(st.sampled_from([0, 1, 9, 500])), levels, chances)
def test_questions_on_a_beta(a, b, data, level, bias):
    belief = stats.beta(float(a + data["heads"]), float(b + data["tails"]))
    asked = [
        "estimate",
        {"interval": str(level)},
        {"predict": 120},
        {"probability": {"above": str(bias)}},
    ]
    scenario = {
        "coins": "continuous",
        "prior": {"beta": [str(a), str(b)]},
        "data": data,
        "questions": asked,
    }
    estimate, interval, predict, above = solved(scenario)["answers"]
    assert [estimate[key] for key in ("value", "sd", "median")] == pytest.approx(
        [belief.mean(), belief.std(), belief.median()]
    )
    assert sum(
        belief.cdf(high) - belief.cdf(low) for low, high in interval["value"]
    ) == pytest.approx(level)
    if min(belief.args) > 1:
        assert belief.pdf(interval["value"][0][0]) == pytest.approx(
            belief.pdf(interval["value"][0][1]), rel=1e-6
        )
    assert predict["value"] == pytest.approx(
        stats.betabinom.pmf(range(121), 120, *belief.args), rel=1e-8, abs=1e-250
    )
    assert above["value"] == pytest.approx(belief.sf(float(bias)), rel=1e-8, abs=1e-250)


def test_a_tail_too_small_for_a_float():
    wanted = mpmath.log(mpmath.betainc(4000, 301, 0, 0.5, regularized=True))
    assert Beta(Fraction(4000), Fraction(301)).below(Fraction(1, 2)).log == pytest.approx(
        float(wanted), abs=1e-8
    )


@given(tallies(st.sampled_from([1, 4, 150])), chances)
def test_bayes_factor_and_p_values(data, bias):
    null, heads = stats.binom(sum(data.values()), float(bias)), data["heads"]
    got = ask({"test": str(bias)}, coins="continuous", data=data)
    wanted = [null.pmf(heads) * (sum(data.values()) + 1), null.cdf(heads), null.sf(heads - 1)]
    assert [got[key] for key in ("value", "p_at_most", "p_at_least")] == pytest.approx(
        wanted, rel=1e-8, abs=1e-250
    )


def test_p_values_under_a_hidden_layer():
    totals = np.convolve(*(stats.betabinom.pmf(range(n + 1), n, 2, 2) for n in (5, 8)))
    batches = [{"heads": 1, "flips": 5}, {"heads": 2, "flips": 8}]
    got = ask({"test": 0.5}, coins={"points": 5}, hidden_layer={"weight": 4}, batches=batches)
    assert [got["p_at_most"], got["p_at_least"]] == pytest.approx(
        [totals[:4].sum(), totals[3:].sum()]
    )


@given(st.lists(st.integers(0, 5), min_size=2, max_size=2, unique=True), st.integers(1, 30), levels)
def test_separate_is_the_fewest_flips(fifths, odds, level):
    biases, shares = np.array(fifths) / 5, np.array([odds, 1]) / (odds + 1)

    def right(flips):
        return (
            (stats.binom.pmf(np.arange(flips + 1)[:, None], flips, biases) * shares)
            .max(axis=1)
            .sum()
        )

    question = {"separate": {"between": [0, 1], "level": str(level)}}
    got = ask(question, coins=biases.tolist(), prior=[odds, 1], data={"heads": 0, "tails": 0})
    assert got["value"] == next(n for n in range(500) if right(n) >= level - 1e-12)


@pytest.mark.parametrize("coins", ["continuous", {"points": 41}, {"points": 3001}])
def test_bootstrap_approaches_the_sum_over_all_resamples(coins):
    means = (np.arange(41) + 1) / 42
    shares = stats.binom.pmf(range(41), 40, 0.25)
    sd = math.sqrt(shares @ (means * (1 - means) / 43 + (means - 11 / 42) ** 2))
    question = {"bootstrap": {"resamples": 200_000, "seed": 3}}
    got, again = (ask(question, coins=coins, data={"heads": 10, "flips": 40}) for _ in range(2))
    assert got == again
    assert [got["value"], got["sd"]] == pytest.approx([11 / 42, sd], rel=0.005)


@given(
    st.sampled_from([3, 11]),
    small,
    small,
    st.sampled_from(["difference", "ratio"]),
    bounds(st.integers(0, 10).map(lambda k: Fraction(k, 10))),
)
def test_two_groups_on_a_grid(points, first, second, kind, limits):
    if len(limits) > len(set(limits.values())):
        limits.pop("above")
    pairs = [
        (x, y, p * q)
        for x, p in grid_posterior(points, **first).items()
        for y, q in grid_posterior(points, **second).items()
    ]
    wanted = sum(
        p for x, y, p in pairs if (meets(limits, x, y) if kind == "ratio" else meets(limits, x - y))
    )
    got = ask({kind: limits}, coins={"points": points}, groups={"a": first, "b": second})
    assert got["value"] == pytest.approx(wanted, abs=0)
    if kind == "difference":
        gaps = dict.fromkeys((x - y for x, y, _ in pairs), 0)
        for x, y, p in pairs:
            gaps[x - y] += p
        assert got["interval_95"] == [float(quantile(gaps, Fraction(k, 40))) for k in (1, 39)]


def test_two_groups_on_a_fine_grid():
    first, second = (
        np.array(list(grid_posterior(401, h, 9).values()), dtype=float) for h in (3, 40)
    )
    groups = {"a": {"heads": 3, "tails": 9}, "b": {"heads": 40, "tails": 9}}
    got = ask({"difference": {"at_least": 0.1}}, coins={"points": 401}, groups=groups)
    assert got["value"] == pytest.approx(np.tril(np.outer(first, second), -40).sum(), rel=1e-9)


@given(
    shapes,
    tallies(st.sampled_from([0, 2, 30])),
    tallies(st.sampled_from([0, 5, 900])),
    st.booleans(),
)
def test_two_betas(shape, first, second, ratio):
    a, b = (
        stats.beta(float(shape + g["heads"]), float(shape + g["tails"])) for g in (first, second)
    )

    def below(bound):
        slope, shift = (bound, 0) if ratio else (1, bound)
        kinks = b.cdf([-shift / slope, (1 - shift) / slope])
        edges = np.unique(np.round([0, *kinks, 1], 12))
        return integrate.tanhsinh(
            lambda u: a.cdf(slope * b.ppf(u.clip(1e-14, 1 - 1e-14)) + shift),
            edges[:-1],
            edges[1:],
            atol=1e-12,
            minlevel=6,
        ).integral.sum()

    bound = 0.8 if ratio else -0.1
    scenario = {
        "coins": "continuous",
        "prior": {"beta": [str(shape)] * 2},
        "groups": {"a": first, "b": second},
    }
    got = ask({"ratio" if ratio else "difference": {"below": bound}}, **scenario)
    assert got["value"] == pytest.approx(below(bound), abs=1e-7)
    assert list(map(below, got["interval_95"])) == pytest.approx([0.025, 0.975], abs=1e-6)


def test_two_betas_too_far_apart_for_a_float():
    groups = {"a": {"heads": 0, "tails": 5000}, "b": {"heads": 5000, "tails": 0}}
    assert ask({"difference": {"above": 0}}, coins="continuous", groups=groups)["value"] == 0
    assert "probability is < 1 × 10⁻¹⁰⁰" in prose({"coins": "continuous", "groups": groups})


def test_two_betas_far_apart():
    groups = {"a": {"heads": 0, "tails": 50}, "b": {"heads": 50, "tails": 0}}
    got = ask({"difference": {"above": 0}}, coins="continuous", groups=groups)
    assert got["value"] == pytest.approx(1 / math.comb(102, 51), rel=1e-7, abs=0)

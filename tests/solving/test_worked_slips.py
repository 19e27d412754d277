"""Each slip gives the number that its name says, and none is taken for the answer."""

import re
from fractions import Fraction
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from tests.helpers import ROOT
from tests.marks import marks_of

SOME = settings(max_examples=25)
PERCENT = st.integers(1, 99).map(lambda k: Fraction(k, 100))
COUNT = st.integers(1, 15)


def check(source, *expected):
    """For each box, its answer and every slip that it may have."""
    for marked, (right, slips) in zip(marks_of(source), expected, strict=True):
        assert marked.aim.value == approx(float(right))
        for slip in marked.slips:
            assert slip.value == approx(float(slips[slip.name]), 1e-6, 1e-12), slip.name
        spans = [(marked.aim.value, marked.tolerance)]
        spans += [(slip.value, slip.tolerance) for slip in marked.slips]
        assert all(abs(a - b) > x + y for (a, x), (b, y) in combinations(spans, 2))
        # One that is left out lies close to the answer, or to a slip that is named.
        for name, value in slips.items():
            near = (
                abs(value - a) <= x + 0.03 * abs(value) + 0.03 * abs(a) + 0.01 for a, x in spans
            )
            assert any(near), name


def bayes(fits, prior):
    products = [fit * p for fit, p in zip(fits, prior, strict=True)]
    return [product / sum(products) for product in products]


def of_a_chance(right):
    return {"complement": 1 - right, "odds": right / (1 - right)}


@SOME
@given(PERCENT, PERCENT, PERCENT)
def test_a_screening_test(ill, caught, cleared):
    prior = [ill, 1 - ill]
    source = {
        "hypotheses": ["ill", "well"],
        "prior": list(map(str, prior)),
        "tests": {"t": {"sensitivity": str(caught), "specificity": str(cleared)}},
        "data": {"t": "positive"},
        "questions": [{"probability": {"of": "ill"}}],
    }
    right = bayes([caught, 1 - cleared], prior)[0]
    slips = of_a_chance(right) | {
        "likelihood": caught,
        "not_divided": caught * ill,
        "no_data": ill,
        "no_prior": bayes([caught, 1 - cleared], [1, 1])[0],
        "specificity_as_error": bayes([caught, cleared], prior)[0],
        "rates_swapped": bayes([cleared, 1 - caught], prior)[0],
    }
    check(source, (right, slips))


@SOME
@given(COUNT, COUNT, st.lists(COUNT, min_size=3, max_size=3))
def test_a_few_coins(heads, tails, weights):
    biases, prior = [0.2, 0.5, 0.7], [w / sum(weights) for w in weights]
    fits, swapped = (stats.binom.pmf(k, heads + tails, biases) for k in (heads, tails))
    after = bayes(fits, prior)
    wrong = {
        "no_data": prior,
        "no_prior": bayes(fits, [1] * 3),
        "swapped_outcomes": bayes(swapped, prior),
    }

    def mean(chances):
        return sum(bias * p for bias, p in zip(biases, chances, strict=True))

    above = of_a_chance(after[2]) | {name: chances[2] for name, chances in wrong.items()}
    above |= {"likelihood": fits[2], "not_divided": fits[2] * prior[2], "low_end": 1 - after[0]}
    following = {name: mean(chances) for name, chances in wrong.items()}
    following |= {"complement": 1 - mean(after), "best_candidate": biases[after.index(max(after))]}
    questions = [{"probability": {"above": 0.5}}, "predict", {"likelihood": 0.2}]
    source = {"coins": biases, "prior": weights, "data": {"heads": heads, "tails": tails}}
    check(
        source | {"questions": questions},
        (after[2], above),
        (mean(after), following),
        (fits[0], {"one_order": 0.2**heads * 0.8**tails, "swapped_outcomes": swapped[0]}),
    )


def of_curves(right, wrong):
    """For the mean, the sd, the ends of a central 90% interval and the 0.2 quantile."""

    def slips(measure, **more):
        return measure(right), {name: measure(curve) for name, curve in wrong.items()} | more

    def with_mode(mode):
        return [
            slips(lambda d: d.mean(), mode=mode, median=right.median()),
            slips(lambda d: d.std(), variance=right.var()),
            slips(lambda d: d.ppf(0.05), tails_not_halved=right.ppf(0.1)),
            slips(lambda d: d.ppf(0.95), tails_not_halved=right.ppf(0.9)),
            slips(lambda d: d.ppf(0.2), other_end=right.ppf(0.8)),
        ]

    return with_mode


SUMMARIES = ["estimate", {"interval": {"level": 0.9, "kind": "central"}}, {"quantile": 0.2}]


@SOME
@given(COUNT, COUNT, COUNT, COUNT)
def test_a_rate(shape, rate, events, exposure):
    def gamma(shape, rate):
        return stats.gamma(shape, scale=1 / rate)

    wrong = {
        "no_data": gamma(shape, rate),
        "no_prior": gamma(1 + events, exposure),
        "no_exposure": gamma(shape + events, rate + 1),
        "prior_rate_as_scale": gamma(shape + events, 1 / rate + exposure),
        "posterior_rate_as_scale": gamma(shape + events, 1 / (rate + exposure)),
    }
    source = {
        "model": "poisson",
        "prior": {"gamma": {"shape": shape, "rate": rate}},
        "data": {"events": events, "exposure": exposure},
        "questions": SUMMARIES,
    }
    right, mode = gamma(shape + events, rate + exposure), (shape + events - 1) / (rate + exposure)
    check(source, *of_curves(right, wrong)(mode))


@SOME
@given(COUNT, COUNT, COUNT, st.integers(2, 30))
def test_a_mean(seen, doubt, sd, n):
    def blend(prior_variance, variance):
        precision = 1 / prior_variance + 1 / variance
        return stats.norm((3 / prior_variance + seen / variance) / precision, precision**-0.5)

    right = blend(doubt**2, sd**2 / n)
    wrong = {
        "no_data": stats.norm(3, doubt),
        "no_prior": stats.norm(seen, sd / n**0.5),
        "one_measurement": blend(doubt**2, sd**2),
        "spread_not_squared": blend(doubt**2, sd / n),
        "prior_sd_as_variance": blend(doubt, sd**2 / n),
        "posterior_variance_as_sd": stats.norm(right.mean(), right.var()),
    }
    source = {
        "model": {"normal": {"sd": sd}},
        "prior": {"normal": {"mean": 3, "sd": doubt}},
        "data": {"n": n, "mean": seen},
        "questions": SUMMARIES[:1],
    }
    check(source, *of_curves(right, wrong)(right.mean())[:2])


@SOME
@given(COUNT, COUNT)
def test_a_claim_on_trial(heads, tails):
    def worked(count):
        coin = stats.binom(heads + tails, 0.3)
        return coin, coin.pmf(count) * (heads + tails + 1), min(coin.cdf(count), coin.sf(count - 1))

    (coin, factor, tail), (_, other_factor, other_tail) = worked(heads), worked(tails)
    of_factor = {
        "upside_down": 1 / factor,
        "fit_alone": coin.pmf(heads),
        "probability_for_ratio": factor / (1 + factor),
        "swapped_outcomes": other_factor,
    }
    of_p = {
        "one_tail": tail,
        "seen_left_out": min(2 * (tail - coin.pmf(heads)), 1),
        "swapped_outcomes": min(2 * other_tail, 1),
    }
    data = {"heads": heads, "tails": tails}
    source = {"coins": "continuous", "data": data, "questions": [{"test": 0.3}]}
    check(source, (factor, of_factor), (min(2 * tail, 1), of_p))


def named(source, box=0):
    return {slip.name: slip.value for slip in marks_of(source)[box].slips}


def assert_has(source, box=0, **expected):
    found = named(source, box)
    assert {name: found.get(name) for name in expected} == approx(expected, rel=1e-4)


def test_the_slips_of_one_model():
    ask = {"questions": [{"probability": {"of": "a"}}]}
    urns = {"hypotheses": {"a": {"x": 2, "y": 3}, "b": {"x": 4, "y": 1}}, "replace": False}
    assert_has(urns | ask | {"batches": [["x"], ["x"]]}, put_back=0.2, last_batch=1 / 3)
    coins = {"coins": {"a": 0.2, "b": 0.6}, "data": "HH"} | ask
    assert_has(coins | {"misread": {"tails": 0.2}}, no_misread=0.1)
    assert_has(coins | {"hidden_layer": {"weight": 2}}, no_hidden_layer=0.1)
    spread = {"model": "normal", "data": {"n": 9, "mean": 0, "sd": 2}, "questions": ["interval"]}
    assert_has(spread, 1, spread_not_divided=2 * stats.t.ppf(0.975, 8))


def test_the_slips_of_one_question():
    coin, after = {"coins": "continuous", "data": "HTTTTTT"}, stats.beta(2, 7)
    assert_has(coin | {"questions": ["interval"]}, 1, central=after.ppf(0.975))
    assert_has(coin | {"questions": [{"predict": 2}]}, 2, best_value=(2 / 9) ** 2)
    assert_has(
        coin | {"questions": [{"decide": {"guess": {"under": 3, "over": 1}}}]},
        costs_swapped=after.ppf(0.25),
        guess_of_mean=2 / 9,
        guess_of_median=after.median(),
    )
    assert_has(coin | {"questions": [{"decide": {"guess": "squared"}}]}, guess_of_mode=1 / 7)
    surprise = coin | {"questions": [{"surprise": "prior"}]}
    assert_has(surprise, other_side=7 / 8, seen_left_out=1 / 8, two_tails=1 / 2)
    counts = {"model": "poisson", "data": {"events": 7, "exposure": 4}, "questions": ["predict"]}
    assert_has(counts, 1, doubt_alone=0.5**0.5, sds_added=2**0.5 + 0.5**0.5)
    models = {"priors": {"a": "uniform", "b": {"at": 0.5}}}
    models |= coin | {"questions": [{"compare": {"a": 1, "b": 3}}]}
    assert_has(models, weights_left_out=16 / 23, evidence=1 / 8, not_divided=1 / 32)
    assert_has(models, 2, posterior_odds=16 / 21, upside_down=7 / 16)


def test_the_slips_of_two_groups():
    arms = {"coins": "continuous", "groups": {"a": "HH", "b": "TT"}}
    assert_has(arms | {"questions": [{"needed_to_treat": "heads"}]}, not_inverted=0.5, sign=-2)
    grid = {"coins": [0.25, 0.75], "groups": {"a": "H", "b": "T"}}
    ask = {"questions": [{"difference": {"below": 0}}]}
    assert_has(grid | ask, high_end=7 / 16, groups_swapped=9 / 16)


def test_a_wrong_choice_is_named():
    source = {"coins": [0.2, 0.5, 0.9], "prior": [1, 20, 2], "data": "HHH"}
    assert named(source | {"questions": ["most_likely"]}) == {"no_prior": 2}


def test_the_tolerance_narrows_where_a_slip_is_near():
    def mean(heads):
        data = {"heads": heads, "tails": 9}
        return marks_of({"coins": "continuous", "data": data, "questions": ["estimate"]})[0]

    assert mean(3).tolerance < mean(3).aim.most
    assert "median" in {slip.name for slip in mean(3).slips}
    assert mean(9).tolerance == mean(9).aim.most


def test_every_sentence_is_tried_here():
    wording = (ROOT / "templates/lesson/slips.md.j2").read_text("utf-8")
    tried = (ROOT / "tests/solving/test_worked_slips.py").read_text("utf-8")
    names = re.findall(r"macro (\w+)\(q\)", wording)
    assert [name for name in names if not re.search(rf'\b{name}(=|": )', tried)] == []


def test_a_wait_at_the_best_rate():
    source = {
        "model": "exponential",
        "data": [1, 5],
        "questions": [{"quantile": 0.5, "about": "next"}],
    }
    assert_has(source, best_value=stats.expon(scale=2).median())

"""Forecasts at an interim look, and the interval of the number needed to treat."""

from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tests import calculator
from tests.helpers import prose, refusal, solved
from tests.lesson.test_printing import worked_lines

FLAT = {"coins": "continuous"}
INTERIM = FLAT | {"prior": {"beta": [0.6, 0.4]}, "data": {"heads": 16, "total": 23}}
tallies = st.tuples(st.integers(0, 3), st.integers(0, 3))
LEVELS = st.sampled_from(["0.1", "0.5", "0.75", "0.9"])


def data(heads, tails):
    return {"heads": heads, "tails": tails}


def arms(*counts):
    if len(counts) == 1:
        return {"data": data(*counts[0])}
    return {"groups": {name: data(*each) for name, each in zip("abc", counts, strict=False)}}


def asking(scenario, **options):
    return scenario | {"questions": [{"forecast": options}]}


def forecast(scenario, **options):
    return solved(asking(scenario, **options))["answers"][0]["value"]


def test_a_published_interim_look():
    assert forecast(INTERIM, total=40, above=0.6, level=0.9) == pytest.approx(0.5655589, abs=1e-7)
    text = prose(asking(INTERIM, total=40, above=0.6, level=0.9))
    assert "It takes at least 12 heads in the 17 flips to come" in text


@settings(max_examples=40)
@given(
    st.lists(tallies, min_size=1, max_size=2),
    st.sampled_from([(0, 1), (0, 2), (1, 3), (2, 4)]),
    LEVELS,
    st.sampled_from([0, Fraction(1, 10), Fraction(9, 10)]),
)
def test_on_a_set_it_is_the_sum_over_every_ending(counts, quarters, level, misread):
    coins, (low, high) = [Fraction(k, 4) for k in (3, 0, 1, 4, 2)], quarters

    def endings(heads, tails):
        def fits(h, t):
            chances = (misread + (1 - 2 * misread) * coin for coin in coins)
            return [c**h * (1 - c) ** t for c in chances]

        for k in range((left := 6 - heads - tails) + 1):
            then = fits(heads + k, tails + left - k)
            chance = comb(left, k) * sum(then) / sum(fits(heads, tails))
            yield chance, {coin: fit / sum(then) for coin, fit in zip(coins, then, strict=True)}

    each = [list(endings(*arm)) for arm in counts] + [[(1, {0: 1})]]
    expected = sum(
        p * q
        for (p, first), (q, second) in product(*each[:2])
        if sum(first[x] * second[y] for x in first for y in second if low <= 4 * (x - y) < high)
        >= Fraction(level)
    )
    scenario = {"coins": list(map(float, coins)), **arms(*counts)}
    if misread:
        scenario["misread"] = data(float(misread), float(misread))
    found = forecast(scenario, total=6, at_least=low / 4, below=high / 4, level=level)
    assert found == pytest.approx(float(expected), abs=1e-12)


@settings(max_examples=20)
@given(
    st.lists(tallies, min_size=1, max_size=2),
    st.sampled_from([{"above": 0.1}, {"below": 0.3}, {"above": 0.05, "below": 0.6}, {"above": 0}]),
    st.sampled_from([0.31, 0.62, 0.93]),
    st.sampled_from([(1, 1), (0.5, 0.5), (0.05, 0.2), (7, 2.5)]),
)
def test_under_a_beta_it_agrees_with_asking_at_every_ending(counts, bounds, level, shapes):
    setting, (a, b) = FLAT | {"prior": {"beta": list(shapes)}}, shapes
    question = {"difference" if counts[1:] else "probability": bounds}
    expected = 0
    counts = [(h + 1, t) if h + t < 3 else (h, t) for h, t in counts]
    total = max(map(sum, counts)) + 1
    for ending in product(*(range(total - h - t + 1) for h, t in counts)):
        pairs = list(zip(ending, counts, strict=True))
        ended = arms(*((h + k, total - h - k) for k, (h, _) in pairs))
        if solved(setting | ended | {"questions": [question]})["answers"][0]["value"] >= level:
            chances = [stats.betabinom.pmf(k, total - h - t, a + h, b + t) for k, (h, t) in pairs]
            expected += np.prod(chances)
    found = forecast(setting | arms(*counts), total=total, level=level, **bounds)
    assert found == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("counts", [[(30, 20)], [(30, 20), (21, 25)]])
def test_a_curve_agrees_with_the_beta_that_it_equals(counts):
    goal = {"total": 120, "above": 0.05 if counts[1:] else 0.5, "level": 0.9}
    exact = forecast(FLAT | arms(*counts) | {"prior": {"beta": [3, 2]}}, **goal)
    curve = FLAT | arms(*counts) | {"prior": {"formula": "theta^2 * (1 - theta)"}}
    assert 0.1 < exact < 0.9 and forecast(curve, **goal) == pytest.approx(exact, abs=1e-9)


def test_two_arms_of_500_agree_with_a_simulation():
    random = np.random.default_rng(0)
    ends = [h + random.binomial(250, random.beta(h + 1, 251 - h, 200_000)) for h in (140, 122)]
    means = [(heads + 1) / 502 for heads in ends]
    scores = (means[0] - means[1]) / np.sqrt(sum(m * (1 - m) / 503 for m in means))
    found = forecast(FLAT | arms((140, 110), (122, 128)), total=500, above=0, level=0.97)
    assert found == pytest.approx((scores > stats.norm.ppf(0.97)).mean(), abs=0.005)


def test_an_ending_that_reaches_the_level_exactly_succeeds():
    # Two heads leave 7/8 above one half.
    assert forecast(FLAT | arms((1, 0)), total=2, above=0.5, level=0.875) == pytest.approx(2 / 3)
    assert forecast(FLAT | arms((1, 0)), total=2, above=0.5, level=0.87500000001) == 0
    level = stats.betabinom.pmf(np.arange(61), 60, 6, 6) ** 2
    found = forecast(FLAT | arms((5, 5), (5, 5)), total=70, above=0, level=0.5)
    assert found == pytest.approx(0.5 + level.sum() / 2)


@pytest.mark.parametrize("prior", [{"beta": [0.5, 0.5]}, {"formula": "1 + theta^2"}])
def test_every_level_pair_of_endings_counts_as_a_tie(prior):
    twins = FLAT | arms((1, 1), (1, 1)) | {"prior": prior}
    reached, missed = (forecast(twins, total=150, above=0, level=x) for x in (0.5, 0.50001))
    assert reached > 0.502 and reached + missed == pytest.approx(1)


def test_every_worked_line_can_be_redone():
    for setting, counts in product((FLAT, {"coins": [0.2, 0.5, 0.7]}), ([], [(2, 4)])):
        scenario = asking(setting | arms((4, 2), *counts), total=20, above=0.3, level=0.6)
        assert all(calculator.gives(*line) for line in worked_lines(scenario))


def test_named_groups_keep_their_own_priors():
    own = {"data": data(2, 3), "prior": {"beta": [4, 6]}}
    three = FLAT | {"groups": {"a": data(0, 9), "b": own, "c": data(4, 1)}}
    two = FLAT | {"groups": {"c": data(4, 1), "b": own}}
    goal = {"total": 12, "above": 0, "level": 0.9}
    assert forecast(three, of=["c", "b"], **goal) == forecast(two, **goal)
    assert forecast(two, **goal) != forecast(FLAT | arms((4, 1), (2, 3)), **goal)


def test_a_group_whose_value_is_known_moves_the_bounds():
    known = {"data": data(2, 3), "prior": {"at": 0.3}}
    two = FLAT | {"groups": {"a": data(4, 1), "b": known}}
    alone = forecast(FLAT | arms((4, 1)), total=20, above=0.5, level=0.9)
    assert forecast(two, total=20, above=0.2, level=0.9) == pytest.approx(alone)


@pytest.mark.parametrize(
    ("options", "value", "words"),
    [
        ({"total": 23, "above": 0.6, "level": 0.8}, 1, "has succeeded"),
        ({"total": 23, "above": 0.6, "level": 0.9}, 0, "has failed"),
        ({"total": 25, "above": 0.3}, 1, "every possible ending gives a probability of at least"),
        ({"total": 25, "above": 0.8}, 0, "no possible ending gives a probability of at least"),
    ],
)
def test_a_study_that_is_settled_says_so(options, value, words):
    assert forecast(INTERIM, **options) == value and words in prose(asking(INTERIM, **options))


@pytest.mark.parametrize(
    ("scenario", "options", "words"),
    [
        (INTERIM, {"total": 17, "above": 0.6}, "23 trials already"),
        (INTERIM, {"above": 0.6}, "size of the finished study"),
        (INTERIM, {"total": 40}, "give a bound"),
        (INTERIM, {"total": 40, "above": 60}, "Write 60% as 0.6"),
        (INTERIM, {"total": 40, "above": -0.1}, "only a difference"),
        (INTERIM, {"total": 40, "above": 0, "of": ["a", "b"]}, "only one set of data"),
        (INTERIM, {"total": 10**6, "above": 0.6}, "the limit is 10,000"),
        (FLAT | arms((1, 1), (1, 1)), {"total": 2003, "above": 0}, "the limit is 2,000"),
        ({"coins": {"points": 10001}, "data": "H"}, {"total": 5000, "above": 0}, "fewer points"),
        ({"model": "poisson", "values": [1, 2], "data": [1]}, {"total": 4}, "two outcomes"),
    ],
)
def test_what_cannot_be_forecast_is_refused(scenario, options, words):
    assert words in refusal(asking(scenario, **options))[0].message


@pytest.mark.parametrize(
    ("coins", "counts", "words"),
    [
        ("continuous", [(40, 10), (20, 30)], "Its 95% interval runs from 1.82 to"),
        ("continuous", [(20, 30), (40, 10)], "from one harmed in every 1.82 to one harmed"),
        ("continuous", [(6, 4), (5, 5)], "through infinity (no effect), to one harmed"),
        ("continuous", [(5, 5), (5, 5)], "may still differ: the 95% interval runs from one helped"),
        ([0.25, 0.75], [(9, 0), (5, 5)], "one helped in every 2 to infinity"),
        ([0.25, 0.75], [(5, 5), (9, 0)], "one harmed in every 2 to infinity"),
        ([0.25, 0.75], [(9, 0), (0, 9)], "Both ends of its 95% interval are 2"),
        ([0.25, 0.75], [(9, 0), (9, 0)], "the difference is exactly 0"),
    ],
)
def test_the_number_needed_to_treat_turns_over_the_ends_of_the_difference(coins, counts, words):
    questions = [{"needed_to_treat": "heads"}, {"difference": {"above": 0}}]
    scenario = {"coins": coins, **arms(*counts), "questions": questions}
    needed, difference = solved(scenario)["answers"]
    low, high = difference["interval_95"]
    assert needed["interval_95"] == pytest.approx([1 / end if end else None for end in (high, low)])
    assert needed["through_infinity"] == (low <= 0 <= high) and words in prose(scenario)

"""Problems are redone as a student would, with every step rounded to three digits."""

import math
import random
from fractions import Fraction

import pytest
from scipy import stats

from tests.marks import accepts, blanks_of

PROBLEMS = 60


def r(number):
    return float(f"{number:.3g}")


def by_table(likelihoods, priors):
    products = [r(fit * r(prior)) for fit, prior in zip(likelihoods, priors, strict=True)]
    total = r(sum(products))
    return [r(product / total) for product in products]


def summary(values, posterior):
    pairs = list(zip(map(r, values), posterior, strict=True))
    mean = r(sum(r(value * chance) for value, chance in pairs))
    return [mean, r(r(sum(r(r((value - mean) ** 2) * p) for value, p in pairs)) ** 0.5)]


def coins(draw):
    bottom = draw.choice([6, 7, 10, 12, 20])
    biases = [
        Fraction(k, bottom) for k in sorted(draw.sample(range(1, bottom), draw.randint(3, 5)))
    ]
    weights = [draw.randint(1, 9) for _ in biases]
    flips = draw.randint(3, 30)
    heads = sum(draw.random() < biases[1] for _ in range(flips))
    fits = [r(r(r(float(b)) ** heads) * r(r(float(1 - b)) ** (flips - heads))) for b in biases]
    fits = [r(math.comb(flips, heads) * fit) for fit in fits]
    after = by_table(fits, [w / sum(weights) for w in weights])
    source = {
        "coins": {f"c{at}": str(bias) for at, bias in enumerate(biases)},
        "prior": weights,
        "data": {"heads": heads, "flips": flips},
        "questions": [
            *({"probability": {"of": f"c{at}"}} for at in range(3)),
            {"probability": {"at_least": str(biases[1])}},
            *({"likelihood": str(biases[1])}, {"why": ["c0", "c1"]}, "predict"),
        ],
    }
    mean, ratio = summary(map(float, biases), after)[0], r(max(after[:2]) / min(after[:2]))
    return source, [*after[:3], r(sum(after[1:])), fits[1], ratio, mean]


def screening(draw):
    ill, caught, cleared = draw.randint(1, 400) / 1000, *(draw.randint(70, 99) / 100 for _ in "ab")
    runs = draw.randint(1, 4)
    source = {
        "hypotheses": ["ill", "well"],
        "prior": [ill, r(1 - ill)],
        "tests": {"t": {"sensitivity": caught, "specificity": cleared}},
        "data": {"t": ["positive"] * runs},
        "questions": [{"probability": {"of": "ill"}}],
    }
    return source, by_table([r(caught**runs), r((1 - cleared) ** runs)], [ill, 1 - ill])[:1]


def rates(draw):
    values = sorted(draw.sample([0.5, 1, 1.5, 2, 2.5, 3], 3))
    exposure = draw.randint(11, 49) / 10
    events = round(values[1] * exposure)
    fits = [r(r(v**events) * r(math.exp(-r(v * exposure)))) for v in values]
    after = by_table(fits, [1 / 3] * 3)
    source = {
        "model": "poisson",
        "values": values,
        "data": {"events": events, "exposure": exposure},
    }
    questions = [{"probability": {"exactly": values[2]}}, "estimate"]
    return source | {"questions": questions}, [after[2], *summary(values, after)]


def measurements(draw):
    centre, doubt, sd, n = draw.randint(0, 60), *(draw.randint(3, 15) for _ in "abc")
    seen = centre + draw.randint(-90, 90) / 10
    before, data = r(1 / doubt**2), r(n / sd**2)
    mean = r(r(r(before * centre) + r(data * seen)) / r(before + data))
    width, bound = r(1 / r(r(before + data) ** 0.5)), round(seen)
    source = {
        "model": {"normal": {"sd": sd}},
        "prior": {"normal": {"mean": centre, "sd": doubt}},
        "data": {"n": n, "mean": round(seen, 1)},
        "questions": ["estimate", "interval", {"probability": {"below": bound}}],
    }
    ends = [r(mean + side * r(1.96 * width)) for side in (-1, 1)]
    return source, [mean, width, *ends, r(stats.norm.cdf(r((bound - mean) / width)))]


def arms(draw):
    size = draw.randint(20, 80)
    cured = draw.randint(size // 2 + 1, size), draw.randint(size // 3, size // 2)
    groups = {name: {"heads": k, "flips": size} for name, k in zip("ab", cured, strict=True)}
    source = {"coins": "continuous", "groups": groups, "questions": [{"needed_to_treat": "heads"}]}
    first, second = (r((k + 1) / (size + 2)) for k in cured)
    return source, [r(1 / r(first - second))]


@pytest.mark.parametrize("problem", [coins, screening, rates, measurements, arms])
def test_honest_work_from_rounded_steps_is_accepted(problem):
    draw = random.Random(1)
    for _ in range(PROBLEMS):
        source, typed = problem(draw)
        numbers = [b for each in blanks_of(source) for b in each if hasattr(b, "value")]
        for blank, number in zip(numbers, typed, strict=True):
            assert accepts(blank, number), (source, blank.value, blank.tolerance, number)


def chance_of(value):
    data = {"likelihood": {"a": 1, "b": 1}}
    prior = [str(Fraction(value)), str(1 - Fraction(value))]
    question = {"probability": {"of": "a"}}
    source = {"hypotheses": ["a", "b"], "prior": prior, "data": data, "questions": [question]}
    return blanks_of(source)[0][0]


def test_near_certainty_it_is_the_rest_that_counts():
    blank = chance_of("0.999")
    assert [accepts(blank, x) for x in (0.99, 0.995, 0.999, 1, 1.009)] == [0, 0, 1, 1, 0]


def test_three_decimals_do_while_they_hold_two_digits():
    assert accepts(chance_of("0.01249"), 0.012)
    assert not accepts(chance_of("0.00249"), 0.002)
    assert not accepts(chance_of("0.00001"), 0)


@pytest.mark.parametrize(
    ("source", "step"),
    [
        ({"coins": {"points": 1001}, "data": "HHT"}, 0.001),
        ({"model": "serial", "values": {"to": 1000}, "data": [600]}, 1),
        ({"model": "poisson", "data": [900], "about": "next"}, 1),
    ],
)
def test_the_next_value_on_a_grid_is_wrong(source, step):
    about = {"about": source["about"]} if "about" in source else {}
    model = {key: value for key, value in source.items() if key != "about"}
    found = blanks_of(model | {"questions": [{"quantile": 0.6} | about, {"interval": 0.9} | about]})
    assert [0 < blank.tolerance < step / 2 for each in found for blank in each] == [True] * 3


def test_a_mean_is_judged_by_the_spread_however_far_it_is_from_zero():
    source = {"model": {"normal": {"sd": 2}}, "data": [10**6], "questions": ["estimate"]}
    assert 0.1 < blanks_of(source)[0][0].tolerance < 0.6

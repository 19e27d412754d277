"""The tails of the data among repeats of the study."""

import numpy as np
import pytest
from scipy import stats

from tests.helpers import prose, refusal, solved
from tests.test_predictive import CUT, KNOWN, MEANS, WAITS, case_for, drawn, numbers

BOWLS = {"a": {"red": 3, "blue": 2}, "b": {"red": 2, "blue": 6}}
GAMMA = {"gamma": {"shape": 3, "rate": 2}}
BETA = {"coins": "continuous", "prior": {"beta": [2, 3]}}


def hidden(random, bias):
    return sum(random.binomial(n, random.beta(5 * bias, 5 * (1 - bias))) for n in (4, 3))


def unlike(random, sizes):
    return np.array([random.choice(int(n), 2, replace=False).max() + 1 for n in sizes[::2]])


STUDIES = [
    ({"coins": {"points": 11}, "data": "HHTH"}, 3, lambda r, x: r.binomial(4, x)),
    (
        BETA | {"data": {"heads": 700_000, "tails": 300_000}},
        700_000,
        lambda r, x: r.binomial(10**6, x),
    ),
    (
        BETA | {"data": "HHTH", "misread": {"heads": 0.2}},
        3,
        lambda r, x: r.binomial(4, 0.8 * x),
    ),
    (
        BETA | {"data": {"heads": 3, "tails": 9, "until": "heads"}},
        9,
        lambda r, x: r.negative_binomial(3, x),
    ),
    (
        {"coins": [0.3, 0.6], "hidden_layer": {"weight": 5}, "batches": ["HHTH", "THH"]},
        5,
        hidden,
    ),
    (numbers("poisson", "continuous", [4, 2], prior=GAMMA), 6, lambda r, x: r.poisson(2 * x)),
    (numbers("poisson", CUT, {"events": 9, "exposure": 2.5}), 9, lambda r, x: r.poisson(2.5 * x)),
    (numbers("exponential", "continuous", WAITS, prior=GAMMA), 5, lambda r, x: r.gamma(4, 1 / x)),
    (numbers("exponential", [0.5, 2], WAITS), 5, lambda r, x: r.gamma(4, 1 / x)),
    (numbers(KNOWN, CUT, MEANS), 5.2, lambda r, x: r.normal(x, 2 / 5**0.5)),
    (numbers("uniform", CUT, WAITS), 2.5, lambda r, x: x * r.power(4, len(x))),
    (
        numbers("serial", [40, 90], [9, 30]),
        30,
        lambda r, x: np.ceil(x * r.power(2, len(x))),
    ),
    (numbers("serial", [4, 9], [1, 3], replace=False), 3, unlike),
]


def asked(source, stage):
    return source | {"questions": [{"surprise": stage}]}


@pytest.mark.parametrize("stage", ["prior", "posterior"])
@pytest.mark.parametrize(("source", "seen", "forward"), STUDIES)
def test_the_tails_agree_with_simulated_repeats(source, seen, forward, stage):
    belief, random = case_for(source).belief, np.random.default_rng(2)
    repeats = forward(random, drawn(belief.before if stage == "prior" else belief.after, random))
    (answer,) = solved(asked(source, stage))["answers"]
    tails = float(answer["p_at_most"]), float(answer["p_at_least"])
    assert tails == pytest.approx([(repeats <= seen).mean(), (repeats >= seen).mean()], abs=0.012)
    assert float(answer["value"]) == pytest.approx(min(tails))


@pytest.mark.parametrize("source", [study[0] for study in STUDIES])
def test_each_study_is_put_into_words(source):
    assert "To the prior, our result is" in prose(asked(source, "prior") | {"show": []})


@pytest.mark.parametrize("put_back", [True, False])
def test_named_hypotheses_count_the_first_of_two_outcomes(put_back):
    source = {"hypotheses": BOWLS, "replace": put_back, "data": ["red", "blue", "red"]}
    (answer,) = solved(asked(source, "prior"))["answers"]
    each = [
        stats.binom.sf(1, 3, red / size) if put_back else stats.hypergeom.sf(1, size, red, 3)
        for red, size in ((3, 5), (2, 8))
    ]
    assert float(answer["p_at_least"]) == pytest.approx(np.mean(each))


@pytest.mark.parametrize(
    ("source", "stage", "reason"),
    [
        (numbers("poisson", "continuous", [4]), "prior", "infinite area"),
        (numbers("normal", CUT, MEANS), "prior", "unknown spread"),
        (BETA | {"data": "HT"}, "both", "surprise: prior, or"),
    ],
)
def test_what_has_no_answer_is_refused(source, stage, reason):
    assert reason in refusal(asked(source, stage))[0].message

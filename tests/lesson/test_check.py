"""The folded Python gives the lesson's own posterior."""

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from bentcoin.lesson.results import solve
from bentcoin.lesson.sheet import problems_of
from bentcoin.lesson.work import read_work
from bentcoin.reading.problems import InputError
from bentcoin.render.blocks import Box
from bentcoin.render.inlines import plain_text
from tests import strategies
from tests.helpers import BENT, EXAMPLES, ROOT, document, read, runs_of_text
from tests.scripts import assert_matches, fold_of, run_python, scripts

CASES = [
    path
    for path in sorted((ROOT / "tests/cases").rglob("*.yaml"))
    if b'"refused"' not in path.with_suffix(".json").read_bytes()
]
UNEVEN = [k**2 / 10**5 for k in range(300)]
MANY = {f"h{k}": {"a": k + 1, "b": 7, "c": k % 5} for k in range(120)}
HOSTILE = ['a"); print("x', "b\\", "</code> `$x$` {0}  *é*", "\u202eright", "import os #"]
AWKWARD = {
    "huge counts": "coins: {points: 1001}\ndata: {heads: 400000000, tails: 600000000}",
    "no flips": "coins: {points: 5}\ndata: {heads: 0, tails: 0}",
    "nothing seen": "hypotheses: {A: {r: 1, g: 1}, B: {r: 5, g: 2}}\ndata: {r: 0, g: 0}",
    "outlier": "model: {formula: exp(-(y - theta)^2) + exp(-(y - theta)^2 / 9)}\n"
    "values: {from: -200, to: 200}\ndata: [1, 2, 30]",
    "long prior": {
        "coins": {"points": 300},
        "prior": [k % 7 for k in range(300)],
        "data": {"heads": 9000, "tails": 7000},
    },
    "until": "coins: {points: 5}\ndata: {heads: 5, tails: 1, until: tails}",
    "boundary": "coins: {points: 11}\nprior: {between: [0.3, 0.7]}\ndata: HT",
    "point": "coins: continuous\nprior: {at: 0.5}\ndata: HT",
    "point of a set": "coins: {points: 11}\nprior: {at: 0.3}\ndata: HT",
    "far prior": "coins: [0.1, 0.2]\nprior: {beta: [9000, 2]}\ndata: HT",
    "two poles": "coins: continuous\nprior: {beta: [0.5, 0.5]}\nmisread: {heads: 0.1, tails: 0.2}\n"
    "data: HT",
    "narrow": "coins: continuous\nprior: triangular\ndata: {heads: 4000000, tails: 9000000}",
    "layer": "coins: {points: 11}\nhidden_layer: {weight: 4}\nbatches: [HHH, TT, {heads: 900, tails: 5}]",
    "doubt in a layer": "coins: {points: 11}\nhidden_layer: {weight: 4}\n"
    "data: {heads: {0: 1, 3: 2}, flips: 3}",
    "doubt at large": "coins: {points: 101}\nmisread: {heads: 0.1}\n"
    "data: {heads: {0: 1, 5000: 2}, flips: 90000}",
    "small urn": "hypotheses: {A: {r: 1, g: 1}, B: {r: 5, g: 2}, C: {r: 2, g: 9}}\nreplace: false\n"
    "data: [r, r, g]",
    "large urn": "hypotheses: {A: {r: 1, g: 1}, B: {r: 5000, g: 2000}, C: {r: 4900, g: 2100}}\n"
    "replace: false\ndata: {r: 2000, g: 830}",
    "own priors": "coins: continuous\ngroups: {a: {data: HHT, prior: triangular}, b: HTT, c: H}",
    "ceiling": "model: uniform\nvalues: {from: 0, to: 1, step: 0.1}\ndata: [0.3, 0.1]",
    "ceiling at 0": "model: uniform\nvalues: [0, 1, 2]\ndata: [0]",
    "long tail": "model: uniform\nvalues: {from: 0, to: 1000000}\ndata: [0.3, 0.1]",
    "tanks": "model: serial\nvalues: {from: 1, to: 5000}\nreplace: false\n"
    "data: {n: 400, largest: 900}",
    "few tanks": "model: serial\nvalues: {from: 1, to: 9}\nreplace: false\ndata: [1, 4, 2]",
    "no mean": "model: normal\ndata: [1, 2]",
    "no sd": "model: normal\ndata: [1, 2, 4]",
    "no mean, cut": "model: normal\nvalues: {from: 0}\ndata: [1, 2]",
    "no mean, cut above": "model: normal\nvalues: {to: 0}\ndata: [-1, -2]",
    "no sd, cut": "model: normal\nvalues: {from: 0}\ndata: [1, 2, 4]",
    "at war": "model: normal\nprior: {normal: {mean: -50, sd: 1}}\ndata: {n: 900, mean: 9, sd: 2}",
    "waits": "model: exponential\nvalues: [0, 900, 1000]\ndata: {events: 5000, exposure: 5.2}",
    "no event": "model: exponential\nvalues: [0, 1, 2]\ndata: {events: 0, exposure: 900}",
    "overflow": "model: {formula: theta^y * exp(-theta) / y!}\nvalues: [0, 480, 500]\ndata: [490, 0]",
    "choose": "model: {formula: 'choose(theta, y) * 0.5^theta'}\nvalues: [1, 4, 9]\ndata: [2, 3]",
    "large choose": "model: {formula: 'choose(theta, y) * 0.5^theta'}\nvalues: [1, 4000, 4100]\n"
    "data: [2000]",
    "signs": "model: {formula: '1/(pi*(1 + (y - theta)^2)) * 2^-y^2 * max(0, 1, -theta)'}\n"
    "values: {from: -9, to: 9}\nprior: {formula: e^(-abs(theta)/(1/3))}\ndata: [-4, 4]",
    "repeats": f"model: {{formula: theta^y * (1 - theta)^(1 - y)}}\nvalues: {{from: 0, to: 1}}\n"
    f"data: {[0, 1, 1] * 900}",
    "long list": {
        "coins": UNEVEN,
        "prior": [k % 7 for k in range(300)],
        "groups": {"é": "HT", "b": "H"},
    },
    "many hypotheses": {"hypotheses": MANY, "data": {"a": 3, "b": 2, "c": 1}},
    "names": {"coins": dict.fromkeys(HOSTILE, 0.5), "groups": dict.fromkeys(HOSTILE, "HT")},
}


def results_of(source):
    return solve(read(source if isinstance(source, dict) else f"title: T\n{source}\n"))


def check(results):
    assert_matches(results, run_python(results, scripts(results)["Python"]))


@pytest.mark.parametrize("path", EXAMPLES + CASES, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_examples_and_cases(path):
    for scenario in problems_of(read_work(path)):
        check(solve(scenario))


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_scenarios(name):
    check(results_of(AWKWARD[name]))


@st.composite
def about_numbers(draw):
    normal, decay = {"normal": {"sd": 3}}, {"formula": "theta * exp(-theta * y)"}
    models = ["poisson", "exponential", normal, "normal", "uniform", "serial", decay]
    values = [
        [1, 2.0, 7, 30],
        {"from": 1, "to": 40},
        {"from": 1, "to": 61, "step": 2},
        "continuous",
    ]
    priors = ["uniform", "triangular", {"between": [2, 33]}, {"formula": "1/theta"}, {"at": 7}]
    priors += [{"gamma": {"shape": 0.7, "rate": 0.2}}, {"normal": {"mean": 5, "variance": 2}}]
    lot = st.builds(
        list.__mul__,
        st.lists(st.integers(1, 25), min_size=1, max_size=5),
        st.sampled_from([1, 1, 90]),
    )
    data = st.one_of(
        st.fixed_dictionaries({"data": lot}),
        st.fixed_dictionaries({"batches": st.lists(lot, min_size=2, max_size=3)}),
        st.fixed_dictionaries({"groups": st.fixed_dictionaries({"a": lot, "b": lot})}),
    )
    chosen = {"model": models, "values": values, "prior": priors}
    return {key: draw(st.sampled_from(each)) for key, each in chosen.items()} | draw(data)


RANDOM = st.one_of(strategies.settings_alone(), about_numbers())


@settings(max_examples=120)
@given(RANDOM)
def test_random_scenarios(source):
    try:
        results = results_of(source)
    except InputError:
        reject()
    check(results)


def test_logarithms_are_used_only_where_they_are_needed():
    assert "log" not in scripts(solve(read(BENT)))["Python"]
    assert "log = TRUE" in scripts(results_of(AWKWARD["far prior"]))["R"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (AWKWARD["own priors"], "The code is for the first two groups."),
        (
            AWKWARD["long list"],
            "Download this page’s table.csv, and run the code in the same folder.",
        ),
        ("coins: [0.2, 0.5]\npriors: {'*a*': [1, 2], b: uniform}\ndata: H", "The prior is “*a*”."),
        (AWKWARD["until"], ""),
    ],
)
def test_what_is_said_above_the_code(source, words):
    assert " ".join(map(plain_text, runs_of_text(fold_of(results_of(source))))).strip() == words


@pytest.mark.parametrize(
    ("formula", "data"),
    [
        ("theta * exp(-theta * y)", list(range(1, 300))),
        ("exp(-(y - theta)^2) + exp(-2 * (y - theta)^2)", [1, 2, 90]),  # underflows at the peak
    ],
)
def test_there_is_no_fold_where_no_short_code_is_right(formula, data):
    source = {"model": {"formula": formula}, "values": {"from": 0, "to": 99}, "data": data}
    assert not fold_of(results_of(source))


@pytest.mark.parametrize(("name", "shown"), [("lesson", True), ("key", False), ("exercise", False)])
def test_only_a_lesson_has_it(name, shown):
    labels = [block.label for block in document(BENT, name) if isinstance(block, Box)]
    assert ("Check it in Python or R" in labels) == shown

"""Inputs within each limit whose sizes multiply: they are made to fit, or refused at once."""

import json

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import special, stats

from bentcoin.cli import commands
from bentcoin.lesson.asking import question_names
from bentcoin.lesson.work import read_work
from bentcoin.publish.build import build
from bentcoin.publish.handouts import write_handouts
from bentcoin.reading import limits
from bentcoin.reading.problems import InputError
from tests.benchmark import inputs, kinds
from tests.helpers import read, solved, write

FINEST = {"coins": {"points": 100_001}, "data": {"heads": 3, "tails": 9}}
FINE = FINEST | {"coins": {"points": 10_001}}
SMALL = FINEST | {"coins": {"points": 11}}
LAYERED = {
    "hidden_layer": {"weight": 10},
    "batches": [{"heads": 18, "flips": 20}, {"heads": 15, "flips": 21}, {"heads": 3, "flips": 22}],
}
ARMS = {"coins": "continuous", "groups": {"a": "HHT", "b": "HTT"}}
WORDS = "Some words. " * 50_000


def priors(count):
    return {"priors": {f"p{n}": {"beta": [n + 1.5, 2]} for n in range(count)}}


def asked(count):
    return {"questions": ["estimate"] * count}


TOO_MUCH = {
    "this formula is past": SMALL | {"intro": "$x$ " * 10_001},
    "units of work × priors come to 8.1": FINE
    | priors(50)
    | {"data": {"heads": dict.fromkeys(range(810), 1), "flips": 900}},
    "candidates × priors come to 10,000,100": FINEST | priors(100),
    "candidates × priors × rounds come to": FINE
    | priors(7)
    | {"publish": "practice", "practice": 50},
    "candidates × priors × values of after": FINE
    | priors(100)
    | {"data": "HTHT", "questions": [{"estimate": None, "after": n} for n in range(3)]},
    "questions come to 501": SMALL | asked(501),
    "questions × groups come to 502": ARMS | asked(251),
    "questions × priors come to 5,100": SMALL | priors(100) | asked(51),
    "candidates × questions × priors come to": FINE | priors(100) | asked(30),
    "the sheet's questions come to 600": {"problems": [SMALL | asked(300)] * 3},
    "the texts here come to 1,199,998": SMALL | {"intro": WORDS, "outro": WORDS},
    "characters of text × rounds": SMALL
    | {"intro": WORDS[:30_000], "publish": "practice", "practice": 50},
    "units of work × priors come to 10.0": FINE
    | priors(100)
    | {"questions": [{"predict": 10_000}]},
    "units of work × priors × groups": ARMS
    | priors(20)
    | {"questions": [{"forecast": {"total": 2000, "above": 0}}]},
    "units of work × priors come to 8.0": {
        "model": {"formula": "1 / (1 + (y - theta)^2)"},
        "values": {"from": 0, "to": 1},
        "data": list(range(1000)),
    }
    | priors(40),
    "units of work × priors come to 7.": {
        "coins": FINE["coins"],
        "hidden_layer": {"weight": 10},
        "batches": [{"heads": n, "tails": 2 * n} for n in range(1, 301)],
        "questions": [],
    }
    | priors(20),
}


@pytest.mark.parametrize("message", TOO_MUCH)
def test_a_product_past_its_limit_is_refused_before_anything_is_solved(message, tmp_path):
    with pytest.raises(InputError) as caught:
        read_work(write(tmp_path, {"a.yaml": TOO_MUCH[message]}) / "a.yaml")
    (problem,) = caught.value.problems
    assert message in problem.message
    assert "past the limit" in problem.message


def test_a_sheet_is_refused_at_the_problem_that_passes_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CANDIDATES", 25)
    text = "title: T\nproblems:\n" + "  - {coins: {points: 11}, data: HT}\n" * 5
    with pytest.raises(InputError) as caught:
        read_work(write(tmp_path, {"a.yaml": text}) / "a.yaml")
    assert [problem.place.line for problem in caught.value.problems] == [5]


def test_too_many_variants_of_a_heavy_problem_are_refused(tmp_path):
    source = write(tmp_path, {"a.yaml": FINE | priors(7)}) / "a.yaml"
    with pytest.raises(InputError, match="candidates × priors × variants come to 70,007,000"):
        write_handouts(source, tmp_path / "out", 1000, 0)


@pytest.mark.parametrize(
    "source",
    [
        FINEST | priors(12),
        {"coins": FINEST["coins"], **LAYERED, "questions": [{"predict": 10_000}]},
        SMALL | priors(100),
    ],
)
def test_what_can_be_made_to_fit_is_accepted(source):
    assert read(source).questions


def test_the_site_leaves_the_later_tables_to_solve(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PUBLISHED_ROWS", 30)
    build(write(tmp_path, {"scenarios/a.yaml": SMALL | priors(3)}), tmp_path / "site", pdf=False)
    printed = CliRunner().invoke(commands, ["solve", "--json", str(tmp_path / "scenarios/a.yaml")])
    whole = json.loads(printed.stdout)
    assert printed.stdout == json.dumps(whole) + "\n"
    assert [len(each["hypotheses"]) for each in whole["priors"].values()] == [11] * 3
    for name in ("p1", "p2"):
        whole["priors"][name]["hypotheses"] = None
    assert json.loads((tmp_path / "site/a/results.json").read_text()) == whole


@pytest.mark.parametrize("weight", [0.001, 10, 10**5])
@pytest.mark.parametrize("heads", [0, 3, 4000])
def test_a_hidden_layer_predicts_on_a_fine_grid_what_the_plain_sum_gives(weight, heads):
    source = {"coins": {"points": 3001}, "hidden_layer": {"weight": weight}}
    found = solved(source | {"data": {"heads": heads, "tails": 0}, "questions": [{"predict": 300}]})
    bias, mass = np.array([(row["bias"], row["posterior"]) for row in found["hypotheses"]]).T
    inner = bias[1:-1]
    each = stats.betabinom.logpmf(
        np.arange(301)[:, None], 300, weight * inner, weight * (1 - inner)
    )
    expected = np.exp(special.logsumexp(each, b=mass[1:-1], axis=1))
    expected[[0, -1]] += mass[[0, -1]]
    assert found["answers"][0]["value"] == pytest.approx(expected, rel=1e-7, abs=1e-200)


def test_the_benchmark_has_every_question_and_its_scenarios_can_be_read(tmp_path):
    questions = kinds.by_question(kinds.SMALL)
    assert set(questions) == set(question_names())
    inputs.written(tmp_path, [*questions.values(), *kinds.by_model(kinds.SMALL).values()])
    assert all(read_work(path).questions for path in tmp_path.glob("scenarios/*.yaml"))

"""What lessons, variants and downloads say where the data are numbers."""

import re

import pytest
from hypothesis import given, settings

from bentcoin.lesson.variants import variants
from bentcoin.publish.build import build
from bentcoin.reading.problems import InputError
from bentcoin.render.inlines import plain_text
from tests import calculator
from tests.helpers import document, prose, read, runs_of_text, solved, write
from tests.lesson.test_combinations import NUMBER_MODELS
from tests.number_strategies import number_scenarios

SLIPS = r"\b(nan|inf|NaN|None(?!:))\b|\de[-+]\d|[$\\]|\*\*| [,;]|(?i:\b(coins?|flips|(?<!would )flip|heads|bias|biases)\b)"


@settings(max_examples=settings().max_examples * 2 // 3)
@given(number_scenarios())
def test_every_line_can_be_redone_and_no_slip_or_coin_shows(scenario):
    for run in runs_of_text(document(scenario)):
        assert not re.search(SLIPS, plain_text(run))
        for formula in (token.content for token in run if token.type.startswith("math")):
            for working, result in calculator.equations(formula):
                assert calculator.evaluate(working) is None or calculator.gives(working, result)


@pytest.mark.parametrize(
    ("source", "sentences"),
    [
        (
            "model: poisson\nwords: {unit: goals per match}\nprior: {gamma: {shape: 2, rate: 1}}\n"
            "data: [4, 2]\nquestions: [estimate, {test: 1}]",
            [
                "the number of goals in each of 2 matches: 4 and 2",
                "worth as much as seeing 2 goals in 1 match",
                "2.67 goals per match",
                "exactly 1 goal per match",
            ],
        ),
        ("model: poisson\nwords: {unit: years}\ndata: [3]", ["4 events per year"]),
        (
            "model: poisson\nwords: {unit: miles}\ndata: {events: 3, exposure: 9}",
            ["3 events in 9 miles"],
        ),
        ("model: poisson\nwords: {unit: calls/hour}\ndata: [3]", ["4 calls per hour"]),
        (
            "model: poisson\nwords: {unit: typos per 100 pages}\ndata: {events: 3, exposure: 2}",
            ["3 typos in 2 lots of 100 pages", "2 typos per 100 pages"],
        ),
        ("model: exponential\nwords: {unit: feet}\ndata: [3, 4]", ["3 and 4 feet", "per foot"]),
        ("model: poisson\ndata: [0, 0, 30, 0, 1]", ["vary more than one rate allows"]),
        (
            "model: exponential\nwords: {unit: minute}\ndata: [2, 3]",
            ["2 waits: 2 and 3 minutes", "0.6 per minute", "the next wait to be 2.5 minutes"],
        ),
        (
            "model: exponential\ndata: {events: 0, exposure: 3}",
            ["the mean does not exist"],
        ),
        ("model: normal\ndata: [1, 2]", ["the mean and standard deviation do not exist"]),
        (
            "model: normal\nwords: {unit: hours}\ndata: [1, 2]\nquestions: [{test: 1}, {test: 2}]",
            ["exactly 1 hour?", "exactly 2 hours?"],
        ),
        ("model: normal\ndata: [1, 2, 4]", ["the standard deviation does not exist"]),
        (
            "model: normal\ndata: [1, 2]\nquestions: [{test: 0}]",
            ["There is no Bayes factor, because the prior has an infinite area"],
        ),
        (
            "model: serial\nvalues: [5, 10, 20]\ndata: [7]\nquestions: [{why: [5, 10]}, why]",
            ["The size 5 allows nothing above 5, yet the data hold 7", "The smaller fits better"],
        ),
        (
            "model: uniform\nvalues: {from: 0, to: 20}\ndata: [2.5, 6, 4.2]",
            ["Had the prior stopped at 13, the same data would give 8.21"],
        ),
        (
            "model: poisson\nvalues: [1, 2]\ndata: [1, 2]\nquestions: [why]",
            [
                "The 3 events favour the rate of 2 events",
                "rate of 1 event per period by",
                "k/t is 1.5",
            ],
        ),
    ],
)
def test_stories(source, sentences):
    text = prose(f"title: T\n{source}")
    assert [sentence for sentence in sentences if sentence not in text] == []


def test_counts_that_vary_as_they_should_earn_no_warning():
    assert "vary more" not in prose({"model": "poisson", "data": [3, 5, 2, 4, 6, 3]})


@pytest.mark.parametrize("model", NUMBER_MODELS.values(), ids=NUMBER_MODELS)
def test_variants_keep_the_plan_and_follow_their_seed(model):
    scenario = read(model)
    drawn = variants(scenario, 3, 5)
    assert [v.groups for v in drawn] == [v.groups for v in variants(scenario, 3, 5)]
    assert len({tuple(g.batches for g in v.groups) for v in drawn}) == 3
    for variant in drawn:
        assert [g.size for g in variant.groups] == [g.size for g in scenario.groups]


def test_variants_come_from_the_model():
    means = {"model": {"normal": {"sd": 2}}, "values": [-50], "data": [0] * 400}
    waits = {"model": "exponential", "values": [0.25], "data": [1] * 400}
    for model, expected, reach in (means, -50, 0.5), (waits, 4, 1):
        for variant in variants(read(model), 4, 0):
            assert abs(variant.groups[0].batches[0].total / 400 - expected) < reach


def test_an_authors_text_follows_the_data():
    model = {"model": "normal", "data": [5.1, 4.9, 4.7]}
    assert "Of 3, 5.1, 4.9, 4.7: 4.9." in prose(model | {"intro": "Of {{n}}, {{data}}: {{mean}}."})
    for intro in "We read 5.1, 4.9 and 4.7.", "Their mean was 4.9.":
        with pytest.raises(InputError, match="gives the real data"):
            variants(read(model | {"intro": intro}), 2, 0)


def test_a_download_holds_the_numbers_of_its_file(tmp_path):
    source = "title: T\nmodel: normal\ndata: {file: d.csv, column: y}\n"
    write(tmp_path, {"scenarios/a.yaml": source, "scenarios/d.csv": "id;y\na;5,1\nb;-4,25\nc;3"})
    build(tmp_path, tmp_path / "site", pdf=False)
    download = (tmp_path / "site/a/scenario.yaml").read_text(encoding="utf-8")
    assert solved(download) == solved({"model": "normal", "data": [5.1, -4.25, 3]})


def test_variants_differ_in_what_the_answers_depend_on():
    drawn = variants(read({"model": "poisson", "data": [3, 4, 2]}), 8, 1)
    assert len({variant.groups[0].batches[0].total for variant in drawn}) == 8


def test_variants_under_a_flat_prior_stay_near_the_real_data():
    drawn = variants(read({"model": "normal", "data": [3.2, 2.9]}), 50, 0)
    assert all(2 < variant.groups[0].batches[0].total / 2 < 4 for variant in drawn)


def test_a_worksheet_gives_what_its_likelihoods_need():
    counts = {"model": "poisson", "values": [1, 2], "data": [3, 2]}
    assert "C = 0.0833" in prose(counts, "worksheet")

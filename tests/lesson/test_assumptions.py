"""What a lesson says it assumes, and the warnings that only some numbers earn."""

import pytest

from tests.helpers import prose

COARSE, CONFLICT = "The grid is too coarse", "and the data conflict"
PILED, SCATTER = "is piled against an end", "The counts vary more"
WARNINGS = COARSE, CONFLICT, PILED, SCATTER
CURVE = "coins: continuous\n"
KNOWN = "model: {normal: {sd: 1}}\nprior: {normal: {mean: 0, sd: 1}}\n"
UNKNOWN = "model: normal\nprior: {normal: {mean: 0, sd: 1}}\n"


def text(source, name="lesson"):
    return prose(f"title: T\nshow: []\nquestions: [estimate]\n{source}\n", name)


@pytest.mark.parametrize(
    ("source", "earned"),
    [
        ("coins: {points: 11}\ndata: {heads: 5130, total: 10000}", [COARSE]),
        ("coins: {points: 11}\ndata: {heads: 26, total: 50}", []),
        (CURVE + "prior: {beta: [50, 50]}\ndata: {heads: 19, total: 20}", [CONFLICT]),
        (CURVE + "prior: {beta: [50, 50]}\ndata: {heads: 15, total: 20}", []),
        (CURVE + "prior: {beta: [50, 50]}\ndata: HHH", []),
        (CURVE + "prior: {at: 0.5}\ndata: {heads: 90, total: 100}", [CONFLICT]),
        (CURVE + "prior: {at: 0.5}\ndata: {heads: 60, total: 100}", []),
        (CURVE + "data: {heads: 0, total: 900}", []),
        (CURVE + "prior: {beta: [1, 1]}\ndata: {heads: 0, total: 900}", []),
        (CURVE + "prior: {beta: [0.5, 0.5]}\ndata: {heads: 0, total: 90000}", []),
        ("coins: {points: 21}\nprior: {beta: [50, 50]}\ndata: {heads: 19, total: 20}", [CONFLICT]),
        ("model: poisson\nprior: {gamma: {shape: 0.001, rate: 0.001}}\ndata: [4, 5, 6]", []),
        (KNOWN + "data: [3.8]", [CONFLICT]),
        (KNOWN + "data: [3.5]", []),
        (UNKNOWN + "data: {n: 20, mean: -9, sd: 1}", [CONFLICT]),
        (UNKNOWN + "data: {n: 3, mean: -9, sd: 10}", []),
        ("coins: {from: 0, to: 0.3}\ndata: {heads: 15, total: 20}", [PILED]),
        ("coins: {from: 0, to: 0.3}\ndata: {heads: 0, total: 20}", []),
        ("coins: [0.1, 0.2, 0.3]\ndata: {heads: 15, total: 20}", [PILED]),
        ("coins: [0.1, 0.2, 0.3]\ndata: {heads: 7, total: 20}", []),
        ("model: uniform\nvalues: {from: 0, to: 30}\ndata: [2, 9, 8]", []),
        ("model: poisson\ndata: [0, 0, 14, 1, 22, 0, 9]", [SCATTER]),
        ("model: poisson\ndata: [4, 6, 9, 3, 7, 5, 10]", []),
    ],
)
def test_only_the_warnings_that_are_earned(source, earned):
    said = text(source)
    assert [said.count(each) for each in WARNINGS] == [each in earned for each in WARNINGS]


def test_a_conflict_gives_the_tail_of_the_prior_predictive():
    # 3.8 is 2.687 standard deviations out, for a variance of 1 + 1.
    assert "a probability of only 0.00360" in text(KNOWN + "data: [3.8]")


@pytest.mark.parametrize("name", ["lesson", "key", "summary"])
def test_a_warning_is_given_once_and_names_each_group_that_earns_it(name):
    groups = "groups: {a: {heads: 19, total: 20}, b: HT, c: {heads: 1, total: 20}}"
    said = text(CURVE + "detail: brief\nprior: {beta: [50, 50]}\n" + groups, name)
    assert said.count(CONFLICT) == 1 and "conflict for “a” and “c”." in said


@pytest.mark.parametrize(
    ("source", "assumed"),
    [
        ("coins: [0.2, 0.5]\ndata: HT", "one of the 2 coins"),
        (CURVE + "groups: {a: HT, b: HH}", "random assignment"),
        (CURVE + "data: {heads: 1, tails: 3, until: heads}", "Only the stated rule"),
        (CURVE + "misread: {heads: 0.1, tails: 0.1}\ndata: HT", "their rates to be known"),
        ("coins: {from: 0.2, to: 0.8}\ndata: HT", "lie in the stated range"),
        ("model: poisson\ndata: [1]", "the rate is constant"),
        ("model: exponential\ndata: [1]", "how long we have waited"),
        ("model: normal\ndata: [1, 2]", "no wild values"),
        ("model: serial\nvalues: {from: 1, to: 9}\ndata: [3]", "numbering has no gaps"),
    ],
)
def test_each_assumption_is_stated_once(source, assumed):
    assert text(source).count(assumed) == 1


def test_a_worksheet_keeps_what_it_needs_and_explains_nothing():
    source = "model: poisson\ndata: [1]"
    sheet, meaning = text(source, "worksheet"), "A prior is what we believe"
    assert "Assume that events come independently" in sheet and meaning not in sheet
    assert meaning in text(source) and meaning not in text(source + "\ndetail: brief")

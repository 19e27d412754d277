"""An answer says what would make its number mislead."""

from fractions import Fraction

import pytest

from bentcoin.distributions.base import update_window, window
from bentcoin.distributions.beta import Beta
from tests.helpers import prose

CURVE = "coins: continuous\n"
PEAKS = (
    "model: {formula: 1 / (pi * (1 + (y - theta)^2))}\n"
    "values: {from: -8, to: 8, step: 0.5}\ndata: [-4, 4]"
)
AT_ODDS = CURVE + "prior: {beta: [2, 198]}\ndata: {heads: 9, total: 40}"
PUMPS = "model: exponential\nvalues: {from: 0, to: 0.05}\ndata: {events: 1, exposure: 9}"
FERRY = "model: uniform\nvalues: {from: 0, to: 120}\ndata: [17]"
TWO = "model: normal\ndata: [351.2, 352]"
WAITS = (
    "model: exponential\nwords: {unit: seconds}\nprior: {gamma: {shape: 2, rate: 2}}\n"
    "data: [0.8, 2.4, 0.1, 1.7, 3.3]"
)
GRID = "coins: {points: 11}\ndata: {heads: 13, tails: 7}"
BIRTHS = "coins: {points: 6}\ndata: {heads: 5130, tails: 4870}"
PRISONERS = "hypotheses: [A, B, C]\ndata: {likelihood: {A: 1/2, B: 0, C: 1}}"
RARE = "does much to decide how rare"


def text(source, questions):
    return prose(f"title: T\nshow: []\nquestions: [{questions}]\n{source}\n", "lesson")


@pytest.mark.parametrize(
    ("source", "questions", "said"),
    [
        (PEAKS, "estimate", "posterior mean, 0, give or take 3.76"),
        (PEAKS, "estimate", "That mean falls between the probable values"),
        (TWO, "estimate", "interval runs from 346.5 to 356.7"),
        (TWO, "predict", "The median is 351.6. The central 95% interval runs from 342.8 to 360.4"),
        (TWO, "predict", "the prediction has no mean, because"),
        (AT_ODDS, "estimate", "the prior and the data are at odds"),
        ("model: poisson\ndata: [0, 0, 14, 1, 22, 0, 9]", "estimate", "understates the doubt"),
        (BIRTHS, "most_likely", "That holds on this grid"),
        (BIRTHS, "most_likely", "They point to 0.513, and no value on the grid fits them"),
        (PUMPS, "estimate", "the data alone point beyond that, to 0.111"),
        (FERRY, "{probability: {above: 30}, about: next}", "depends heavily on where the range"),
        (FERRY, "estimate, predict", "This too depends on the cut at 120"),
        (FERRY, "interval", "at the lowest possible value, so the interval starts there"),
        (PUMPS, "interval", "at the highest possible value, so the interval ends there"),
        (CURVE + "data: {heads: 0, tails: 45}", "estimate", RARE),
        (CURVE + "data: {heads: 48, tails: 2}", "estimate", "With 2 tails in the data"),
        (GRID, "{probability: {below: 0.6}}", "leaves out 0.6 itself, which holds 0.348"),
        (GRID, "predict", "It is more likely than not that"),
        (GRID, "predict", "by the posterior probability of that coin, and add"),
        (GRID, "predict: 5", "we took the bias to be exactly"),
        (PRISONERS, "{probability: {of: [A]}}", "as it was before the data"),
        (WAITS, "{quantile: 0.5, about: 1 / theta}", "is 1.54 seconds or lower"),
        (WAITS, "predict", "Under a Gamma curve"),
        ("model: serial\nvalues: [10, 50, 100]\ndata: [10, 7]", "predict", "deviation 11.5"),
    ],
)
def test_it_is_said(source, questions, said):
    assert said in text(source, questions)


@pytest.mark.parametrize(
    ("source", "questions", "unsaid"),
    [
        (PEAKS, "estimate", "18 others"),  # −1.5 and 1.5 tie, so the table has both
        (AT_ODDS, "{estimate: , after: 0}, {likelihood: 0.2}", "at odds"),
        (BIRTHS.replace("5130", "7305"), "most_likely", "no value on the grid fits"),
        (CURVE + "data: {heads: 12, tails: 45}", "estimate", RARE),
        (CURVE + "data: HHH", "estimate", RARE),
        (GRID, "{probability: {at_most: 0.6}}, {probability: {below: 0.1}}", "leaves out"),
    ],
)
def test_it_is_not_said_unless_earned(source, questions, unsaid):
    assert unsaid not in text(source, questions)


def test_a_tiny_mean_is_not_taken_for_0():
    source = "model: {normal: {sd: 1}}\nvalues: [-1, 1]\ndata: [0.000001]"
    assert "posterior mean, 1.00 × 10" in text(source, "estimate")


def test_the_axis_reaches_the_peak_of_the_likelihood():
    after = Beta(Fraction(11), Fraction(229))
    assert window(after).high < 0.225 < update_window(after, Fraction(9, 40)).high
    assert update_window(after, Fraction(1, 20)) == window(after)

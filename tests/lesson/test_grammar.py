"""Sentences that must read well whatever kind of word the author has given."""

from functools import cache

import pytest

from bentcoin.render import blocks
from tests.helpers import document, prose, reading, tables


def figures(found):
    for block in found:
        if isinstance(block, blocks.Figure):
            yield block
        elif isinstance(block, blocks.Box):
            yield from figures(block.blocks)


@cache
def lesson(source):
    return " ".join([prose(source), *(figure.alt for figure in figures(document(source)))])


@pytest.mark.parametrize(
    ("number", "said", "unsaid"),
    [
        (1, "the next toss will be recorded as “point up”", "outcome for the next"),
        (2, "The bend is only a symbol of the bias", "A fair one is flat"),
        (3, "the number recorded as “harmed” among the next 100", "“harmed” in the next"),
        (4, "1,000 voters, with 531 recorded as “for” and 469 as “against”", "38.0625 voters"),
        (6, "The population with θ = 0.6", "proportion of boys 0.6"),
        (9, "gains the passes", "cases of “passed”"),
        (11, "with one for each death. Then divide", "bring the same"),
        (17, "What each drawer holds", "items"),
        (18, "the true hypothesis is “A”", "The data: a likelihood"),
        (19, "5 pups, all recorded as “brown”", "The count of each outcome"),
        (20, "Each result brings one factor", "multiply such factors"),
        (23, "typos on each of 7 pages", "in the next page"),
        (24, "12 years, with no dots", "The closer the dots"),
        (25, "53 ticks for 10 sheep", "sheeps"),
        (25, "which is the number of sheep", "the rate gains"),
        (25, "Gamma curve with a = 54", "and rate b"),
        (28, "time until an event is exponential", "cut short"),
        (29, "any that is cut short", "spaced evenly"),
        (30, "One reading has the variance", "it holds the sum"),
        (32, "Each measurement has a normal distribution", "bottles scatter"),
        (33, "not about single measurements", "of only 0.0350"),
        (35, "Our measurements have a standard deviation of 3.1 kg", "women are independent"),
        (37, "The value N = 103", "numbers of taxis"),
        (38, "The book with size 10", "Below that line"),
        (39, "the observations are independent", "learners depend"),
    ],
)
def test_the_readings(number, said, unsaid):
    assert said in lesson(reading(number))
    assert unsaid not in lesson(reading(number))


@pytest.mark.parametrize(
    ("model", "said"),
    [
        ("{normal: {sd: 1}}", "the measurement for the next ox"),
        ("uniform", "the observation for the next ox"),
        ("exponential", "the time for the next ox"),
    ],
)
def test_a_subject_is_not_its_number(model, said):
    source = f"title: T\nmodel: {model}\nwords: {{trial: [ox, oxen]}}\nvalues: [5, 8]\ndata: [3, 4]"
    assert f"We expect {said} to be" in lesson(source)
    assert "oxen are independent" not in lesson(source)


def test_two_outcomes_in_one_sentence_take_one_form():
    source = "title: T\ncoins: continuous\noutcomes: [lived on, died]\ndata: {lived on: 3, died: 1}"
    assert "and each case of “died” a factor" in lesson(source)


def test_the_authors_plural_serves_the_exposure():
    source = "title: T\nmodel: poisson\nwords: {unit: fleas per goose, trial: [goose, geese]}\ndata: [1, 2]"
    assert "3 fleas for 2 geese" in lesson(source)


def test_what_a_gamma_prior_is_worth_is_rounded():
    source = "title: T\nmodel: exponential\nprior: {gamma: {mean: 0.5, sd: 0.3}}\ndata: [3, 4.5]"
    assert "seeing 2.78 events in a time of 5.56" in lesson(source)


def test_a_normal_posterior_has_its_mean_in_one_column():
    assert tables(document(reading(30)))[-1][0][2:] == ["Mean", "Standard deviation"]


def test_a_lone_event_at_no_known_time_is_drawn_in_the_middle():
    (line,) = (f for f in figures(document(reading(29))) if f.alt.startswith("A line for"))
    (dots,) = (mark for mark in line.chart().panels[0].marks if mark.kind == "dots")
    assert list(dots.x) == [4.5]

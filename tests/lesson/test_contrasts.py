"""Comparisons, tests and decisions say what their numbers mean, and no more than that."""

import pytest

from tests.helpers import prose, reading
from tests.lesson.test_meanings import ARMS, BRIEF, in_sight

POLL = {"coins": "continuous", "data": {"heads": 60, "tails": 40}, "questions": [{"test": 0.5}]}
MACHINES = {
    "model": {"normal": {"sd": 2}},
    "groups": {"old": {"n": 16, "mean": 10}, "new": {"n": 4, "mean": 12}},
    "questions": [{"difference": {"below": 0}}],
}


@pytest.mark.parametrize(
    ("number", "said", "unsaid"),
    [
        (2, "divide by K = 0.5005", "divide by K = 0.501"),
        (7, "one more case of “stroke” for every 11.2 patients", "one fewer"),
        (7, "It is extremely likely that “stent” has a higher stroke rate", "2 times that"),
        (8, "Each term is the probability of one count", "One way to succeed"),
        (9, "“South” has the higher mean, 0.732 against 0.714", "leads"),
        (10, "would move the estimate of the prevalence from 0.00561 to 0.0164", "surer than"),
        (13, "between 0.0853 and 0.107, depending on the count", "times as wide"),
        (14, "only weak support", "still shows"),
        (14, "the verdict depends on the width of its prior", "largely agree"),
        (15, "leans on the prior: the data alone point to 0.04", "has an expected loss of 355"),
        (16, "The final leader ends at 0.921", "The highest is"),
        (17, "is the prior for the next", "The order changes"),
        (20, "If the next result were “positive”", "One more"),
        (25, "data that vary more than the model allows", "cautious view"),
        (25, "there the model fails", "our result is no surprise"),
        (26, "the reverse is not ruled out", "times as high"),
        (27, "pays for expecting more events in the same exposure", "stretches with no events"),
        (28, "next to nothing for or against", "weakly"),
        (31, "gives the expected loss of that guess, 3.57", "leans on the prior"),
        (32, "either group could have the higher mean fill", "leads"),
    ],
)
def test_a_reading_says_what_its_numbers_mean(number, said, unsaid):
    text = " ".join(prose(reading(number)).split())
    assert said in text
    assert unsaid not in text


@pytest.mark.parametrize("detail", [{}, BRIEF])
def test_a_test_names_its_other_prior_and_explains_its_p_value(detail):
    text = in_sight(POLL | detail)
    assert "Under another prior, with half of its weight on exactly 0.5" in text
    assert "p-value is twice" in text


def test_a_prior_that_gives_even_odds_is_not_called_another():
    text = in_sight(POLL | {"coins": [0.5, 0.7]})
    assert "The prior gives the claim even odds" in text
    assert "another prior" not in text


@pytest.mark.parametrize("detail", [{}, BRIEF])
def test_two_normals_have_an_exact_difference(detail):
    text = in_sight(MACHINES | detail)
    assert "sd 1.118" in text
    assert "0.963" in text
    assert "slices" not in text


def test_a_clear_choice_is_not_laid_to_the_prior():
    decide = {"decide": {"loss": {"stop": 20, "go": "100 * theta"}}}
    assert "leans on" not in in_sight(POLL | {"questions": [decide]})


def test_a_plain_leader_needs_no_excuse():
    text = in_sight(ARMS | {"questions": ["best"]})
    assert "less is known" not in text
    assert "one half" not in text


def test_an_outcome_that_never_came_cannot_come_once_more():
    text = in_sight({"coins": [0.5, 0.9], "data": "H", "questions": ["why"]})
    assert "One tail would put" in text


def test_a_mean_on_a_grid_has_no_more_digits_than_the_grid_needs():
    batches = [{"heads": n, "tails": 0} for n in (200, 400)]
    grid = {"coins": {"from": 0, "to": 0.1, "step": 0.002}, "batches": batches, "show": ["updates"]}
    assert "and 0.1000 at the end" in in_sight(grid)

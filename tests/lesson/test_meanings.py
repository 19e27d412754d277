"""What the answers about trials, rivals and decisions say, and how much of a view is shown."""

import pytest

from bentcoin.render import blocks
from bentcoin.render.inlines import plain_text
from tests.helpers import document, prose, runs_of_text

ARMS = {
    "coins": "continuous",
    "outcomes": ["died", "survived"],
    "words": {"trial": "patient", "parameter": "death rate"},
    "groups": {"new": {"died": 44, "total": 124}, "old": {"died": 57, "total": 125}},
    "show": [],
}
RIVALS = {
    "coins": "continuous",
    "priors": {"fair": {"at": 0.5}, "bent": "uniform"},
    "data": {"heads": 140, "tails": 110},
}
TESTED = {
    "hypotheses": ["ill", "well"],
    "prior": ["2%", "98%"],
    "tests": {"screen": {"sensitivity": "90%", "specificity": "95%"}},
    "data": {"screen": "positive"},
}
FLIPS = {"coins": {"points": 11}, "data": "TTTHTHTTTTTH"}
BRIEF = {"detail": "brief"}
TREAT = {"decide": {"loss": {"treat": {"ill": 0, "well": 10}, "wait": {"ill": 200, "well": 0}}}}


def unfolded(found):
    for block in found:
        if not isinstance(block, blocks.Box):
            yield block
        elif block.kind != "fold":
            yield from unfolded(block.blocks)


def in_sight(source):
    return " ".join(" ".join(map(plain_text, runs_of_text(unfolded(document(source))))).split())


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (
            {"difference": {"below": 0}},
            "It is very likely that “new” has a lower death rate than “old”: the probability is "
            "0.947. By how much is still open, and the reverse is not ruled out: the 95% interval "
            "runs from 0.219 lower to 0.0210 higher.",
        ),
        ({"difference": {"above": 0}}, "very unlikely that “new” has a higher death rate"),
        ({"difference": {"above": 0, "of": ["old", "new"]}}, "very likely that “old” has a higher"),
        ({"difference": {"below": -0.1}}, "is more than 0.1 lower for “new” than for “old”:"),
        ({"difference": {"at_least": 0.1}}, "is at least 0.1 higher for “new” than for “old”:"),
        ({"difference": {"at_most": 0}}, "rate is at least as low for “new” as for “old”"),
        ({"difference": {"below": 0.02}}, "minus that of “old”, is below 0.02: the probability"),
        ({"ratio": {"below": 1}}, "for the ratio runs from 0.573 to 1.05."),
        ({"ratio": {"below": 0.67}}, "for “new” to that for “old” is below 0.67:"),
        ({"best": "lowest"}, "very likely that “new” has the lower death rate"),
        ({"needed_to_treat": "survived"}, "Harm is not ruled out"),
        ({"needed_to_treat": "survived", "after": 0}, "the same prior mean"),
    ],
)
def test_an_answer_names_its_groups(question, words):
    one_by_one = {"groups": {"new": "DS", "old": "SS"}} if "after" in question else {}
    source = ARMS | one_by_one | {"questions": [question]}
    assert words in prose(source)


def test_without_the_scale_a_claim_is_only_given_its_probability():
    text = prose(ARMS | {"verbal": False, "questions": [{"difference": {"below": 0}}, "best"]})
    assert "The probability that “new” has a lower death rate than “old” is 0.947." in text
    assert "likely" not in text.partition("The answers")[2]


def test_a_clear_difference_is_not_called_open():
    groups = {"new": {"died": 20, "total": 124}, "old": {"died": 57, "total": 125}}
    text = prose(ARMS | {"groups": groups, "questions": [{"difference": {"below": 0}}]})
    assert "still open" not in text and "the 95% interval for “new” runs from" in text


@pytest.mark.parametrize(
    ("source", "asked", "words"),
    [
        (ARMS, [{"difference": {"below": 0}}, {"ratio": {"below": 0.8}}], "Cut that posterior"),
        (FLIPS, [{"test": 0.5}, {"test": 0.2}], "The Bayes factor is the likelihood"),
        (RIVALS, ["compare", {"compare": {"fair": 1, "bent": 9}}], "spreads its bets"),
        (ARMS | {"groups": {"a": "DS", "b": "SS"}, "show": ["updates"]}, [], "prior for the next"),
    ],
)
def test_a_method_is_explained_once(source, asked, words):
    assert prose(source | {"questions": asked}).count(words) == 1


@pytest.mark.parametrize(
    ("source", "question", "point"),
    [
        (RIVALS, "compare", "its evidence is 0.00398, and would be 0.0508 had it bet everything"),
        (TESTED, TREAT, "although the most probable hypothesis is “well” (0.731)"),
        (TESTED, TREAT, "flip to “wait” if the probability of “ill”, now 0.269, fell below 0.0476"),
        (
            FLIPS,
            {"forecast": {"total": 20, "below": 0.5, "level": 0.9}},
            "at most 3 heads in the 8",
        ),
    ],
)
def test_the_point_stays_in_sight_in_a_brief_lesson(source, question, point):
    assert point in in_sight(source | BRIEF | {"questions": [question]})


@pytest.mark.parametrize(
    ("source", "words", "is_in_sight"),
    [
        (FLIPS, "goes ahead", False),
        (FLIPS | {"show": ["updates"]}, "goes ahead", True),
        (FLIPS | {"show": ["updates"]}, "Belief as the flips come in", False),
        (RIVALS, "under “fair” to 0.560 under “bent”", True),
        (TESTED, "multiply the odds", False),
        (TESTED | {"data": [{"screen": "positive"}] * 2}, "the odds on “ill” by 324", True),
    ],
)
def test_a_brief_lesson_folds_the_views_that_are_not_its_point(source, words, is_in_sight):
    assert words in prose(source | BRIEF)
    assert (words in in_sight(source | BRIEF)) == is_in_sight


def test_the_table_of_priors_gives_a_comparison_of_groups_once():
    priors = {"priors": {"flat": "uniform", "firm": {"beta": [20, 20]}}, "show": ["priors"]}
    text = prose(ARMS | priors | {"questions": [{"difference": {"below": 0}}]})
    assert text.count("Does the prior matter?") == 2 and text.count("1. Difference") == 1


def test_the_explorer_follows_the_condition_and_not_the_leader():
    (explorer,) = (b for b in unfolded(document(TESTED)) if isinstance(b, blocks.Explorer))
    assert "the probability of “ill” is 0.269." in str(explorer)

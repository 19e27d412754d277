"""The author's nouns, as a person would use them."""

import pytest

from bentcoin.lesson.results import solve
from tests.helpers import document, prose, read, solved, tables


@pytest.mark.parametrize(
    ("outcomes", "count", "said"),
    [
        (["died", "survived"], 4, "4 of 10 patients died, and 6 survived."),
        (["died", "survived"], 10, "10 of 10 patients died."),
        (["responded", "did not respond"], 9, "9 of 10 patients responded, and 1 did not respond."),
        (["cured", "ill"], 4, "10 patients, with 4 recorded as “cured” and 6 as “ill”."),
        (["success", "failure"], 1, "10 patients, with 1 success and 9 failures."),
        (["no stroke", "stroke"], 0, "10 patients, all recorded as “stroke”."),
        (["United", "City"], 9, "10 patients, with 9 recorded as “United” and 1 as “City”."),
        (["Died", "did not die of HIV"], 9, "9 of 10 patients died, and 1 did not die of HIV."),
        (["bleed", "none"], 9, "10 patients, with 9 recorded as “bleed” and 1 as “none”."),
    ],
)
def test_outcomes_of_any_part_of_speech(outcomes, count, said):
    source = {"coins": "continuous", "outcomes": outcomes, "words": {"trial": "patient"}}
    data = {outcomes[0]: count, "total": 10}
    assert f"The data: {said}" in prose(source | {"data": data}, "worksheet")


GRID = {"coins": {"points": 5}, "questions": ["most_likely"], "show": []}
SURVEY = GRID | {
    "outcomes": ["ill", "well"],
    "words": {"hypothesis": "population", "parameter": "prevalence"},
    "data": {"ill": 3, "well": 1},
}


def test_a_grid_under_own_nouns_goes_by_value_but_keeps_its_names_in_the_results():
    said, table = prose(SURVEY), tables(document(SURVEY))[0]
    assert "prevalence 0.75" in said and "population 3" not in said.lower()
    assert [row[0] for row in table[:3]] == ["Prevalence", "0", "0.25"]
    assert solved(SURVEY)["answers"][0]["value"] == ["3"]
    assert solve(read(SURVEY)).solutions[0].answers[0][0].key().right == ["0.75"]


def test_coins_and_listed_things_keep_their_numbers():
    coins = GRID | {"data": "HHHT", "words": {"parameter": "chance of heads"}}
    assert "coin 3" in prose(coins).lower()
    assert "population 1" in prose(SURVEY | {"coins": [0.2, 0.7]}).lower()


def test_a_named_rate_has_no_rate_of_its_own():
    source = {"model": "poisson", "values": {"quiet": 2, "busy": 6}, "data": [5], "show": []}
    assert "There are 2 candidates: 2 for “quiet” and 6 for “busy”." in prose(source)
    assert tables(document(source))[0][0][:2] == ["Candidate", "Rate"]

"""Three or more groups, and a prior for each."""

import csv
import io
import json

import pytest
from scipy import integrate, stats

from bentcoin.lesson.results import solve
from bentcoin.lesson.variants import variants
from bentcoin.outputs.shared.download import with_data
from bentcoin.render import blocks
from bentcoin.render.marking import marking_row
from bentcoin.render.spreadsheets import table_csv
from tests.helpers import document, prose, read, refusal, solved, tables

SAME_STEPS = "the same as for the first group"
ARMS = {
    "coins": "continuous",
    "outcomes": ["cured", "ill"],
    "groups": {
        "high": {"cured": 14, "total": 20},
        "placebo": {"data": {"cured": 8, "total": 20}, "prior": {"beta": [8, 12]}},
        "low": {"cured": 11, "total": 20},
    },
}
HIGH, PLACEBO, LOW = stats.beta(15, 7), stats.beta(16, 24), stats.beta(12, 10)
SET = {"coins": [0.2, 0.5, 0.8]}


def average(chance, over):
    return integrate.quad(lambda value: chance(value) * over.pdf(value), 0, 1)[0]


def test_comparisons_are_of_the_first_two_or_those_named():
    questions = [
        {"ratio": {"above": 2}},
        {"difference": {"above": 0.1, "of": ["low", "placebo"]}},
        {"needed_to_treat": {"outcome": "ill", "of": ["low", "high"]}},
    ]
    source = ARMS | {"questions": questions}
    assert [answer["value"] for answer in solved(source)["answers"]] == pytest.approx(
        [
            average(lambda value: HIGH.sf(2 * value), PLACEBO),
            average(lambda value: LOW.sf(value + 0.1), PLACEBO),
            1 / (HIGH.mean() - LOW.mean()),
        ]
    )
    for name in ("lesson", "worksheet"):
        text = prose(source, name)
        assert "of “high” over that of “placebo”" in text
        assert "of “low” minus that of “placebo”" in text
        assert "given “low” in place of “high”" in text
    (figure,) = [b for b in document(source) if "difference, with the" in getattr(b, "alt", "")]
    assert figure.chart().xlabel == "Difference: low − placebo"


def test_the_groups_stand_in_one_table():
    (table,) = [table for table in tables(document(ARMS)) if table[0][0] == "Group"]
    for row, name, curve in zip(table[1:], ARMS["groups"], (HIGH, PLACEBO, LOW), strict=True):
        assert row[0] == name
        expected = [curve.mean(), curve.std(), *curve.interval(0.95)]
        assert list(map(float, row[2:])) == pytest.approx(expected, abs=6e-4)


def test_twelve_groups_are_worked_once_and_drawn_together():
    groups = {f"a school with a long name {n}": {"heads": n, "total": 20} for n in range(12)}
    source = {"coins": {"points": 101}, "groups": groups}
    found = document(source)
    assert sum(isinstance(b, blocks.Box) and b.label == "3" for b in found) == 1
    (figure,) = [b for b in found if "of the 12 groups" in getattr(b, "alt", "")]
    assert len({label for _, label in figure.chart().panels[0].yticks}) == 12
    assert len(marking_row(solve(read(source)))) == 12 + 12 * 3 + 1


def test_rates_with_a_prior_each():
    groups = {"a": [4], "b": {"data": [2, 0], "prior": {"gamma": {"mean": 2, "sd": 1}}}}
    source = {"model": "poisson", "prior": {"gamma": {"shape": 1.4, "rate": 1}}, "groups": groups}
    # A Gamma's share of the sum of two, once both have the rate 1, is a Beta.
    assert solved(source)["answers"][0]["value"] == pytest.approx(stats.beta(5.4, 6).sf(2 / 6))
    assert "The ratio has median" in prose(source)
    assert SAME_STEPS not in prose(source)
    assert marking_row(solve(read(source)))["data (b)"] == "events 2, exposure 2 (2 0)"


def test_measurements_have_a_unit_and_no_ratio():
    groups = {"file": "d.csv", "column": "y", "by": "g"}
    source = {"model": {"normal": {"sd": 2}}, "words": {"unit": "cm"}, "groups": groups}
    found = solved(source, d_csv="g;y\nu;1,5\nv;−2\nu;2\n")["answers"][0]
    assert found["value"] == pytest.approx(stats.norm(3.75, 6**0.5).sf(0))
    text = prose(source | {"groups": {"u": [1.5, 2], "v": [-2]}})
    assert "interval from −1.05 to 8.55 cm," in text
    assert "ratio" not in text


def test_medians_stand_in_where_a_mean_does_not_exist():
    groups = {"a": [-1, 2], "b": [3, 4.5, 5]}
    assert "its mean does not exist" in prose({"model": "normal", "groups": groups})
    three = {"model": "normal", "groups": groups | {"c": {"n": 9, "mean": 1, "sd": 2}}}
    assert "The posterior median runs from 0.5 for “a” to 4.17 for “b”." in prose(three)
    assert "mean 1, sd 2" in marking_row(solve(read(three)))["data (c)"]


@pytest.mark.parametrize("owner", ["a", "b"])
def test_a_prior_of_its_own_is_stated_and_used(owner):
    own = {owner: {"data": "HHT", "prior": {"between": [0.4, 1]}}}
    text = prose(SET | {"groups": {"a": "HT", "b": "HT"} | own})
    assert f"The prior for “{owner}”: the same weight for every bias from 0.4 to 1" in text
    assert ("The range from 0.4 to 1 holds 2 coins" in text) == (owner == "a")
    assert ("the 3 coins share the probability equally" in text) == (owner == "b")
    assert "from its own data and its own prior" in text
    assert SAME_STEPS not in text
    assert "for each group" not in text


def test_priors_vary_only_for_the_groups_that_share_them():
    source = ARMS | {"priors": {"flat": "uniform", "firm": {"beta": [50, 50]}}}
    firm = solved(source)["priors"]["firm"]["groups"]
    assert json.dumps(firm["placebo"]) == json.dumps(solved(ARMS)["groups"]["placebo"])
    assert firm["low"]["answers"][0]["value"] == pytest.approx(61 / 120)
    text = prose(source)
    assert "2 priors for each other group" in text
    assert "Does the prior matter? (low)" in text
    assert "Does the prior matter? (placebo)" not in text


def test_variants_draw_each_truth_from_its_own_prior():
    data = {"heads": 25, "total": 50}
    groups = {"a": data, "b": {"data": data, "prior": [0, 0, 1]}}
    scenario = read({"coins": [0, 0.5, 0.99], "prior": [0, 1, 0], "groups": groups})
    for variant in variants(scenario, 10, 1):
        a, b = (variant.model.recount(g.batches).counts["heads"][0] for g in variant.groups)
        assert a < 40 < b


@pytest.mark.parametrize(
    ("outcomes", "counts"),
    [
        (["data", "prior"], {"data": 3, "prior": 1}),
        (["data", "theory"], {"data": 3, "total": 4}),
        (["later", "prior"], {"later": 3, "prior": 1}),
    ],
)
def test_an_outcome_may_be_called_data_or_prior(outcomes, counts):
    groups = {"a": counts, "b": {"data": counts, "prior": {"beta": [2, 2]}}}
    found = solved({"coins": "continuous", "outcomes": outcomes, "groups": groups})["groups"]
    assert [each["answers"][0]["value"] for each in found.values()] == pytest.approx([4 / 6, 5 / 8])


def test_a_download_keeps_the_prior_beside_the_data():
    text = (
        "title: T\ncoins: continuous\ngroups:\n  a: HT\n"
        "  b:\n    data:\n      file: d.csv\n    prior: {beta: [3, 4]}\n"
    )
    files = {"d_csv": "result\nH\nH\nT\n"}
    assert solved(with_data(text, read(text, **files))) == solved(text, **files)


def test_the_spreadsheet_keeps_each_number_under_its_heading():
    groups = {"a": {"heads": {1: 0.5, 2: 0.5}, "total": 4}, "b": "HHT", "c": "T"}
    results = solve(read(SET | {"groups": groups}))
    rows = list(csv.DictReader(io.StringIO(table_csv(results).decode())))
    for name in groups:
        assert sum(float(r["posterior"]) for r in rows if r["group"] == name) == pytest.approx(1)


def by_arm(*arms, **keys):
    source = SET | {"groups": {"file": "d.csv", "column": "r", "by": "arm", **keys}}
    return source, "arm,r\n" + "".join(f"{arm},H\n" for arm in arms)


@pytest.mark.parametrize(
    "names", [("dose 1", "dose 2"), ("treated", "untreated"), ("phase II", "phase III")]
)
def test_a_file_gives_a_group_for_each_value(names):
    source, rows = by_arm(*[names[0]] * 5, names[1], "none")
    assert list(solved(source, d_csv=rows)["groups"]) == [*names, "none"]


def test_a_misspelt_group_is_not_taken_for_a_third():
    arms = "drug", "placebo", "placebo", "placbo"
    source, rows = by_arm(*arms)
    assert "If 'placbo' is a misspelling" in refusal(source, d_csv=rows)[0].message
    source, rows = by_arm(*arms, where={"arm": list(arms)})
    assert len(solved(source, d_csv=rows)["groups"]) == 3


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"groups": dict.fromkeys("abcdefghijklm", "HT")}, "2 to 12 groups, not 13"),
        ({"groups": {"a": "H", "b": {"heads": 1, "prior": "uniform"}}}, "{data: DATA, prior"),
        ({"groups": {"a": "H", "b": {"data": "H", "priors": "uniform"}}}, "Did you mean 'prior'"),
        (
            {"prior": "uniform", "groups": {n: {"data": "H", "prior": [1, 2, 3]} for n in "ab"}},
            "none would use this",
        ),
        ({"questions": [{"ratio": {"above": 1, "of": ["a", "z"]}}]}, "there is no group 'z'"),
        ({"questions": [{"ratio": {"above": 1, "of": ["a", "a"]}}]}, "two different groups"),
        ({"questions": [{"needed_to_treat": {"of": ["a", "b"]}}]}, "outcome: survived"),
    ],
)
def test_mistakes(change, words):
    assert words in refusal(SET | {"groups": {"a": "H", "b": "T"}} | change)[0].message

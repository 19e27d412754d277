import pytest

from bentcoin.lesson.work import read_work
from tests.helpers import read, refusal, write

SWAB = {
    "scaffold": "none",
    "hypotheses": ["user", "clean"],
    "prior": ["2%", "98%"],
    "tests": {"swab": {"sensitivity": "85%", "specificity": "92%"}},
    "data": {"swab": "positive"},
    "questions": [{"probability": {"of": "user"}}],
}
BOXES = {
    "model": {"normal": {"sd": 6}},
    "prior": {"normal": {"mean": 500, "sd": 4}},
    "data": {"n": 9, "mean": 498},
}
BOWLS = {
    "hypotheses": {"A": {"plain": 30, "nut": 10}, "B": {"plain": 20, "nut": 20}},
    "data": ["plain"],
}
TYPED = {"hypotheses": ["A", "B"], "data": {"likelihood": {"A": "1/3", "B": 0.9}}}
COINS = {"coins": {"fair": 0.5, "bent": 0.8}, "prior": [3, 1], "data": "H"}


def said(source, intro):
    return " ".join(read(source | {"scaffold": "none", "intro": intro}).remarks())


@pytest.mark.parametrize(
    "prior", ["2%", "0.02", "0,02", "one in 50", "one in fifty", "two percent", r"$\frac{1}{50}$"]
)
@pytest.mark.parametrize("specificity", ["92 per cent", "8%", ".92", "ninety-two in a hundred"])
def test_a_number_may_be_told_in_any_usual_way(prior, specificity):
    assert not said(SWAB, f"Users are {prior}. It finds 85%. Of others, {specificity}.")


@pytest.mark.parametrize(
    ("source", "intro", "rest", "named"),
    [
        (SWAB, "Users are 2%. It finds 85%.", "It clears 92%.", "92% (specificity, line"),
        (SWAB, "It finds 85% and clears 92%.", "Odds are 49 to 1.", "2%, 98% (prior, line"),
        (BOXES, "{{data}}. The prior is 500 ± 4.", "The variance is 36.", "6 (sd, line"),
        (BOWLS, "B is even.", "A is three quarters plain.", "30, 10 (A, line"),
        (TYPED, "B gives 90%.", "A gives 33%.", "1/3 (A, line"),
        (COINS, "Fair is three times as likely.", "Bent gives 4 in 5.", "0.8 (bent, line"),
    ],
)
def test_a_missing_number_is_named_with_its_line(source, intro, rest, named):
    assert named in said(source, intro)
    assert not said(source, f"{intro} {rest}")


def test_the_faces_of_a_die_need_no_telling():
    dice = {"hypotheses": {"d4": [1, 2, 3, 4], "d6": [1, 2, 3, 4, 5, 6]}, "data": [1]}
    assert not said(dice, "One of two ordinary dice is rolled.")


def test_the_intro_of_a_sheet_counts(tmp_path):
    def remarks(intro):
        problem = SWAB | {"intro": "Users are 2%. It finds 85%."}
        write(tmp_path, {"s.yaml": {"title": "Exam", "intro": intro, "problems": [problem]}})
        return read_work(tmp_path / "s.yaml").remarks()

    assert "problem 1 does not seem to give 92%" in remarks("Good luck.")[0]
    assert not remarks("All tests clear 92%.")


@pytest.mark.parametrize("typed", ["{holes}", "{{holes}", "{holes}}", "{ holes }"])
def test_a_varied_name_in_single_braces_is_refused(typed):
    source = {"vary": {"holes": [9, 12]}, "model": "poisson", "values": [1, 2], "data": ["holes"]}
    assert "{{holes}}." in refusal(source | {"intro": f"We found {typed}."})[0].message
    assert read(source | {"intro": "Not `{holes}`, $x_{holes}$ or {cracks}, but {{holes}}."})

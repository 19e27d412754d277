"""A variant says nothing that is true only of the real data."""

import csv

import pytest

from bentcoin.lesson.variants import variants
from bentcoin.lesson.work import read_work
from bentcoin.publish.handouts import write_handouts
from bentcoin.reading.problems import InputError
from tests.helpers import ROOT, pdf_text, prose, read, refusal, write

BENT = {"coins": {"points": 11}, "data": "TTTHTHTTTTTH"}
TRIAL = {
    "coins": "continuous",
    "outcomes": ["died", "survived"],
    "groups": {"new": {"died": 1044, "total": 2124}, "old": {"died": 57, "total": 125}},
}
SCREEN = {
    "hypotheses": {"ill": ["positive"], "well": ["positive", "negative"]},
    "data": ["positive"],
}
DICE = {"hypotheses": {"a": [1, 2, 3, 4, 5, 6], "b": [2, 5]}, "data": [5, 2]}
SHORT = {"coins": [0.2, 0.5], "data": "HHT"}


def handouts(folder, scenario, count):
    write(folder, {"scenarios/a.yaml": scenario})
    return write_handouts(folder / "scenarios/a.yaml", None, count, 7).folder


@pytest.mark.parametrize(
    ("scenario", "sentence", "placeholder"),
    [
        (BENT, "We saw 3 heads.", "{{heads}}"),
        (BENT, "Three of the flips were heads.", "{{heads}}"),
        (BENT, "Tails came up nine times.", "{{tails}}"),
        (BENT, "That is 3 out of 12.", "{{heads}}"),
        (BENT, r"So $\binom{12}{3}$ orders.", "{{heads}}"),
        (BENT, "We got TTT HTH TTT TTH.", "{{data}}"),
        (SHORT, "It shows heads, heads and tails.", "{{data}}"),
        (TRIAL, "Of 2,124 patients, 1,044 were lost.", "{{new.died}}"),
        (TRIAL, "Fifty-seven controls died.", "{{old.died}}"),
        (SCREEN, "Ann tests positive.", "{{data}}"),
        (DICE, "She rolls a 5 and then a 2.", "{{data}}"),
    ],
)
def test_a_sentence_with_the_real_data_is_refused(scenario, sentence, placeholder):
    for place in ({"intro": f"First.\n\n{sentence}"}, {"title": sentence}):
        with pytest.raises(InputError) as caught:
            variants(read(scenario | place), 2, 0)
        (problem,) = caught.value.problems
        assert placeholder in problem.message and sentence[:10] in problem.place.excerpt
    assert "{{" not in prose(scenario | {"intro": f"It is {placeholder}."})


@pytest.mark.parametrize(
    ("scenario", "sentence"),
    [
        (BENT, "We flip it 12 times. There are 3 reasons."),
        (BENT, "We saw {{heads}} heads in 12 flips."),
        (SHORT, "There are two coins, one fair and one bent. Compare coins 2 and 3."),
        (TRIAL, "The arms had 2,124 and 125 patients."),
        (SCREEN, "The test is positive in 80% of cases, and gives false positives."),
        (SCREEN, "A result is positive or negative."),
        (DICE, "A die has the faces 1 to 6."),
    ],
)
def test_other_sentences_are_kept(scenario, sentence):
    assert len(variants(read(scenario | {"intro": sentence}), 2, 0)) == 2


def test_placeholders_follow_each_variant():
    texts = {
        "title": "{{heads}} of {{total}}",
        "intro": r"{{ Tails }}; {{data}}; $\frac{{heads}}{{total}}$; `{{heads}}`; {{else}}",
        "questions": [{"estimate": "", "ask": "After {{heads}}?"}],
    }
    assert "9; TTTHTHTTTTTH; 3/12; {{heads}}; {{else}}" in prose(BENT | texts)
    for variant in variants(read(BENT | texts), 4, 0):
        heads, tails = variant.groups[0].batches[0].counts
        assert variant.title == f"{heads} of 12" and variant.intro.markdown.startswith(f"{tails};")
        assert variant.questions[0].ask.startswith(f"After {heads}")


def test_placeholders_are_filled_between_any_delimiters():
    assert "3/12" in prose(BENT | {"intro": r"\(\frac{{heads}}{{total}}\)"})


def test_a_near_miss_is_an_error_and_latex_is_left_alone():
    (problem,) = refusal(BENT | {"outro": "We saw {{haeds}}."})
    assert "Did you mean {{heads}}?" in problem.message and "haeds" in problem.place.excerpt
    assert "x²" in prose(DICE | {"intro": "$x^{{2}}$"})


def test_a_variant_is_called_simulated_and_has_no_credit(tmp_path):
    out = handouts(tmp_path, TRIAL | {"credit": "From the EOLIA trial."}, 2)
    for name in ("worksheet.pdf", "key.pdf"):
        text = pdf_text(out / name)
        assert text.count("The simulated data") == 4 and "EOLIA" not in text


def test_the_marking_sheet_is_enough_to_mark_from(tmp_path):
    scenario = {"coins": {"fair": 0.5, "trick": 1}, "data": "HH", "questions": ["why", "predict"]}
    text = (handouts(tmp_path, scenario, 3) / "answers.csv").read_text(encoding="utf-8-sig")
    rows = {row["data"][:7]: row for row in csv.DictReader(text.splitlines())}
    assert (rows["heads 2"]["1 why"], rows["heads 2"]["1 why winner"]) == ("4", "trick over fair")
    assert rows["heads 1"]["1 why"] == "trick ruled out"
    assert rows["heads 2"]["2 predict"] == "0 heads: 0.1; 1 heads: 0.9"


@pytest.mark.parametrize(
    ("name", "cause"), [("none-drawn", "suspicious"), ("small-urn", "too few")]
)
def test_a_prior_that_gives_no_variant_says_why(name, cause):
    with pytest.raises(InputError, match=cause) as caught:
        variants(read_work(ROOT / f"tests/faults/variants/{name}.yaml"), 3, 0)
    assert caught.value.problems[0].place.line > 2

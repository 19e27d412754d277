"""Numbers under `vary`: how they are read, printed and drawn."""

import csv
import json
import pickle
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bentcoin.lesson.results import solve
from bentcoin.lesson.scenario import Placed
from bentcoin.lesson.variants import can_vary, repeats, variants
from bentcoin.lesson.work import read_work
from bentcoin.publish.handouts import write_handouts
from bentcoin.reading.problems import InputError
from bentcoin.reading.shielding import unshield
from tests.helpers import ROOT, as_printed, pdf_text, prose, read, refusal, write

CASE = ROOT / "tests/cases/sheets/varied.yaml"
COIN = "coins: [0.2, 0.6]\n"
PRIOR = COIN + "data: HHT\nprior: [p, 1 - p]\nquestions: [{probability: {of: [0.2]}}]\n"
FLIPS = "coins: continuous\nquestions: [estimate]\n"


def scenario(text, **files):
    return read(f"title: T\n{text}\n", **files)


def result(of):
    return {key: value for key, value in as_printed(solve(of)).items() if key != "title"}


def answer(of, number=0):
    return solve(of).record()["answers"][number]["value"]


def intro(of):
    return unshield(of.intro.markdown)


def why_not(text):
    with pytest.raises(InputError) as caught:
        variants(scenario(text), 3, 0)
    return str(caught.value)


def test_the_lesson_has_the_first_values():
    lesson = read_work(CASE)
    expected = json.loads(CASE.with_suffix(".json").read_text())["answers"][0]["value"]
    assert answer(lesson) == pytest.approx(expected)
    assert "affects 1% of people, and the test finds 80% of" in intro(lesson)


# Each has @ where its varied number goes.
PLACES = [
    ("0.3, 0.4", "coins: [@, 0.5]\ndata: HHT\nquestions: [{why: [@, 0.5]}, {test: @}]"),
    ("0.3, 0.4", "coins: {k: @, fair: 0.5}\ndata: HHT\nprior: {k: @, rest: 1 - @}"),
    ("0.1, 0.2", COIN + "misread: {heads: @}\ndata: HHT"),
    ("4, 9", COIN + "hidden_layer: {weight: @}\nbatches: [HHT, {heads: @, tails: 2}]"),
    ("4, 9", "coins: {points: @}\ndata: {heads: @, tails: 2, until: tails}"),
    ("4, 9", COIN + "data: {heads: {@: 1, 5: 2}, flips: 12}"),
    ("2, 3", COIN + "data: HHTH\nquestions: [{predict: @, after: @}]"),
    ("0.1, 0.2", "hypotheses: [k, b]\ndata: {likelihood: {k: @, b: 0.5}}"),
    ("2, 3", "hypotheses: {a: {k: @, j: 4}, b: {k: 5, j: @}}\nreplace: false\ndata: [k, j]"),
    ("2, 3", "hypotheses: {d4: [1, 2, 3, 4], d6: [1, 2, 3, 4, 5, 6]}\ndata: [@, 1]"),
    ("2, 3", "model: poisson\nprior: {gamma: {shape: @, rate: 1}}\ndata: [@, 4]"),
    ("2, 3", "model: exponential\ndata: {events: 4, exposure: @}"),
    ("2, 3", "model: {normal: {sd: @}}\ndata: {n: 4, mean: @}"),
    ("-2, -3", "model: normal\ndata: [@, 1, 4]\nquestions: [{probability: {above: @}}]"),
    ("20, 30", "model: uniform\nvalues: {from: 1, to: @}\ndata: [3, 7]"),
    ("20, 30", "model: serial\nvalues: {from: 1, to: 50}\ndata: [@]"),
    ("2, 3", "model: {formula: theta * exp(-theta * y / @) / @}\nvalues: [1, 2]\ndata: [1]"),
    ("2, 3", "coins: [0.2, 0.5]\nprior: {formula: theta^@}\ndata: HT"),
    ("80%, 90%", "coins: continuous\ndata: HT\nquestions: [{interval: @}, {quantile: @}]"),
    ("2, 3", "coins: continuous\ndata: HT\nquestions: [{estimate: , about: @ * theta}]"),
    ("2, 3", COIN + "data: HT\nquestions: [{decide: {loss: {k: @, b: 4 * @ * theta}}}]"),
    ("2, 3", "coins: continuous\ngroups: {k: {data: HT, prior: {beta: [@, 1]}}, b: HHT}"),
]


@pytest.mark.parametrize(("listed", "text"), PLACES)
def test_any_number_may_vary_and_a_namesake_stays_a_name(listed, text):
    lesson = scenario(f"vary: {{k: [{listed}]}}\n" + text.replace("@", "k"))
    for each in (lesson, *variants(lesson, 2, 0)):
        assert result(each) == result(scenario(text.replace("@", dict(each.varied)["k"])))


@pytest.mark.parametrize(
    ("values", "printed"),
    [
        ("{from: 80%, to: 81%, step: 0.5%}", "80% 80.5% 81%"),
        ("{from: 0.10, to: 0.2, step: 0.05}", "0.10 0.15 0.20"),
        ("{from: 1/6, to: 1/2, step: 1/6}", "1/6 1/3 1/2"),
        ("{from: 9, to: 11}", "9 10 11"),
        ("[.5, 25%, 1/3]", ".5 25% 1/3"),
    ],
)
def test_a_value_prints_as_it_was_typed(values, printed):
    text = f"vary: {{p: {values}}}\nintro: A {{{{p}}}}\n" + PRIOR.replace("1 - p", "2")
    assert {intro(each)[2:] for each in variants(scenario(text), 3, 0)} == set(printed.split())


def test_values_reach_the_title_math_and_worked_lines():
    text = "title: At {{p}}\nvary: {p: [35%, 10%]}\nintro: So $q = {{p}}$, `{{p}}`.\n" + PRIOR
    lesson = read(text)
    assert (lesson.title, intro(lesson)) == ("At 35%", r"So $q = {35\%}$, `{{p}}`.")
    assert "0.65" in prose(text)
    assert {each.title for each in variants(lesson, 2, 0)} == {"At 35%", "At 10%"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("vary: {theta: [1, 2]}\n" + PRIOR, "Rename it"),
        ("vary: {a b: [1, 2]}\n" + PRIOR, "cannot be a name"),
        ("vary: {p: [0.1, 10%]}\n" + PRIOR, "twice"),
        ("vary: {p: }\n" + PRIOR, "needs values"),
        ("vary: {p: {from: 1%, to: 9%}}\n" + PRIOR, "needs step"),
        ("vary: {p: {from: 1%, to: 9%, step: 1}}\n" + PRIOR, "Did you mean 1%?"),
        ("vary: {p: {from: 0, to: 1, step: 1e-900}}\n" + PRIOR, "limit of 10,001"),
        ("vary: {p: [0.1], data: [1, 2]}\n" + PRIOR, "prior or posterior"),
        ("vary: {p: [0.1], q: [7, 8]}\n" + PRIOR, "nothing uses q"),
        ("vary: {p: [0.1], q: [0.6, 0.7]}\nintro: A {{q}}\n" + PRIOR, "write q there"),
        ("vary: {p: [2, 0.1]}\n" + PRIOR, "The lesson has p = 2."),
        ("vary: {bias: [0.1]}\ncoins: [bais, 0.5]\ndata: H", "Did you mean 'bias'?"),
        ("vary: {bias: [0.1]}\nintro: A {{bais}}\ncoins: [bias, 0.5]\ndata: H", "{{bias}}?"),
        (
            "vary: {heads: [3, 4]}\nintro: A {{heads}}\ndata: {heads: 3, tails: heads}\n" + FLIPS,
            "could be this number or that of the data",
        ),
        (
            "vary: {k: [3, 4], data: prior}\nintro: A {{k}}\ndata: {heads: k, flips: 9}\n" + FLIPS,
            "which are simulated",
        ),
        (
            "vary: {mu: [1, 2]}\nmodel: {normal: {sd: 1}}\ndata: [1]\n"
            "questions: [{estimate: , about: 2 * mu}]",
            "could be the unknown",
        ),
    ],
)
def test_mistakes_are_named(text, message):
    assert message in refusal(f"title: T\n{text}\n")[0].message


def test_a_name_may_be_that_of_the_count_which_it_gives():
    text = "vary: {heads: [3, 4]}\nintro: A {{heads}}\ndata: {heads: heads, tails: 7}\n" + FLIPS
    assert {intro(each) for each in variants(scenario(text), 2, 0)} == {"A 3", "A 4"}


def test_values_that_cannot_be_used_are_skipped_and_reported():
    lesson = scenario("vary: {p: [0.3, 1.2, 0.4]}\n" + PRIOR)
    drawn = variants(lesson, 3, 0)
    assert sorted(each.varied[0][1] for each in drawn) == ["0.3", "0.4"]
    assert "with p = 1.2, at line 5" in lesson.remarks()[0]
    skipped, repeated = repeats(drawn, 3)
    assert "with p = 1.2" in skipped and "Only 2 have distinct numbers" in repeated


def test_with_nothing_left_there_are_no_variants():
    assert "no variants" in why_not("vary: {p: [0, 1]}\ncoins: [p]\ndata: HT")


def test_variants_are_spread_out_and_the_same_in_a_longer_run():
    lesson = read_work(CASE)
    drawn = variants(lesson, 30, 5)
    assert len({f"{answer(each):.3g}" for each in drawn}) == 30 and not repeats(drawn, 30)
    assert max(Counter(each.varied[0] for each in drawn).values()) <= 9
    everything = variants(lesson, 1000, 5)
    assert len({each.varied for each in everything}) == len(everything) == 80
    assert [each.varied for each in everything[:30]] == [each.varied for each in drawn]
    assert len(pickle.dumps(drawn[0])) < 8000


def test_degenerate_variants_are_left_out_unless_all_are():
    lesson = scenario("vary: {p: [0, 0.3, 1, 0.00001, 0.4]}\n" + PRIOR)
    drawn = variants(lesson, 5, 0)
    assert sorted(each.varied[0][1] for each in drawn) == ["0.3", "0.4"]
    assert "were left out" in repeats(drawn, 5)[0]
    assert len(variants(scenario("vary: {p: [0, 1]}\n" + PRIOR), 5, 0)) == 2


def test_on_a_sheet_simulated_data_avoid_ties():
    alone = scenario("coins: [0.3, 0.7]\ndata: {heads: 1, tails: 3}\nquestions: [most_likely]")
    placed = replace(alone, placed=Placed(1))
    leaders = [{len(answer(each)) for each in variants(s, 9, (0, 1))} for s in (alone, placed)]
    assert leaders == [{1, 2}, {1}]


@pytest.mark.parametrize("coins", ["continuous", "{points: 21}"])
def test_data_come_from_the_belief_that_is_named(coins):
    def heads(belief):
        text = f"vary: {{data: {belief}}}\ncoins: {coins}\ndata: {{heads: 900, tails: 100}}"
        drawn = variants(scenario(text + "\nquestions: [estimate]"), 12, 0)
        assert all(each.simulated for each in drawn)
        return [each.groups[0].batches[0].counts[0] for each in drawn]

    assert min(heads("posterior")) > 800 > min(heads("prior"))


def test_the_size_of_simulated_data_may_vary():
    text = (
        "vary: {n: [10, 20], data: prior}\nintro: A {{heads}} {{n}}\ndata: {heads: 3, flips: n}\n"
    )
    for each in variants(scenario(text + FLIPS), 10, 0):
        batch = each.groups[0].batches[0]
        assert intro(each) == f"A {batch.counts[0]} {batch.size}"


@pytest.mark.parametrize(
    ("sentence", "mend"),
    [
        ("It is 25% likely.", "Write {{p}}"),
        ("It is 0.25.", "Write {{p}}"),
        ("Twenty-five percent are bent.", "Write {{p}}"),
        ("One in 4 is bent.", "Write {{p}}"),
        (r"So $q = \frac{1}{4}$.", "Write {{p}}"),
        ("Of them {{p}} are bent and 75% are not.", "Say it without"),
    ],
)
def test_a_first_value_that_is_typed_out_is_refused(sentence, mend):
    assert mend in why_not(f"vary: {{p: [25%, 10%]}}\nintro: {sentence}\n" + PRIOR)


def test_a_small_number_inside_a_formula_is_not_taken_for_a_varied_one():
    text = "vary: {p: [2, 3]}\n" + PRIOR.replace("1 - p", "5") + "intro: "
    assert variants(scenario(text + r"With {{p}}, $x_2 = 2 x^2$."), 2, 0)
    assert "Write {{p}}" in why_not(text + "With $w = 2$.")


def test_data_that_stay_may_be_typed_out():
    text = "vary: {p: [25%, 10%]}\nintro: We saw 2 heads in 3 flips, with a bias of 0.2 or 0.6.\n"
    assert not any(each.simulated for each in variants(scenario(text + PRIOR), 2, 0))


COUNTS = FLIPS + "data: {heads: 3, tails: 9}"
TESTS = (
    "hypotheses: [ill, well]\ndata: {a: positive, b: negative}\n"
    "tests: {a: {sensitivity: 0.7, specificity: 0.6}, b: {sensitivity: 0.8, specificity: 0.7}}"
)


@pytest.mark.parametrize(
    ("text", "too_little", "enough"),
    [
        ("vary: {p: [0.3, 0.4]}\n" + PRIOR, "`{{p}}`", "{{p}}"),
        (COUNTS, "{{total}}", "{{tails}}"),
        (COUNTS, "", "{{data}}"),
        ("vary: {k: [3, 4]}\n" + COUNTS.replace("3", "k"), "", "{{heads}}"),
        (FLIPS + "data: {heads: 3, tails: 2, until: tails}", "{{tails}}", "{{total}}"),
        (FLIPS + "groups: {a: HHT, b: HTT}", "{{heads}} {{a.heads}}", "{{a.heads}} {{b.data}}"),
        (COIN + "data: HHTH\nquestions: [{estimate: , after: 2}]", "{{heads}}", "{{data}}"),
        ("model: normal\ndata: {n: 5, mean: 2, sd: 1}", "{{mean}}", "{{mean}} {{sd}}"),
        ("model: poisson\ndata: [1, 4]\nquestions: [bootstrap]", "{{events}}", "{{data}}"),
        (
            "vary: {k: [7, 8], w: [4, 5]}\n" + COIN + "data: {heads: {1: w, 2: 1}, flips: k}",
            "{{total}} {{heads}} {{tails}}",
            "{{k}} {{w}}",
        ),
        (
            "vary: {n: [10, 20], data: prior}\n" + FLIPS + "data: {heads: 3, flips: n}",
            "{{tails}}",
            "{{tails}} {{heads}}",
        ),
        (TESTS, "{{a}}", "{{a}} {{b}}"),
    ],
)
def test_with_no_scaffold_the_text_must_give_all_that_changes(text, too_little, enough):
    text = f"scaffold: none\n{text}\nintro: Given "
    assert "in the intro or an ask" in why_not(text + too_little)
    assert variants(scenario(text + enough), 2, 0)


def test_a_likelihood_that_the_student_must_find_needs_its_numbers_in_the_text():
    text = "scaffold: givens\nvary: {k: [0.1, 0.2]}\nhypotheses: [a, b]\n"
    text += "data: {likelihood: [k, 0.5]}\nintro: Given "
    assert "Put {{k}}" in why_not(text)
    assert len(variants(scenario(text + "{{k}}"), 2, 0)) == 2


def test_what_can_vary():
    typed = "hypotheses: [a, b]\ndata: {likelihood: [0.1, 0.5]}"
    formula = "model: {formula: theta * exp(-theta * y)}\nvalues: [1, 2]\ndata: [1]"
    varied = "vary: {k: [0.1, 0.2]}\n" + typed.replace("0.1", "k")
    found = [can_vary(scenario(text)) for text in (typed, formula, varied, COUNTS)]
    assert found == [False, False, True, True]


def test_handouts_hold_each_variant_and_credit_no_study(tmp_path):
    text = CASE.read_text() + "credit: From EOLIA.\noutro: Only {{prevalence}} are ill.\n"
    write(tmp_path, {"scenarios/a.yaml": text})
    folder = write_handouts(tmp_path / "scenarios/a.yaml", None, 3, 7).folder
    sheets, key = pdf_text(folder / "worksheet.pdf"), pdf_text(folder / "key.pdf")
    rows = list(csv.DictReader((folder / "answers.csv").read_text("utf-8-sig").splitlines()))
    told = re.findall(r"affects (\S+) of people, and the test finds (\S+) of", sheets)
    assert told == [(row["prevalence"], row["caught"]) for row in rows] and len(rows) == 3
    assert not re.search("EOLIA|simulated|are ill", sheets + key)


def test_the_example_has_thirty_variants():
    lesson = read_work(ROOT / "scenarios/03-a-few-hypotheses/05-screening.yaml")
    assert not repeats(variants(lesson, 30, 0), 30)


@settings(max_examples=15)
@given(st.sets(st.integers(1, 99), min_size=2, max_size=5), st.integers(4, 12), st.integers(0, 99))
def test_each_key_follows_from_the_numbers_in_the_text(percents, least, seed):
    lesson = scenario(
        f"vary:\n  p: [{', '.join(f'{n}%' for n in percents)}]\n"
        f"  n: {{from: {least}, to: 14}}\n  bias: [1/3, 0.25, 70%]\n  data: prior\n"
        "scaffold: none\nintro: Given {{p}} {{bias}} {{n}} {{heads}}\n"
        "coins: {bent: bias, fair: 0.5}\nprior: [p, 1 - p]\ndata: {heads: 2, flips: n}\n"
        "questions: [{probability: {of: [bent]}}]"
    )
    for each in variants(lesson, 8, seed):
        p, bias, n, heads = (
            Fraction(word.rstrip("%")) / (100 if "%" in word else 1)
            for word in intro(each).split()[1:]
        )
        bent, fair = p * bias**heads * (1 - bias) ** (n - heads), (1 - p) / 2**n
        assert answer(each) == pytest.approx(float(bent / (bent + fair)), rel=1e-12)
        assert 0.001 <= answer(each) <= 0.999

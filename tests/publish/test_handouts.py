import csv
import re

import pytest

from bentcoin.lesson.variants import variants
from bentcoin.lesson.work import read_work
from bentcoin.publish.handouts import write_handouts
from bentcoin.reading.problems import InputError
from tests.helpers import BENT, EXAMPLES, pdf_pages, pdf_text, read, snapshot, solved, write

ASKED = "questions:\n  - most_likely:\n    note: Only of the original\n  - estimate\n"


def handouts(folder, source, count, seed=7, out=None):
    write(folder, {"scenarios/01-a.yaml": source})
    delivered = write_handouts(folder / "scenarios/01-a.yaml", out, count, seed)
    return delivered.folder, delivered.remarks


def test_each_variant_has_its_own_sheet_key_and_row(tmp_path):
    out, remarks = handouts(tmp_path, BENT + ASKED, 6)
    assert (out, (out / ".gitignore").read_text()) == (tmp_path / "handouts/a", "*\n")
    assert len(remarks) == 1 and remarks[0].startswith("Variant 2 has answers that are in the site")
    rows = list(csv.DictReader((out / "answers.csv").read_text().splitlines()))
    assert len({row["data"] for row in rows}) == 6
    pages, keys = (
        pdf_pages(out / "worksheet.pdf"),
        re.split(r"Bent \(Variant \d\)", pdf_text(out / "key.pdf"))[1:],
    )
    for number, (row, key) in enumerate(zip(rows, keys, strict=True), 1):
        heads = int(re.match(r"heads (\d+)", row["data"])[1])
        leader, mean = solved(
            {
                "coins": {"points": 11},
                "data": {"heads": heads, "flips": 12},
                "questions": ["most_likely", "estimate"],
            }
        )["answers"]
        assert (row["1 most_likely"], float(row["2 estimate"])) == (
            leader["value"][0],
            pytest.approx(mean["value"]),
        )
        (first,) = [i for i, page in enumerate(pages) if f"(Variant {number})" in page]
        assert first % 2 == 0 and f"with {heads} head" in pages[first]
        assert f"Coin {leader['value'][0]} (bias" in key and "Only of the original" not in key
    assert "Answer" not in " ".join(pages)


def test_a_sheet_of_odd_length_is_padded_for_two_sided_printing(tmp_path):
    out, _ = handouts(
        tmp_path, {"coins": {"a": 0.4}, "data": "HTH", "questions": [], "show": []}, 3
    )
    pages = pdf_pages(out / "worksheet.pdf")
    assert [i for i, page in enumerate(pages) if "Name" in page] == [0, 2, 4] and len(pages) == 6


def test_the_seed_decides_the_sheets(tmp_path):
    same, again, other = (snapshot(handouts(tmp_path, BENT, 2, seed)[0]) for seed in (1, 1, 2))
    assert same == again and same["answers.csv"] != other["answers.csv"]


def test_it_says_when_the_sample_is_too_small(tmp_path):
    _, (remark, _) = handouts(tmp_path, {"coins": [0.5], "data": "HT"}, 5)
    assert "only 3 different sets of counts" in remark and "Only 4 have distinct data" in remark


def test_a_plain_run_leaves_a_class_its_key_and_answers(tmp_path):
    out, _ = handouts(tmp_path, BENT, 2)
    before = snapshot(out)
    with pytest.raises(InputError, match="2 variants with seed 7"):
        handouts(tmp_path, BENT, None)
    assert snapshot(out) == before


@pytest.mark.parametrize("count", [3, None])
def test_marks_and_their_key_are_never_lost(tmp_path, count):
    out = write(handouts(tmp_path, BENT, 2)[0], {"answers.csv": "marks"})
    before = snapshot(out)
    with pytest.raises(InputError, match="was edited"):
        handouts(tmp_path, BENT, count)
    assert snapshot(out) == before and "seed 7" in pdf_text(out / "key.pdf")


def test_keys_never_go_into_the_site(tmp_path):
    with pytest.raises(InputError, match="public"):
        handouts(tmp_path, BENT, None, out=tmp_path / "site/a")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_variants_keep_the_shape_of_the_data(example):
    scenario = read_work(example)
    for typed, reason in (("likelihood: {", "no model"), ("model: {formula", "a formula")):
        if typed in example.read_text(encoding="utf-8"):
            with pytest.raises(InputError, match=reason):
                variants(scenario, 2, 0)
            return
    first, second = variants(scenario, 2, 0)
    assert (first.groups, first.varied) != (second.groups, second.varied)
    assert [[b.plan for b in g.batches] for g in first.groups] == [
        [b.plan for b in g.batches] for g in scenario.groups
    ]


def test_variants_come_from_the_model():
    scenario = read(
        {
            "coins": [0.1, 0.9],
            "prior": [1, 0],
            "misread": {"tails": 0.5},
            "data": {"heads": 0, "flips": 10**5},
        }
    )
    assert all(
        abs(variant.groups[0].batches[0].counts[0] - 55_000) < 800
        for variant in variants(scenario, 5, 0)
    )

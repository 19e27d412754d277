"""What `publish: practice` puts in the site, and what it refuses."""

import json
import re
from contextlib import suppress
from itertools import product

import pytest

from bentcoin.lesson import practice
from bentcoin.lesson.asking import question_names
from bentcoin.lesson.copies import in_variants, original
from bentcoin.lesson.statement import statement
from bentcoin.publish.build import build, check
from bentcoin.publish.handouts import write_handouts
from bentcoin.publish.output import MANIFEST
from bentcoin.publish.preview import Preview
from bentcoin.reading.problems import InputError
from bentcoin.render.document import Writer, plain
from bentcoin.render.templating import templates_for
from tests.helpers import ROOT, Page, read, refusal, snapshot, write
from tests.lesson.test_combinations import MODELS, MODIFIED, QUESTIONS

COINS = {"publish": "practice", "practice": 3, "coins": [0.2, 0.5, 0.8], "data": "HHTHHHT"}
FIXED = {
    "publish": "practice",
    "hypotheses": ["ill", "well"],
    "data": {"likelihood": {"ill": 0.9, "well": 0.1}},
}


def built(folder, files, *, pdf=False):
    write(folder, files)
    build(folder, folder / "site", pdf=pdf)
    return snapshot(folder / "site")


def own(site, address="a"):
    return {n[len(address) + 1 :]: data for n, data in site.items() if n.startswith(f"{address}/")}


def keys(html):
    return [
        json.loads(given["data-key"]) for tag, given in Page(html.decode()).tags if tag == "form"
    ]


def following(html):
    return re.findall(r'<a href="([^"#]*)#round"', html.decode())


def numbers(copies):
    return [copy.problems[0].scenario.groups[0].batches for copy in copies]


def test_the_rounds_lead_on_and_come_round(tmp_path):
    site = built(tmp_path, {"scenarios/a.yaml": COINS}, pdf=True)
    files, names = own(site), ["index.html", "round-2.html", "round-3.html"]
    assert {*files} == {*names, "card.svg", "worksheet.pdf"}
    assert [following(files[name]) for name in names] == [[n] for n in (*names[1:], names[0])]
    assert [b"goes back to the first" in files[name] for name in names] == [False, False, True]
    assert [b"worksheet.pdf" in files[name] for name in names] == [True, False, False]
    assert all(files[name].count(b"<figure id") == 1 for name in names)
    assert b'"badge">Practice<' in files["index.html"] and b">Practice<" in site["index.html"]


@pytest.mark.parametrize("source", [FIXED, {**COINS, "practice": 1}])
def test_one_round_offers_no_other(tmp_path, source):
    files = own(built(tmp_path, {"scenarios/a.yaml": source}))
    assert {*files} == {"index.html", "card.svg"}
    assert b"Another one" not in files["index.html"] and b"Round 1" not in files["index.html"]


def test_no_two_rounds_are_alike():
    scenario = read({**COINS, "data": "HHT"})
    found = practice.rounds(scenario, original(scenario), 10)
    heads = [batches[0].counts[0] for batches in numbers(found)]
    assert heads[0] == 2 and sorted(heads) == [0, 1, 2, 3]


def test_the_rounds_are_not_those_of_a_small_seed():
    scenario = read({**COINS, "data": "HT" * 15})
    ours = numbers(practice.rounds(scenario, original(scenario), 10))
    assert len(ours) == read(FIXED).practice == 10
    for seed in range(5):
        assert not {*ours} & {*numbers(in_variants(scenario, 10, seed)[0])}


def test_a_sheet_has_the_boxes_of_all_its_problems(tmp_path):
    sheet = {"publish": "practice", "practice": 2, "problems": ["b", {"title": "Fixed", **FIXED}]}
    files = {"scenarios/a.yaml": sheet, "scenarios/b.yaml": {**COINS, "practice": 1}}
    site = built(tmp_path, {**files, "scenarios/c.yaml": FIXED})
    assert keys(site["a/index.html"]) == keys(site["b/index.html"]) + keys(site["c/index.html"])
    assert keys(site["a/round-2.html"]) != keys(site["a/index.html"])
    headings = re.findall(rb"<h([23]) ", site["a/index.html"])
    assert headings.count(b"2") == 2 and b"3" in headings


@pytest.mark.parametrize("publish", ["exercise", "draft"])
@pytest.mark.parametrize("is_inline", [False, True])
def test_a_withheld_problem_is_refused(tmp_path, publish, is_inline):
    secret = {**FIXED, "publish": publish}
    sheet = {"publish": "practice", "problems": [secret if is_inline else "b"]}
    with pytest.raises(InputError, match=f"has publish: {publish}.*Take it off this sheet"):
        built(tmp_path, {"scenarios/a.yaml": sheet, "scenarios/b.yaml": secret})
    assert not (tmp_path / "site" / "a").exists()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"publish": "exercise"}, "Set publish: practice"),
        ({"practice": 51}, "50"),
        ({"practice": 0}, "practice"),
        ({"publish": "practise"}, "Did you mean"),
    ],
)
def test_refusals(change, words):
    (problem,) = refusal({**COINS, **change})
    assert words in problem.message


def test_text_that_other_rounds_would_make_false_is_refused(tmp_path):
    source = {**COINS, "data": {"heads": 13, "tails": 7}, "intro": "We saw 13 heads in 20 flips."}
    with pytest.raises(InputError, match="set practice: 1"):
        check(write(tmp_path, {"scenarios/a.yaml": source}))
    assert "a/index.html" in built(tmp_path, {"scenarios/a.yaml": {**source, "practice": 1}})


def test_an_incremental_build_equals_a_fresh_one(tmp_path):
    for step, source in enumerate(
        [COINS, {**COINS, "practice": 2}, {**FIXED, "publish": "exercise"}]
    ):
        files = {"scenarios/a.yaml": source}
        assert built(tmp_path / "kept", files) == built(tmp_path / str(step), files)


def test_the_preview_draws_no_more_than_a_page_needs(tmp_path, monkeypatch):
    site, asked = built(tmp_path, {"scenarios/a.yaml": COINS}), []

    def counted(work, count, seed):
        asked.append(count)
        return in_variants(work, count, seed)

    monkeypatch.setattr(practice, "in_variants", counted)
    preview = Preview(tmp_path)
    preview.refresh()
    assert preview.file("index.html") and asked == []
    assert keys(preview.file("a/index.html")) == keys(site["a/index.html"]) and asked == [2]
    assert preview.file("a/round-3.html") == site["a/round-3.html"]
    assert preview.file("a/round-4.html") is None


def test_a_frame_that_knows_of_no_practice(tmp_path):
    frame = """{{ "Draft" if around.publish not in ("lesson", "exercise") }}Mine {{ body }}"""
    files = {"scenarios/a.yaml": FIXED, "templates/web/lesson.html.j2": frame}
    page = built(tmp_path, files)["a/index.html"].decode()
    assert page.startswith("Mine") and ">Practice<" in page
    assert "assets/practice.js" in page and "assets/practice.css" in page


def test_the_working_ends_with_what_each_box_wants(tmp_path):
    tied = {**COINS, "coins": [0.1, 0.4, 0.6], "data": "HT", "questions": ["most_likely"]}
    site = built(tmp_path, {"scenarios/a.yaml": tied})
    assert "For the box: coin 1 or coin 2." in Page(site["a/index.html"].decode()).text


def test_with_no_questions_the_posterior_is_folded(tmp_path):
    page = built(tmp_path, {"scenarios/a.yaml": {**FIXED, "questions": []}})["a/index.html"]
    assert not keys(page) and b"<summary>The posterior, worked out" in page


def test_a_lost_manifest_leaves_no_round_behind(tmp_path):
    built(tmp_path, {"scenarios/a.yaml": COINS})
    (tmp_path / "site" / MANIFEST).unlink()
    with pytest.raises(InputError, match=r"round-2\.html.*stay public"):
        built(tmp_path, {"scenarios/a.yaml": {**FIXED, "publish": "exercise"}})


def test_an_exam_is_warned_of_a_practice_page(tmp_path):
    write(tmp_path, {"scenarios/a.yaml": FIXED, "private/exam.yaml": {"problems": ["a", COINS]}})
    delivered = write_handouts(tmp_path / "private/exam.yaml", tmp_path / "out", 1, 0, "moodle")
    assert any("its answers are in the site" in remark for remark in delivered.remarks)


def hint(source, question):
    stated = statement(read(source | {"questions": [question]}))
    (asked,) = stated.questions
    words = Writer(templates_for(ROOT), stated).part("hints")
    return asked.kind, "" if asked.kind == "own" else plain(words.hint(asked))


def test_every_kind_of_question_has_a_hint():
    hinted = set()
    for name, question in product(("priors", "groups", "two tests"), QUESTIONS + MODIFIED):
        with suppress(InputError):
            kind, words = hint(MODELS[name], question)
            hinted |= {kind} if words.endswith(".") else set()
    assert hinted == {*question_names()} - {"own"}


@pytest.mark.parametrize(
    ("source", "question", "words"),
    [
        (COINS, "estimate", "For each coin, multiply its likelihood by its prior"),
        (MODELS["uncertain count"], "estimate", "Find a posterior for each count"),
        (COINS, {"estimate": None, "after": 0}, "This comes before any data"),
        (COINS, {"estimate": None, "after": 2}, "Use only the first 2 flips."),
        (COINS, {"likelihood": 0.5}, "Take the bias to be exactly 0.5"),
    ],
)
def test_a_hint_starts_where_its_question_does(source, question, words):
    assert hint(source, question)[1].startswith(words)

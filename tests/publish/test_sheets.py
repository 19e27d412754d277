import csv
import json
from fractions import Fraction

import pytest

from bentcoin.lesson.copies import in_variants
from bentcoin.lesson.work import read_work
from bentcoin.publish.build import build, check
from bentcoin.publish.handouts import write_handouts
from bentcoin.reading.problems import InputError
from tests.helpers import BENT, Page, bentcoin, pdf_pages, pdf_text, snapshot, write

TWO = {"coins": [0.5, 1], "data": "HH", "questions": [{"probability": {"of": [1]}, "marks": 2}]}
THREE = {
    "title": "Three coins",
    "coins": [0.2, 0.5, 0.8],
    "data": "HHTHHTHHHT",
    "questions": [{"most_likely": None, "marks": 1}, {"estimate": None, "marks": 2.5}],
}
TYPED = {"hypotheses": ["A", "B"], "data": {"likelihood": {"A": 0.5, "B": 0.25}}}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="{}"/></svg>'


def sheet(*problems, **keys):
    return {"title": "Homework", "problems": list(problems), **keys}


def page(site, address):
    return Page((site / address / "index.html").read_text(encoding="utf-8"))


def built(course, files, **options):
    build(write(course, files), course / "site", **{"pdf": False} | options)
    return course / "site"


def test_a_worksheet_has_one_name_line_parts_marks_and_running_page_numbers(tmp_path):
    write(
        tmp_path, {"scenarios/01-three.yaml": THREE, "scenarios/h.yaml": sheet("three", TWO, TWO)}
    )
    out = write_handouts(tmp_path / "scenarios/h.yaml", None, None, 0).folder
    pages = pdf_pages(out / "worksheet.pdf")
    text = " ".join(pages)
    assert text.count("Name") == 1
    order = ["Total: 7.5 marks", "Problem 1: Three coins [3.5 marks]", "(a)", "[1 mark]", "(b)"]
    places = [text.index(words) for words in (*order, "Problem 2 [2 marks]", "Problem 3")]
    assert places == sorted(places)
    assert text.count("(a)") == 1  # a lone question is no part
    assert len(pages) > 1
    assert all(each.endswith(f" {number}") for number, each in enumerate(pages, 1))
    assert "Table 3" in text
    assert "2 0.8" in pdf_text(out / "short-key.pdf")


def test_the_short_key_and_the_table_follow_each_variant(tmp_path):
    write(tmp_path, {"h.yaml": sheet(THREE, {**TYPED, "questions": ["most_likely"]})})
    delivered = write_handouts(tmp_path / "h.yaml", None, 6, 3)
    assert "Problem 2 is the same in every variant" in " ".join(delivered.remarks)
    with (delivered.folder / "answers.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    (short,) = pdf_pages(delivered.folder / "short-key.pdf")
    lines = short.split("Variant ")[1:]
    assert len({row["1 data"] for row in rows}) == len(lines) == 6
    for row, line in zip(rows, lines, strict=True):
        heads = int(row["1 data"].split()[1].strip(","))
        weights = {
            b: b**heads * (1 - b) ** (10 - heads) for b in map(Fraction, ("0.2", "0.5", "0.8"))
        }
        mean = float(sum(b * w for b, w in weights.items()) / sum(weights.values()))
        assert float(row["1b estimate"]) == pytest.approx(mean)
        assert float(line.split("1(b) ")[1].split(";")[0]) == pytest.approx(mean, abs=5e-4)
        assert row["2 most_likely"] == "A"


def test_students_who_share_one_problem_seldom_share_the_next(tmp_path):
    work = read_work(write(tmp_path, {"h.yaml": sheet(THREE, THREE)}) / "h.yaml")
    few, many = (
        [
            tuple(p.scenario.groups[0].batches for p in c.problems)
            for c in in_variants(work, n, 1)[0]
        ]
        for n in (4, 30)
    )
    assert len(set(many)) > 25
    assert many[:4] == few


def test_scaffold_is_the_problems_then_the_sheets_then_the_scenarios(tmp_path):
    own = {**THREE, "intro": "Text.", "scaffold": "none"}
    files = {
        "own.yaml": own,
        "a.yaml": sheet("own", {"use": "own", "scaffold": "steps"}, TWO, own, scaffold="givens"),
        "b.yaml": sheet("own", TWO),
    }
    write(tmp_path, files)
    a, b = ([p.scaffold for p in read_work(tmp_path / f"{n}.yaml").problems] for n in "ab")
    assert (a, b) == (["givens", "steps", "givens", "none"], ["none", "steps"])


def test_problems_from_different_folders_keep_their_own_images_and_links(tmp_path):
    files = {"scenarios/h.yaml": sheet("x/p", "y/p", publish="lesson")}
    for radius, folder in enumerate("xy", 1):
        intro = "![A coin](coin.svg) [Next](q.yaml)"
        files |= {
            f"scenarios/{folder}/p.yaml": {**TWO, "intro": intro},
            f"scenarios/{folder}/q.yaml": BENT,
            f"scenarios/{folder}/coin.svg": SVG.format(radius),
        }
    site = built(tmp_path, files, pdf=True)
    found = page(site, "h")
    images = [(site / "h" / a["src"]).read_text() for tag, a in found.tags if tag == "img"]
    assert ['r="1"' in images[0], 'r="2"' in images[1]] == [True, True]
    links = [a["href"] for tag, a in found.tags if tag == "a" and "/q/" in a["href"]]
    assert links == ["../x/q/index.html", "../y/q/index.html"]
    assert len(found.ids) == len(set(found.ids))


@pytest.mark.parametrize(
    ("problems", "words"),
    [
        (["thre"], "Did you mean 'three'?"),
        (["same"], "Put its folder before it"),
        (["h"], "names no one scenario"),
        (["other"], "is a sheet or a page"),
        (["../private/secret.yaml"], "itself in private"),
        ([{"use": "three", "marks": 2}], "asks 2 questions"),
        ([{"use": "three", "data": "HH"}], "not a key here"),
        ([sheet(TWO)], "a problem is a scenario"),
        ([], "from 1 to 50"),
        (["three"] * 51, "from 1 to 50"),
        ([TWO, {**TWO, "data": "HX"}], "not one of the outcomes"),
    ],
)
def test_a_mistake_in_a_sheet_is_shown_there(tmp_path, problems, words):
    files = {f"scenarios/{name}.yaml": THREE for name in ("three", "x/same", "y/same")}
    files |= {"scenarios/other.yaml": sheet(TWO), "private/secret.yaml": TWO}
    write(tmp_path, files | {"scenarios/h.yaml": sheet(*problems)})
    with pytest.raises(InputError) as caught:
        read_work(tmp_path / "scenarios/h.yaml")
    (problem,) = caught.value.problems
    assert words in problem.message
    assert problem.place.file.endswith("h.yaml")
    assert problem.place.line > 1


def test_a_misspelt_list_of_problems_is_named(tmp_path):
    write(tmp_path, {"h.yaml": {"title": "H", "problem": [TWO]}})
    with pytest.raises(InputError, match="Did you mean 'problems'"):
        read_work(tmp_path / "h.yaml")


def test_a_sheet_is_remade_when_what_it_uses_changes(tmp_path):
    files = {"scenarios/x/p.yaml": TWO, "scenarios/h.yaml": sheet("p", publish="lesson")}
    site = built(tmp_path, files)
    assert build(tmp_path, site, pdf=False).made == 0
    built(tmp_path, {"scenarios/x/p.yaml": {**TWO, "data": "HHH"}})
    (result,) = json.loads((site / "h/results.json").read_bytes())["problems"]
    assert result["answers"][0]["value"] == pytest.approx(8 / 9)
    build(tmp_path, tmp_path / "fresh", pdf=False)
    assert snapshot(site) == snapshot(tmp_path / "fresh")
    with pytest.raises(InputError, match="could be any of"):
        built(tmp_path, {"scenarios/y/p.yaml": TWO})


def test_solve_takes_a_sheet(tmp_path):
    source = write(tmp_path, {"h.yaml": sheet(TWO, THREE)}) / "h.yaml"
    assert json.loads(bentcoin("solve", source, "--json").stdout)["problems"][0]["answers"][0][
        "value"
    ] == pytest.approx(0.8)
    assert "Problem 2: Three coins" in bentcoin("solve", source).stdout


def test_a_page_of_prose(tmp_path):
    text = "# Aims\r\nSee [this](../a.yaml): $x^2$ {{total}}.\r\n## More\r\nText\r\n# Dates\r\nSoon"
    files = {
        "scenarios/a.yaml": BENT,
        "scenarios/syllabus.yaml": {"title": "Syllabus", "text": {"file": "notes/s.md"}},
        "scenarios/notes/s.md": "\ufeff" + text,
        "scenarios/notes/unnamed.md": "Unpublished",
    }
    site = built(tmp_path, files, pdf=True)
    found = page(site, "syllabus")
    assert [tag for tag, _ in found.tags if tag in ("h2", "h3")] == ["h2", "h3", "h2"]
    assert ("a", {"href": "../a/index.html"}) in found.tags
    assert "{{total}}" in pdf_text(site / "syllabus/lesson.pdf")
    assert not any(b"Unpublished" in data for data in snapshot(site).values())
    assert all((site / a["src"]).exists() for tag, a in page(site, "").tags if tag == "img")
    assert "Later" in page(built(tmp_path, {"scenarios/notes/s.md": "Later"}), "syllabus").text
    assert "page of prose" in bentcoin("solve", tmp_path / "scenarios/syllabus.yaml").stderr
    write(tmp_path, {"scenarios/notes/s.md": "Fine.\n\n![](none.png)"})
    with pytest.raises(InputError, match=r"s\.md:3:"):
        check(tmp_path)

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bentcoin.publish.build import build
from bentcoin.publish.handouts import write_handouts
from bentcoin.render.inlines import plain_text
from tests.helpers import Page, document, pdf_text, prose, runs_of_text, write

AWKWARD = ['#read("/x") $5 \\ @b', "</script><b>*x*_y_", "=1+{{ 2 }}%^~&amp;"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    one, two, three = AWKWARD
    scenario = {
        "title": one,
        "intro": 'Pay $5 or $10. <img src=x onerror=y> {{ 6 * 7 }} #panic()\n\n$\\text{a "q" #b @c \\$ \\\\ d}$\n\n```',
        "coins": {one: 0.2, two: 0.5, three: 0.8},
        "outcomes": [two, three],
        "words": {"hypothesis": "a*b", "trial": "c_d$", "parameter": "e{f}"},
        "priors": {one: "uniform", two: [1, 2, 3]},
        "data": [two, three, three],
        "questions": [
            {"why": [two, three], "ask": "Is 7*8*9 <i> $x^y$?"},
            "most_likely",
            "predict",
            "estimate",
        ],
    }
    course = write(
        tmp_path_factory.mktemp("awkward"),
        {"scenarios/a.yaml": scenario, "course.yaml": {"title": two}},
    )
    build(course, course / "site")
    write_handouts(course / "scenarios/a.yaml", None, 3, 0)
    return course


def test_the_page(folder):
    for name in ("a/index.html", "index.html"):
        page = Page((folder / "site" / name).read_text(encoding="utf-8"))
        assert AWKWARD[0] in page.text and AWKWARD[1] in page.text
        assert not any("onerror" in attributes for _, attributes in page.tags)
        assert not any("\U000f0000" <= character <= "\U000f007f" for character in page.text)
    html = (folder / "site/a/index.html").read_text(encoding="utf-8")
    for typed in (
        *AWKWARD,
        "Pay $5 or $10. <img src=x onerror=y> {{ 6 * 7 }}",
        "Is 7*8*9 <i>",
        'a "q" #b @c $ \\ d',
        "The recipe",
    ):
        assert typed in Page(html).text
    explorer = json.loads(html.split('<script type="application/json">')[1].split("</script>")[0])
    assert explorer["priors"][1]["name"] == AWKWARD[1]


@pytest.mark.parametrize("name", ["lesson", "worksheet", "key"])
def test_the_pdfs(folder, name):
    text = pdf_text(folder / f"site/a/{name}.pdf").replace(" ", "")
    for typed in (*AWKWARD, "#panic()", 'a "q" #b @c $ \\ d'):
        assert typed.replace(" ", "") in text


@pytest.mark.parametrize("name", ["site/a/table.csv", "handouts/a/answers.csv"])
def test_no_cell_runs_as_a_formula(folder, name):
    cells = [
        cell
        for row in csv.reader(io.StringIO((folder / name).read_text("utf-8-sig")))
        for cell in row
    ]
    assert any(AWKWARD[2] in cell for cell in cells)
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


@given(
    st.text("ab1 \\{}$#*_`[]()<>&\"'~^%|!-.é", min_size=1, max_size=8)
    .map(lambda s: " ".join(s.split()))
    .filter(bool)
)
def test_any_name_survives_markdown_and_latex(name):
    scenario = {"hypotheses": {name: ["x", "y"], "other": ["x"]}, "data": ["y"]}
    assert f"only “{name}” is still possible" in prose(scenario)
    formulas = [
        plain_text([t]) for run in runs_of_text(document(scenario)) for t in run if "math" in t.type
    ]
    assert any(f"P({name} ∣ data)" in formula.replace("\xa0", " ") for formula in formulas)

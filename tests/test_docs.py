import json
import re

import pytest

from bentcoin.lesson.asking import question_names
from bentcoin.lesson.schema import schema_text
from bentcoin.lesson.showing import NAMES as VIEWS
from bentcoin.publish.build import build
from bentcoin.publish.handouts import write_handouts
from tests.helpers import BENT, EXAMPLES, ROOT, pdf_text, write
from tests.workbooks import workbook

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
DATA_FILES = {
    "scenarios/syllabus.md": "# Week 1\nCoins.",
    "scenarios/flips.csv": "result\nH\nT",
    "scenarios/depths.csv": "site;depth\nnorth;5,2\nnorth;NA\nsouth;4,75",
    "scenarios/survey.csv": "id,Smoker\n,Response\n1,2\n2,1\n3,9",
    "scenarios/titanic.csv": "Class,Survived,Freq\n1st,No,122\n1st,Yes,203\nCrew,No,673\nCrew,Yes,212",
    "scenarios/trial.xlsx": workbook(Trial=[["arm", "result"], ["a", "cured"], ["b", "ill"]]),
}


def code(language):
    return [
        block
        for text in PAGES.values()
        for block in re.findall(rf"(?s)```{language}\n(.*?)```", text)
    ]


def keys(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
    for child in (
        schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ()
    ):
        yield from keys(child)


@pytest.mark.parametrize("example", code("yaml"), ids=lambda example: example.split("\n")[0])
def test_example_builds(tmp_path, example):
    write(tmp_path, {"scenarios/a.yaml": example, **DATA_FILES})
    if "\nproblems:" in example:
        used = {f"scenarios/{e.name}": e.read_bytes() for e in EXAMPLES if e.stem[3:] in example}
        out = write_handouts(write(tmp_path, used) / "scenarios/a.yaml", None, None, 0).folder
        assert "Problem 2" in pdf_text(out / "key.pdf")
        return
    assert build(tmp_path, tmp_path / "site", pdf=False).made == 1


def test_the_template_example_works(tmp_path):
    (template,) = code("jinja")
    write(
        tmp_path,
        {"scenarios/a.yaml": BENT, "templates/lesson/questions/most_likely.md.j2": template},
    )
    build(tmp_path, tmp_path / "site", pdf=False)
    assert b"Bet on <strong>coin 3" in (tmp_path / "site/a/index.html").read_bytes()


def test_the_reference_is_complete():
    examples = "".join(code("yaml"))
    assert [
        key for key in keys(json.loads(schema_text())) if not re.search(rf"\b{key}\b", examples)
    ] == []
    assert all(f"| `{view}` |" in PAGES[ROOT / "docs/views.md"] for view in VIEWS)
    assert all(f"\n| `{name}" in PAGES[ROOT / "docs/questions.md"] for name in question_names())
    assert all(f"`{example.stem[3:]}`" in PAGES[ROOT / "docs/scenarios.md"] for example in EXAMPLES)


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [p.name for p in ROOT.glob("docs/*.md") if f"](docs/{p.name}) |" not in readme] == []


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(
            r"\]\(([^)#]+)#?([^)]*)\)", re.sub(r"(?s)```.*?```|`.*?`", "", text)
        ):
            path = (page.parent / target).resolve()
            assert path.exists(), f"{page.name}: {target}"
            assert not anchor or f"## {anchor.replace('-', ' ')}\n" in PAGES[path].lower()

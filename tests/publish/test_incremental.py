"""A build that remakes only what has changed gives the site that a fresh one would."""

import subprocess
import sys

import pytest

from bentcoin.publish.build import build
from bentcoin.reading.problems import InputError

COURSE = {
    "course.yaml": "title: Stats\nintro: Start with [coins](coins), or [notes](notes.txt).\n",
    "notes.txt": "Old notes.",
    "scenarios/1-coins.yaml": "title: Coins\ncoins: [0.2, 0.5]\ndata: HT\n",
    "scenarios/2-page.yaml": "title: Reading\ntext: See [the sheet](sheet).\n",
    "scenarios/3-filed.yaml": (
        "title: Filed\npublish: exercise\ncoins: [0.2, 0.5]\ndata: {file: flips.csv, column: side}\n"
    ),
    "scenarios/flips.csv": "side\nH\nT\n",
    "scenarios/4-sheet.yaml": "title: Sheet\npublish: lesson\nproblems:\n  - use: coins\n",
    "scenarios/5-drill.yaml": "title: Drill\npublish: practice\npractice: 2\nproblems:\n  - use: coins\n",
}
EDITS = [
    ("scenarios/1-coins.yaml", "data: HT", "data: HHT"),
    ("scenarios/1-coins.yaml", "title: Coins", "title: Two coins"),
    ("scenarios/2-page.yaml", "See", "Do"),
    ("scenarios/flips.csv", "T", "H"),
    ("scenarios/4-sheet.yaml", "publish: lesson", "publish: exercise"),
    ("scenarios/5-drill.yaml", "practice: 2", "practice: 1"),
    ("scenarios/3-filed.yaml", "exercise", "draft"),
    ("notes.txt", "Old", "New"),
    ("course.yaml", "Start", "Begin"),
    ("course.yaml", "title: Stats", "title: Stats\ndetail: brief"),
]


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course/scenarios").mkdir(parents=True)
    for name, text in COURSE.items():
        (tmp_path / "course" / name).write_text(text)
    return tmp_path / "course"


def built(course, site):
    build(course, site, pdf=False)
    return {p.relative_to(site): p.read_bytes() for p in site.rglob("*") if p.is_file()}


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_each_edit_gives_what_a_fresh_build_does(course, tmp_path, monkeypatch):
    monkeypatch.setattr("bentcoin.publish.workers.cores", lambda: 1)
    before = built(course, tmp_path / "site")
    for number, (name, old, new) in enumerate(EDITS):
        edit(course / name, old, new)
        after = built(course, tmp_path / "site")
        assert after != before, new
        assert after == built(course, tmp_path / f"fresh{number}"), new
        before = after
    (course / "scenarios/1-coins.yaml").rename(course / "scenarios/6-coins.yaml")
    assert built(course, tmp_path / "site") == built(course, tmp_path / "fresh")


def test_an_unchanged_home_page_is_told_when_its_link_breaks(course, tmp_path):
    edit(course / "course.yaml", "(coins)", "(drill)")
    built(course, tmp_path / "site")
    (course / "scenarios/5-drill.yaml").unlink()
    with pytest.raises(InputError, match=r"course\.yaml:2:.*is no lesson of this course"):
        built(course, tmp_path / "site")


def loaded_by(course):
    script = (
        "import sys, pathlib; from bentcoin.publish.build import build;"
        "build(pathlib.Path(), pathlib.Path('site'), pdf=False); print(*sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=course, capture_output=True, text=True, check=True
    )
    return set(run.stdout.split())


def test_an_idle_build_reads_no_yaml(course):
    (course / "scenarios/3-filed.yaml").unlink()  # the public manifest cannot name its data
    built(course, course / "site")
    assert not {"yaml", "markdown_it", "numpy"} & loaded_by(course)


def test_a_plain_coin_lesson_needs_no_scipy(tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/coins.yaml").write_text(
        "title: T\ncoins: {points: 11}\ndata: HTTHHHTHHT\n"
    )
    assert "scipy" not in loaded_by(tmp_path)

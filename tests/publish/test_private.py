"""No answer of a private, draft or withheld problem reaches the site, or git."""

import subprocess

import pytest

from bentcoin.publish import starter
from bentcoin.publish.build import build, check
from bentcoin.publish.handouts import write_handouts
from bentcoin.publish.preview import Preview
from bentcoin.reading.problems import InputError
from tests.helpers import BENT, bentcoin, pdf_text, snapshot, write

# The posterior of the second coin is 0.83² / (0.83² + 0.31²) = 0.8776.
SECRET = {
    "coins": [0.31, 0.83],
    "data": "HH",
    "outro": "Secret outro",
    "questions": [
        {"probability": {"of": [1]}, "note": "Secret note, with [a file](working.txt)."},
        {"ask": "Why?", "answer": "Secret answer"},
    ],
}
SIGNS = ("0.878", "0.8775", "0.8776", "0.122", "Secret", "working.txt")
OPEN = {"coins": [0.5, 1], "data": "HH", "questions": ["most_likely"]}


def everything(site):
    return " ".join(
        f"{name} {pdf_text(data) if name.endswith('.pdf') else data.decode()}"
        for name, data in snapshot(site).items()
        if not name.startswith("assets/") and not name.endswith(".svg")
    )


def course(folder, files):
    texts = {f"{part}/working.txt": "Secret working" for part in ("scenarios", "private")}
    return write(folder, {"scenarios/a.yaml": {"title": "A", **OPEN}, **texts, **files})


@pytest.mark.parametrize(
    "files",
    [
        {"private/exam.yaml": {"problems": [SECRET], "publish": "lesson"}},
        {"private/exam.yaml": SECRET},
        {"scenarios/exam.yaml": {"problems": [SECRET]}},
        {"scenarios/exam.yaml": {"problems": [SECRET], "publish": "exercise", "outro": "Secret"}},
        *(
            {
                "scenarios/p.yaml": {**SECRET, "publish": publish},
                "scenarios/exam.yaml": {
                    "problems": [OPEN, "p", {**SECRET, "publish": publish}],
                    "publish": "lesson",
                },
            }
            for publish in ("exercise", "draft")
        ),
    ],
)
def test_the_site_has_no_secret_answer(tmp_path, files):
    build(course(tmp_path, files), tmp_path / "site")
    public = everything(tmp_path / "site")
    assert [sign for sign in SIGNS if sign in public] == []
    exam = next(name for name in files if "exam" in name)
    key = pdf_text(write_handouts(tmp_path / exam, None, None, 0).folder / "key.pdf")
    assert all(sign in key for sign in ("0.878", "Secret note", "Secret answer"))


def test_a_sheet_that_becomes_a_draft_leaves_the_site(tmp_path):
    site = tmp_path / "site"
    build(course(tmp_path, {"scenarios/e.yaml": {"problems": [SECRET], "publish": "lesson"}}), site)
    assert "0.878" in everything(site)
    build(course(tmp_path, {"scenarios/e.yaml": {"problems": [SECRET]}}), site)
    assert [sign for sign in SIGNS if sign in everything(site)] == []


@pytest.mark.parametrize(
    "files",
    [
        {"scenarios/b.yaml": {**OPEN, "intro": "[Here](../private/working.txt)"}},
        {"scenarios/b.yaml": {**OPEN, "data": {"file": "../private/d.csv"}}},
        {"scenarios/b.yaml": {"text": {"file": "../private/working.txt"}}},
        {"course.yaml": "intro: '[Here](private/working.txt)'"},
    ],
)
def test_a_published_page_cannot_read_the_private_folder(tmp_path, files):
    with pytest.raises(InputError, match="the site never reads"):
        build(course(tmp_path, {**files, "private/d.csv": "flip\nH\nH"}), tmp_path / "site")


def test_a_mistake_in_private_stops_check_and_not_build(tmp_path):
    course(tmp_path, {"private/exam.yaml": "title: [broken"})
    assert build(tmp_path, tmp_path / "site", pdf=False).remarks == []
    for where in ("", "private", "private/exam.yaml"):
        assert "exam.yaml:1" in bentcoin("check", tmp_path / where).stderr


def test_the_preview_shows_a_private_sheet_as_a_draft(tmp_path):
    exam = {"problems": ["a", "p"], "publish": "lesson"}
    preview = Preview(course(tmp_path, {"private/exam.yaml": exam, "private/p.yaml": SECRET}))
    preview.refresh()
    html = preview.file("private/exam/index.html").decode()
    assert "0.878" in html
    assert "shown in the preview only" in html
    assert preview.file("private/exam/key.pdf").startswith(b"%PDF")


def unignored(folder):
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    listing = ["git", "ls-files", "--others", "--exclude-standard"]
    return subprocess.run(listing, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_a_new_sheet_starts_where_git_does_not_look(tmp_path):
    starter.init(tmp_path)
    path = starter.new("midterm", None, tmp_path, sheet=True)
    assert path == tmp_path / "private/midterm.yaml"
    assert check(tmp_path).remarks == []
    assert write_handouts(path, None, 3, 0).folder == tmp_path / "handouts/midterm"
    assert "midterm" not in unignored(tmp_path)


def test_an_older_course_is_mended_when_an_exam_is_first_used(tmp_path):
    course(tmp_path, {"private/a.yaml": {"problems": ["a"]}, ".gitignore": "/site/\n"})
    assert "git does not ignore private" in check(tmp_path).remarks[0]
    delivered = write_handouts(tmp_path / "private/a.yaml", None, None, 0)
    assert "private" not in unignored(tmp_path)
    assert "whose answers are in the site" in " ".join(delivered.remarks)
    assert delivered.folder == tmp_path / "handouts/private/a"
    public = write_handouts(tmp_path / "scenarios/a.yaml", None, None, 0)
    assert public.folder == tmp_path / "handouts/a"


@pytest.mark.parametrize("kind", ["moodle", "canvas", "slides", "figures"])
def test_an_export_is_kept_as_safely_as_handouts(tmp_path, kind):
    source = write(tmp_path, {"scenarios/a.yaml": BENT}) / "scenarios/a.yaml"
    out = tmp_path / "handouts/a"

    def run(*more):
        return bentcoin("export", source, "--to", kind, "--variants", 2, *more)

    assert "public" in run("--out", tmp_path / "site/a").stderr
    assert run().returncode == 0
    assert "handouts" not in unignored(tmp_path)
    with pytest.raises(InputError, match="keys would be public"):
        build(tmp_path, tmp_path / "handouts")
    first = snapshot(out)
    assert bentcoin("handouts", source).returncode == 0
    assert first.items() <= snapshot(out).items()
    assert "The earlier files are in" in run("--seed", 1).stderr
    assert (out / "key.pdf").exists()

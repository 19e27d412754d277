import json

import jsonschema
import pytest
import yaml

from bentcoin.lesson.asking import BESIDE_A_QUESTION, question_names
from bentcoin.lesson.reader import KEYS
from bentcoin.lesson.schema import schema_text
from bentcoin.lesson.showing import NAMES as VIEWS
from bentcoin.publish import starter
from bentcoin.publish.build import check
from bentcoin.publish.survey import survey
from bentcoin.reading.problems import InputError
from tests.helpers import BENT, COURSE, EXAMPLES, ROOT, snapshot, write

SCHEMA = json.loads(schema_text())
VALID = [*COURSE, *ROOT.glob("tests/cases/core/*.yaml"), *ROOT.glob("tests/cases/models/*.yaml")]


def as_an_editor_reads(path):
    return json.loads(json.dumps(yaml.safe_load(path.read_bytes())))


def test_a_new_course_takes_every_example(tmp_path):
    (remark,) = starter.init(tmp_path)
    line = int(remark.split("line ")[1].split()[0])
    assert (
        starter.UNKNOWN_SOURCE in (tmp_path / starter.WORKFLOW).read_text().splitlines()[line - 1]
    )
    added = [starter.new(f"part/{e.stem}", e.stem[3:], tmp_path) for e in EXAMPLES]
    added.append(starter.new("it's week-1", None, tmp_path / "scenarios"))
    added += [
        starter.new(f"exam-{like}", like, tmp_path, sheet=True) for like in (None, "sample-exam")
    ]
    assert check(tmp_path).lessons == len(EXAMPLES) + 4
    for path in added:
        pointer = path.read_text(encoding="utf-8").splitlines()[0].partition("$schema=")[2]
        jsonschema.validate(
            as_an_editor_reads(path), json.loads((path.parent / pointer).read_bytes())
        )


def test_nothing_is_overwritten(tmp_path):
    write(tmp_path, {".gitignore": "mine", "scenarios/a.yaml": "mine"})
    starter.init(tmp_path)
    before = snapshot(tmp_path)
    assert before[".gitignore"] == b"mine"
    with pytest.raises(InputError, match="already"):
        starter.init(tmp_path)
    for name in ("a", "02-A", "../out", "assets"):
        with pytest.raises(InputError):
            starter.new(name, None, tmp_path)
    with pytest.raises(InputError, match="'bent-coins'"):
        starter.new("b", "bentcoins", tmp_path)
    assert snapshot(tmp_path) == before


def test_a_date_keeps_its_name(tmp_path):
    starter.init(tmp_path)
    names = ["2027-01-15", "2027-02-15", "2028-01-15-two-coins", "15-01-2027", "03-2027-03-01"]
    for name in names:
        starter.new(name, None, tmp_path)
    found = survey(tmp_path, {}, pdf=False, drafts=False)
    assert not found.problems.found
    assert {job.source.address: job.summary["title"] for job in found.jobs[1:]} == {
        **{date: date for date in ("2027-01-15", "2027-02-15", "15-01-2027", "2027-03-01")},
        "2028-01-15-two-coins": "2028-01-15 two coins",
    }


@pytest.mark.parametrize(
    "name",
    [
        *("why?", "a:b", "x\ty", "NUL", "01-aux", "com1.x/b", "part./b", "b /c", "b.", "/b", "b/"),
        *("", "b.bak", "~$b", "b" * 101, "dodo \U0001f9a4", "a/b", "Part/b", "part", "other/dice"),
    ],
)
def test_a_name_that_would_not_build_everywhere_is_refused(tmp_path, name):
    write(tmp_path / "scenarios", {"a.yaml": BENT + "intro: '[x](dice)'", "part/dice.yaml": BENT})
    before = snapshot(tmp_path)
    with pytest.raises(InputError):
        starter.new(name, None, tmp_path)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("url", "public"),
    [
        ("https://github.com/owner/bentcoin.git", True),
        ("https://token@github.com/owner/bentcoin", False),
        ("ssh://git@github.com/owner/bentcoin", False),
        ("https://localhost/bentcoin", False),
        ("https://example.org/$(x)", False),
        ("file:///bentcoin", False),
    ],
)
def test_the_workflow_installs_only_from_a_public_url(url, public):
    record = json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc123"}})
    assert starter.public_source(record) == (f"git+{url}@abc123" if public else None)


def test_one_workflow_with_write_access_only_to_deploy():
    text = (ROOT / starter.WORKFLOW).read_text()
    assert text == starter.workflow(".")
    workflow = yaml.safe_load(text)
    assert "write" not in str([workflow["permissions"], workflow["jobs"]["build"]["permissions"]])
    rights = workflow["jobs"]["deploy"]["permissions"]
    assert rights == {"contents": "read", "pages": "write", "id-token": "write"}


def test_the_workflow_deploys_only_the_newest_commit_and_one_run_at_a_time():
    workflow = yaml.safe_load(starter.workflow("."))
    build, deploy = workflow["jobs"].values()
    assert workflow["concurrency"] == "pages-${{ github.ref }}"
    assert build["steps"][0]["with"]["ref"] == "${{ github.ref }}"
    assert deploy["steps"][-1]["if"] == "steps.newest.outputs.commit == needs.build.outputs.commit"


def test_the_schema_describes_what_the_reader_reads():
    properties = SCHEMA["properties"]
    questions = SCHEMA["definitions"]["question"]["properties"]
    assert (set(properties), set(questions)) == (
        {*KEYS, "problems", "text"},
        {*question_names(), *BESIDE_A_QUESTION},
    )
    assert SCHEMA["definitions"]["view"]["enum"] == list(VIEWS)
    assert all("description" in field for field in (*properties.values(), *questions.values()))
    assert (ROOT / starter.SCHEMA).read_text() == schema_text()


def test_the_schema_accepts_every_example_and_not_a_misspelling():
    validator = jsonschema.Draft7Validator(SCHEMA)
    validator.check_schema(SCHEMA)
    assert [path.name for path in VALID if not validator.is_valid(as_an_editor_reads(path))] == []
    assert not validator.is_valid(as_an_editor_reads(EXAMPLES[0]) | {"piror": "uniform"})

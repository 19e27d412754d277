import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from bentcoin.publish.build import build
from tests.helpers import BENT, ROOT, bentcoin, snapshot, solved, write


def test_solve_prints_a_table_or_json(tmp_path):
    file = write(tmp_path, {"a.yaml": BENT}) / "a.yaml"
    assert json.loads(bentcoin("solve", file, "--json").stdout) == solved(BENT)
    text = bentcoin("solve", file, env=os.environ | {"COLUMNS": "40"}).stdout
    assert (
        "K = 0.0701" in text
        and "7.48 × 10⁻⁵" in text
        and "Coin 3 (bias 0.3) is the most likely" in text
    )


@pytest.mark.parametrize(
    "arguments",
    [["solve", "scenarios/a.yaml"], ["check"], ["build"], ["handouts", "scenarios/a.yaml"]],
)
def test_a_mistake_exits_with_1_and_a_place(tmp_path, arguments):
    run = bentcoin(*arguments, cwd=write(tmp_path, {"scenarios/a.yaml": BENT + "piror: uniform"}))
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.startswith(f"{Path('scenarios/a.yaml')}:4:1: 'piror'")


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "missing.yaml"],
        ["solve", "."],
        ["build", "missing"],
        ["serve", "missing"],
        ["init", "file/x"],
    ],
)
def test_a_wrong_path_gives_no_traceback(tmp_path, arguments):
    run = bentcoin(*arguments, cwd=write(tmp_path, {"file": ""}))
    assert run.returncode == 1 and ":1:1: " in run.stderr and "Traceback" not in run.stderr


def test_empty_cells_are_reported_on_the_terminal_and_in_the_lesson(tmp_path):
    lesson = {"coins": [0.5], "data": {"file": "d.csv", "column": "b"}}
    write(tmp_path, {"scenarios/a.yaml": lesson, "scenarios/d.csv": "a,b\n1,H\n2,\n3,\n"})
    assert "2 empty cells" in bentcoin("build", tmp_path, "--no-pdf").stderr
    assert "2 empty cells" in (tmp_path / "site/a/index.html").read_text(encoding="utf-8")


def test_workers_may_be_spawned(tmp_path):
    write(tmp_path, {f"scenarios/{name}.yaml": BENT for name in "ab"})
    code = "import multiprocessing as m, bentcoin.cli as c, bentcoin.publish.workers as w; m.set_start_method('spawn'); w.cores = lambda: 2; c.main()"
    subprocess.run([sys.executable, "-c", code, "build"], cwd=tmp_path, check=True)
    build(tmp_path, tmp_path / "alone")
    assert snapshot(tmp_path / "site") == snapshot(tmp_path / "alone")


def test_the_installed_wheel_works_outside_the_checkout(tmp_path):
    source, home, course = tmp_path / "source", tmp_path / "venv", tmp_path / "my-course"
    shutil.copytree(
        ROOT,
        source,
        ignore=shutil.ignore_patterns(".*", "site", "tests", "build", "*.egg-info", "__pycache__"),
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", source],
        check=True,
        capture_output=True,
    )
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python = Path(paths["scripts"], Path(sys.executable).name if os.name == "nt" else "python")
    install = ["install", "--no-deps", "--no-index", *source.glob("dist/*.whl")]
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, *install], check=True, capture_output=True
    )
    # Only the libraries are borrowed: a folder named in a .pth file brings no editable installs.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))

    def run(*arguments, cwd=course):
        return subprocess.run(arguments, cwd=cwd, check=True, capture_output=True, text=True).stdout

    command = Path(paths["scripts"], "bentcoin")
    assert str(home) in run(python, "-c", "import bentcoin; print(bentcoin.__file__)", cwd=home)
    run(command, "init", course, cwd=tmp_path)
    run(command, "new", "week-1")
    run(command, "new", "week-2", "--like", "batches")
    assert "Built 3 lessons" in run(command, "build")
    run(command, "handouts", "scenarios/week-1.yaml", "--variants", "2")
    run(command, "new", "midterm", "--sheet")
    run(command, "handouts", "private/midterm.yaml", "--variants", "2")
    run(command, "export", "private/midterm.yaml", "--to", "moodle", "--variants", "2")
    wanted = {
        "handouts/midterm/short-key.pdf",
        "handouts/midterm/moodle.xml",
        "site/week-2/key.pdf",
        "site/assets/fonts/math.woff2",
        "handouts/week-1/answers.csv",
        ".github/workflows/pages.yml",
    }
    assert wanted <= set(snapshot(course))

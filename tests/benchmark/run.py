"""`make bench`: whole processes, timed in turn with the hand-written script.

Name parts to run only those: make bench BENCH="goals models handouts limits".
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from pathlib import Path

from . import inputs

ROUNDS = 5
EXAMPLES = Path(__file__).parents[2] / "scenarios"
BENTCOIN = [str(Path(sys.executable).with_name("bentcoin"))]
SCRIPT = [sys.executable, str(Path(__file__).with_name("script.py"))]
# A forked child starts with its parent's peak memory, so a small process does the measuring.
MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def measure(command, folder):
    """Seconds, and the peak megabytes of the largest process."""
    run = subprocess.run(
        [sys.executable, "-c", MEASURE, *command], cwd=folder, capture_output=True, text=True
    )
    if run.returncode:
        sys.exit(run.stderr)
    seconds, peak = map(float, run.stdout.split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def cold(folder, *options):
    shutil.rmtree(folder / "site", ignore_errors=True)
    return measure([*BENTCOIN, "build", *options], folder)


def medians(runs):
    return statistics.median(run[0] for run in runs), max(run[1] for run in runs)


def save_to_page(folder):
    """From a save until the browser has been told and has the new page."""
    local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [*BENTCOIN, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            root = re.search(r"http://\S+", server.stdout.readline())[0]
            page = local.open(f"{root}lesson3/").read().decode()
            time.sleep(0.3)
            start = time.perf_counter()
            (folder / "scenarios/lesson3.yaml").write_text(
                inputs.default_lesson("edited", inputs.flips(12))
            )
            local.open(root + re.search(r'"/(\.changes/[^"]+)', page)[1]).read()
            assert b"Lesson edited" in local.open(f"{root}lesson3/").read()
            return time.perf_counter() - start, 0
        finally:
            server.terminate()


def goals(scratch):
    cold(inputs.course(scratch / "warm", 1))
    measure(SCRIPT, scratch / "warm")
    runs = defaultdict(list)
    for turn in range(ROUNDS):
        one, twenty = (inputs.course(scratch / f"{size}-{turn}", size) for size in (1, 20))
        runs["script, 1 lesson"].append(measure(SCRIPT, one))
        runs["1 lesson, cold, no PDF"].append(cold(one, "--no-pdf"))
        runs["20 lessons, cold, no PDF"].append(cold(twenty, "--no-pdf"))
        runs["script, 20 lessons"].append(measure(SCRIPT, twenty))
        runs["20 lessons, cold, 60 PDFs"].append(cold(twenty))
        runs["20 lessons, nothing changed"].append(measure([*BENTCOIN, "build"], twenty))
        runs["solve"].append(measure([*BENTCOIN, "solve", "scenarios/lesson0.yaml"], one))
        runs["check, 20 lessons"].append(measure([*BENTCOIN, "check"], twenty))
        runs["save to reloaded page"].append(save_to_page(twenty))
    large = inputs.course(scratch / "200", 200)
    runs["200 lessons, cold, no PDF"].append(cold(large, "--no-pdf"))
    runs["200 lessons, cold, 600 PDFs"].append(cold(large))
    targets = {
        "20 lessons, cold, no PDF": ("script, 20 lessons", 0.4),
        "20 lessons, cold, 60 PDFs": ("script, 20 lessons", 0.8),
        "1 lesson, cold, no PDF": ("script, 1 lesson", 0.8),
        "20 lessons, nothing changed": ("script, 1 lesson", 0.1),
        "save to reloaded page": ("script, 1 lesson", 0.25),
        "solve": ("script, 1 lesson", 0.5),
        "check, 20 lessons": ("script, 1 lesson", 0.5),
        "200 lessons, cold, no PDF": ("20 lessons, cold, no PDF", 11),
        "200 lessons, cold, 600 PDFs": ("20 lessons, cold, 60 PDFs", 11),
    }
    table("Run", "Seconds", "Peak MB", "Compared with", "Ratio", "Goal")
    for name in ("script, 1 lesson", "script, 20 lessons", *targets):
        seconds, peak = medians(runs[name])
        rival, goal = targets.get(name, ("", ""))
        ratio = f"{seconds / medians(runs[rival])[0]:.2f}" if rival else ""
        row(name, f"{seconds:.2f}", f"{peak:.0f}" if peak else "", rival, ratio, goal)


def models(scratch):
    table("Example", "Build with PDFs, s", "solve, s")
    for source in sorted(EXAMPLES.rglob("*.yaml")):
        if source.stem.endswith("homework"):  # it needs other files of the course
            continue
        folder = scratch / source.stem
        folder.joinpath("scenarios").mkdir(parents=True)
        measure([*BENTCOIN, "new", "a", "--like", source.stem], folder)
        solve = measure([*BENTCOIN, "solve", "scenarios/a.yaml"], folder)
        row(source.stem[3:], f"{cold(folder)[0]:.2f}", f"{solve[0]:.2f}")


def handouts(scratch):
    table("Variants of bent-coins", "Seconds", "Peak MB")
    for count, rounds in ((30, ROUNDS), (300, 1)):
        command = [*BENTCOIN, "handouts", str(EXAMPLES / "01-bent-coins.yaml"), "--out", "out"]
        runs = [
            measure([*command, "--variants", str(count), "--seed", str(seed)], scratch)
            for seed in range(rounds)
        ]
        row(count, *(f"{figure:.1f}" for figure in medians(runs)))


def limits(scratch):
    table("Input", "At a tenth, s", "At the limit, s", "Peak MB", "Page kB")
    scales = inputs.at_scale(0.1), inputs.at_scale(1)
    (scratch / "scenarios").mkdir()
    for name in scales[0]:
        runs = []
        for scale in scales:
            text, sheet = scale[name]
            (scratch / "scenarios/a.yaml").write_text(f"title: Large\n{text}")
            (scratch / "scenarios/data.csv").write_text(sheet)
            runs.append(cold(scratch))
        page = (scratch / "site/a/index.html").stat().st_size // 1000
        row(name, f"{runs[0][0]:.1f}", f"{runs[1][0]:.1f}", f"{runs[1][1]:.0f}", page)


def table(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    parts = {part.__name__: part for part in (goals, models, handouts, limits)}
    for chosen in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[chosen](Path(scratch))

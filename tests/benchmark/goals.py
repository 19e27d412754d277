"""The parts that are timed in turn with a rival, and have goals as shares of its time."""

import shutil
from collections import defaultdict
from pathlib import Path

from . import inputs, kinds
from .measure import FIRST, SCRIPT, bentcoin, cold, measure, save_to_page, typical
from .tables import megabytes, row, seconds, table

ROOT = Path(__file__).parents[2]
ONE, TWENTY = "script, 1 lesson", "script, 20 lessons"
PAGES, PDFS = "20 lessons, cold, no PDF", "20 lessons, cold, 60 PDFs"


class Scores:
    def __init__(self):
        self.runs, self.goals = defaultdict(list), {}

    def add(self, name, run, rival="", goal=""):
        self.runs[name].append(run)
        self.goals[name] = rival, goal

    def show(self):
        table("Run", "Seconds", "Peak MB", "Compared with", "Ratio", "Goal")
        for name, (rival, goal) in self.goals.items():
            run = typical(self.runs[name])
            ratio = f"{run.seconds / typical(self.runs[rival]).seconds:.2f}" if rival else ""
            row(name, seconds(run), megabytes(run), rival, ratio, goal)


def goals(scratch, share, rounds):
    scores = Scores()
    add = scores.add
    measure(SCRIPT, inputs.course(scratch / "warm", 1))
    for turn in range(rounds):
        here = scratch / str(turn)
        one, twenty = (inputs.course(here / str(size), size) for size in (1, 20))
        unlike = inputs.written(here / "unlike", kinds.unlike())
        add(ONE, measure(SCRIPT, one))
        add("1 lesson, cold, no PDF", cold(one, "build", "--no-pdf"), ONE, 0.46)
        add("solve", bentcoin(one, "solve", "scenarios/lesson0.yaml"), ONE, 0.5)
        add(TWENTY, measure(SCRIPT, twenty))
        add(PAGES, cold(twenty, "build", "--no-pdf"), TWENTY, 0.16)
        add(PDFS, cold(twenty, "build"), TWENTY, 0.33)
        add("20 lessons, nothing changed", bentcoin(twenty, "build"), ONE, 0.05)
        add("save to reloaded page", save_to_page(twenty), ONE, 0.08)
        add("check, 20 lessons", bentcoin(twenty, "check"), ONE, 0.5)
        add("20 unlike lessons, cold, no PDF", cold(unlike, "build", "--no-pdf"), TWENTY)
        add("20 unlike lessons, cold, 60 PDFs", cold(unlike, "build"), TWENTY)
        quiz = _variants(here, inputs.sheet(4, _coins), 100 * share, "export", "--to", "moodle")
        add("100 variants of four problems, Moodle XML", quiz, TWENTY, 1.0)
        paper = _variants(here, _coins(), 400 * share, "handouts")
        add("400 variants on paper", paper, TWENTY, "1.3, in 600 MB")
    paper = _variants(scratch, _coins(), 1000 * share, "handouts")
    add("1,000 variants on paper", paper, TWENTY, "1 GB")
    scores.show()


def _coins():
    return f"{inputs.grid(10)}data: {inputs.flips(24)}\n"


def _variants(scratch, scenario, count, command, *options):
    folder = inputs.written(scratch / command, [scenario])
    run = bentcoin(folder, command, FIRST, "--variants", max(2, int(count)), *options)
    assert "the rest are repeats" not in run.remarks, run.remarks
    return run


def courses(scratch, share):
    scores = Scores()
    twenty = inputs.course(scratch / "twenty", 20)
    large = inputs.course(scratch / "large", int(200 * share))
    for options, rival, name in ((["--no-pdf"], PAGES, "no PDF"), ([], PDFS, "600 PDFs")):
        scores.add(rival, cold(twenty, "build", *options))
        scores.add(f"200 lessons, cold, {name}", cold(large, "build", *options), rival, 11)
    examples = scratch / "examples"
    shutil.copytree(ROOT / "scenarios", examples / "scenarios")
    shutil.copy(ROOT / "course.yaml", examples)
    scores.add("the example course, cold, with PDFs", cold(examples, "build"))
    scores.add("the example course, nothing changed", bentcoin(examples, "build"))
    scores.add("the example course, check", bentcoin(examples, "check"))
    scores.show()

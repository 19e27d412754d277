"""The code under "Check it in Python or R": finding it, and judging what it prints."""

import contextlib
import io
import math
import os
import re
import tempfile
import warnings
from pathlib import Path

import numpy as np

from bentcoin.lesson.lesson import Lesson
from bentcoin.lesson.statement import statement
from bentcoin.render.blocks import Code
from bentcoin.render.document import Writer
from bentcoin.render.spreadsheets import table_csv
from bentcoin.render.templating import templates_for
from tests.helpers import ROOT, as_printed


def fold_of(results):
    writer = Writer(templates_for(ROOT), statement(results.scenario))
    writer._on_screen = True
    return writer._blocks(writer.part("check").fold(Lesson(results)))


def scripts(results):
    """By language. Empty where the fold is left out."""
    inside = (block for box in fold_of(results) for block in box.blocks)
    return {block.language: block.text for block in inside if isinstance(block, Code)}


@contextlib.contextmanager
def beside_the_table(results, script):
    before = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        if "table.csv" in script:
            Path(folder, "table.csv").write_bytes(table_csv(results))
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)


def run_python(results, script):
    printed = io.StringIO()
    with (
        beside_the_table(results, script),
        contextlib.redirect_stdout(printed),
        np.errstate(all="warn", under="ignore"),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("error")
        exec(script, {})
    return printed.getvalue()


def assert_matches(results, printed):
    """Against results.json or, for a curve, the moments that go into it."""
    record, lines = as_printed(results), printed.removesuffix("\n").split("\n")
    for case in results.solutions[0].cases.each[:2]:
        own, after = record, case.belief.after
        if name := case.group.name:
            assert lines.pop(0) == name
            own = record["groups"][name]
        rows = own.get("hypotheses")
        if case.prior.point is not None:
            assert float(lines.pop(0).split()[-1]) == 1
        elif rows and len(rows) <= 12:
            for row in rows:
                label, _, chance = lines.pop(0).rpartition(" ")
                assert not case.model.candidates.named or label == row["name"]
                assert math.isclose(float(chance), row["posterior"], rel_tol=2e-5, abs_tol=1e-30)
        else:
            found = {key: float(x) for key, x in re.findall(r"(\S+) (\S+)", lines.pop(0))}
            wanted, margin = _summary(case, after, rows)
            assert found.keys() == wanted.keys()
            for key, number in wanted.items():
                assert math.isclose(found[key], number, rel_tol=1e-11, abs_tol=margin), key
    assert not lines


def _summary(case, after, rows):
    if not case.model.candidates.unknown:
        return {"highest": max(row["posterior"] for row in rows)}, 1e-7
    if rows:
        pairs = [(row[case.model.unknown.term], row["posterior"]) for row in rows]
        mean = math.fsum(value * chance for value, chance in pairs)
        sd = math.sqrt(math.fsum((value - mean) ** 2 * chance for value, chance in pairs))
        return {"mean": mean, "sd": sd}, 1e-5 * sd + 1e-14 * abs(mean) + 1e-30
    margin = 1.1 * float(after.width) * 10.0 ** -(min(case.model.digits, 5) + 1)
    wanted = {"mean" if after.mean is not None else "median": float(after.centre)}
    return wanted | ({} if after.sd is None else {"sd": float(after.sd)}), margin

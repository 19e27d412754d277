"""Scenarios in cases/, each beside results that were computed independently."""

import json
import math

import pytest

from bentcoin.lesson.results import solve
from bentcoin.lesson.sheet import problems_of
from bentcoin.lesson.work import read_work
from bentcoin.reading.problems import InputError
from tests.helpers import ROOT, as_printed

CASES = sorted((ROOT / "tests/cases").rglob("*.yaml"))


def assert_contains(got, wanted, tolerance):
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            assert_contains(got[key], value, tolerance)
    elif isinstance(wanted, list):
        for item, value in zip(got, wanted, strict=True):
            assert_contains(item, value, tolerance)
    elif isinstance(wanted, int | float):
        assert math.isclose(got, wanted, rel_tol=tolerance, abs_tol=1e-290)
    else:
        assert got == wanted


@pytest.mark.parametrize("case", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_case(case):
    wanted = json.loads(case.with_suffix(".json").read_bytes())
    if refused := wanted.get("refused"):
        with pytest.raises(InputError) as caught:
            solve(read_work(case))
        message = str(caught.value)
        line = f"{refused['line']}:" if "line" in refused else ""
        assert f"{case.name}:{line}" in message
        assert all(word in message.replace(str(case), "").lower() for word in refused["mentions"])
    else:
        tolerance = wanted.pop("tolerance", 1e-7)
        records = [as_printed(solve(each)) for each in problems_of(read_work(case))]
        found = {"problems": records} if "problems" in wanted else records[0]
        assert_contains(found, wanted, tolerance)

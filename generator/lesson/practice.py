"""The rounds of a practice page: the problems as written, and then with other numbers."""

from collections.abc import Hashable
from dataclasses import replace

from ..reading.problems import InputError
from .copies import Copy, in_variants
from .likeness import givens
from .sheet import Work, problems_of
from .variants import can_vary

SEED = int.from_bytes(b"practice", "big")  # far from any that an exam would be given
_WAY_OUT = "Or, to practise on the numbers as written and no others, set practice: 1."


def rounds(work: Work, written: Copy, count: int) -> list[Copy]:
    """Up to `count`, no two alike. Asking for more changes none of them."""
    if count == 1 or not any(map(can_vary, problems_of(work))):
        return [written]
    try:
        drawn, _ = in_variants(work, count, SEED)
    except InputError as error:
        *others, last = error.problems
        raise InputError([*others, replace(last, message=f"{last.message} {_WAY_OUT}")]) from None
    simulated = [problem.scenario.simulated for problem in drawn[0].problems]
    distinct: dict[Hashable, Copy] = {}
    for copy in (written, *drawn):
        scenarios = (problem.scenario for problem in copy.problems)
        distinct.setdefault(tuple(map(givens, scenarios, simulated)), copy)
    return list(distinct.values())[:count]

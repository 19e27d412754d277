"""How near a race between two candidates is to going the other way, with two outcomes."""

import math
from fractions import Fraction
from typing import Literal

from ...maths import terms
from ...maths.facts import facts
from ...maths.printing import Printed
from ...maths.real import Real, log_of
from ...reading.shielding import shield
from .base import Ability, Model
from .batches import Group
from .tallies import pooled


@facts
class BreakEven:
    line: terms.Line
    seen: Printed


@facts
class Turn:
    count: int
    outcome: str


@facts
class Margins:
    symmetry: Literal["none", "twins", "mirrored"]
    break_even: BreakEven | None = None
    turn: Turn | None = None
    turn_is_new: bool = False  # whether the data hold none of its outcome


def margins(model: Model, group: Group, ahead: int, behind: int, lead: Real | None) -> Margins:
    first, second = model.chance(0)[ahead], model.chance(0)[behind]
    if first == second or model.lacks(Ability.INDEPENDENCE, group):
        return Margins("twins" if first == second else "none")
    counts, printer = pooled(group.batches), model.printer
    mirrored = first + second == 1 and counts[0] == counts[1] > 0
    even = None
    if group.size and (share := model.break_even(ahead, behind)) is not None:
        seen, (low, high) = Fraction(counts[0], group.size), sorted((first, second))
        per_first = terms.ln(terms.over(terms.given(high), terms.given(low)))
        per_second = terms.ln(terms.over(terms.given(1 - low), terms.given(1 - high)))
        balance = terms.over(per_second, terms.plus(per_first, per_second))
        line = terms.line(printer, balance, printer.chance(share, 1, apart_from=seen))
        even = BreakEven(line, printer.chance(seen, 1, apart_from=share))
    outcome = 0 if second > first else 1
    soonest = turn(model, outcome, ahead, behind, lead)
    return Margins("mirrored" if mirrored else "none", even, soonest, not counts[outcome])


def turn(model: Model, outcome: int, ahead: int, behind: int, lead: Real | None) -> Turn | None:
    """How many more of this outcome would change the order of the two, if any number would."""
    rival, leader = (model.chance(outcome)[index] for index in (behind, ahead))
    gain = log_of(rival / leader) if leader else math.inf
    if lead is None or rival <= leader or not gain or (needed := lead.log / gain) >= 1e6:
        return None
    # Drawing level is not overtaking, so a whole number of steps needs one more.
    return Turn(math.floor(needed + 1e-9) + 1, shield(model.outcome_names[outcome]))


def break_even(first: Fraction, second: Fraction) -> Real | None:
    """The share of the first outcome at which two chances of it fit equally well."""
    if first == second or {first, second} & {0, 1}:
        return None
    if first + second == 1:
        return Real.of(Fraction(1, 2))
    per_first, per_second = log_of(first / second), log_of((1 - second) / (1 - first))
    return Real.of(per_second / (per_first + per_second) if per_first + per_second else first)

"""How far from an answer honest work may end, when each of its steps keeps three digits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from statistics import NormalDist

import numpy as np

from .amounts import Floats, safe_log
from .factors import Decay
from .keys import NumberSlot
from .product import Product
from .real import WIDE, ZERO, Real

USUAL_DIGITS = 3
_STEP = 0.005  # the share of a number that one rounding can cost
_STEPS = 0.015  # and that several can, since they seldom all pull one way
_THIRD_DECIMAL = 0.0005
_READABLE = 0.01  # from here up, three decimals hold two digits
_OF_A_SPREAD = 0.2
_OF_A_STEP = 0.4
_MOST_DRIFT = 0.1  # past this, three digits cannot do the problem, and nothing is allowed for them
_GENEROUS = 1.25
_NARROWEST = 0.5  # of the tolerance that a slip's own rounding needs
_FLOAT_EXPONENTS = 300
_DIGITS_OF_A_FLOAT = 15
_OF_A_LOGARITHM = 0.05


@dataclass(frozen=True)
class Target:
    """An answer as it is typed."""

    value: float
    least: float  # the tolerance that honest work needs
    most: float  # and that which it gets, unless a slip lies near
    is_logarithm: bool = False  # of an answer that is beyond the range of floats


def target(slot: NumberSlot, drifted: float = 0) -> Target:
    """`drifted` is how far the answer moves when the belief itself is worked from rounded steps."""
    if not _fits_a_float(slot.value):
        log = float(WIDE.log10(abs(slot.value).value))
        return Target(log, _OF_A_LOGARITHM, _OF_A_LOGARITHM, is_logarithm=True)
    value = float(slot.value)
    least = _usual(slot, abs(value)) + float(slot.slack) + drifted
    least = max(least, float(abs(slot.value - Real(slot.shown.value))))
    most = least * _GENEROUS
    if slot.kind in ("chance", "area"):
        most = min(most, max(least, 1 - value))
    limit = math.inf if slot.step is None else float(slot.step) * _OF_A_STEP
    return Target(value, _tidy(min(least, limit)), _tidy(min(most, limit)))


def around(slot: NumberSlot, wrong: Real) -> Target | None:
    """For a slip's number. None if it could not be typed as the answer is."""
    if not wrong.value.is_finite() or _fits_a_float(wrong) != _fits_a_float(slot.value):
        return None
    shown = replace(slot.shown, value=wrong.value)
    near = target(replace(slot, value=wrong, shown=shown, slack=ZERO))
    if slot.step or slot.kind == "whole" or near.is_logarithm:
        return near
    # Far from the answer, its own scale no longer says how much rounding costs.
    far = 2 * _STEP * min(abs(near.value), abs(near.value - float(slot.value)))
    return replace(near, least=max(near.least, _tidy(far)))


def told_apart(right: Target, slips: Sequence[Target]) -> tuple[float, dict[int, float]]:
    """The answer's tolerance, and that of each slip that is clear of it and of those before."""
    tolerance = right.most
    for slip in slips:
        if (gap := abs(slip.value - right.value)) > right.least:
            tolerance = min(tolerance, max(right.least, _tidy(gap - slip.least, ROUND_FLOOR)))
    taken, kept = [(right.value, tolerance)], {}
    for position, slip in enumerate(slips):
        room = min(abs(slip.value - value) - reach for value, reach in taken)
        if room > slip.least * _NARROWEST:
            kept[position] = min(slip.least, _tidy(room, ROUND_FLOOR))
            taken.append((slip.value, kept[position]))
    return tolerance, kept


def digits_within(value: float, error: float, fewest: int) -> int:
    """How many significant digits keep a rounded number that close."""
    counts = range(fewest, _DIGITS_OF_A_FLOAT)
    enough = (n for n in counts if abs(float(f"{value:.{n}g}") - value) <= error)
    return next(enough, _DIGITS_OF_A_FLOAT)


def digits_to_keep(value: float, tolerance: float) -> int:
    """So that rounding uses at most half the tolerance."""
    return digits_within(value, tolerance / 2, USUAL_DIGITS)


def _fits_a_float(number: Real) -> bool:
    return not number or abs(number.value.adjusted()) < _FLOAT_EXPONENTS


def _usual(slot: NumberSlot, size: float) -> float:
    decimals = _THIRD_DECIMAL if size >= _READABLE else 0
    if slot.kind == "whole":
        return 0
    if slot.kind == "place":
        spread = float(slot.spread)
        sums = _STEPS * (size + spread)
        # A value on a grid is told by being the nearest, however narrow the distribution.
        return min(sums, _OF_A_SPREAD * spread) if spread and slot.step is None else sums
    if slot.kind not in ("chance", "area"):
        return max((_STEPS + _STEP) * size, decimals)
    rest = max(1 - size, 0)
    error = _STEPS * size * rest + min(_STEP * size, rest)
    if slot.kind == "area" and 0 < size < 1:
        # The area is looked up at a score, and the score was rounded.
        score = NormalDist().inv_cdf(size)
        moved = slot.shift + _STEP * (1 + 2 * abs(score))
        error = max(error, min(NormalDist().pdf(score) * moved, size / 2))
    return max(error + _THIRD_DECIMAL * (size >= 0.1), decimals)


def _tidy(tolerance: float, way: str = ROUND_CEILING) -> float:
    """Two digits are enough for a key to print. The hair keeps an answer off the very edge."""
    hair = 1e-6 if way == ROUND_CEILING else -1e-6
    return float(Context(2, way).create_decimal(tolerance * (1 + hair)))


def drift(formula: Product) -> Floats:
    """For each candidate, how its logarithm moves if each base and exponent keeps three digits."""
    moved = np.zeros(formula.size)
    for factor in formula.factors:
        times, bases = float(factor.count * factor.power), factor.base.floats
        if isinstance(factor, Decay):
            moved += bases * times * -np.expm1(_rounding(bases * times))
        elif not factor.step and abs(times) > 1:
            moved += times * _rounding(bases)
    return np.where(np.abs(moved) < _MOST_DRIFT, moved, 0)


def _rounding(numbers: Floats) -> Floats:
    """The logarithm of each one rounded, over the number itself."""
    with np.errstate(invalid="ignore"):
        digits = 10 ** (safe_log(np.abs(numbers)) / math.log(10) % 1 + 2)
        return np.nan_to_num(np.log(np.floor(digits + 0.5 + 1e-9) / digits))

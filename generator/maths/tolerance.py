"""How far from an answer honest work may end, when each of its steps keeps three digits."""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context
from statistics import NormalDist

import numpy as np

from .amounts import Floats, safe_log
from .factors import Decay
from .keys import NumberSlot
from .product import Product
from .real import WIDE, Real

_STEP = 0.005  # the share of a number that one rounding can cost
_STEPS = 0.015  # and that several can, since they seldom all pull one way
_THIRD_DECIMAL = 0.0005
_READABLE = 0.01  # from here up, three decimals hold two digits
_OF_A_SPREAD = 0.2
_OF_A_STEP = 0.4
_MOST_DRIFT = 0.1  # past this, the problem cannot be done with three digits
_GENEROUS = 1.25
_FLOAT_EXPONENTS = 300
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
    if not fits_a_float(slot.value):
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


def fits_a_float(number: Real) -> bool:
    return not number or abs(number.value.adjusted()) < _FLOAT_EXPONENTS


def _usual(slot: NumberSlot, size: float) -> float:
    decimals = _THIRD_DECIMAL if size >= _READABLE else 0
    if slot.kind == "whole":
        return 0
    if slot.kind == "place":
        spread = float(slot.spread)
        sums = _STEPS * (size + spread)
        return min(sums, max(_OF_A_SPREAD * spread, 0 if spread else _STEP * size, _near(slot)))
    if slot.kind not in ("chance", "area"):
        return max((_STEPS + _STEP) * size, decimals)
    rest = max(1 - size, 0)
    error = _STEPS * size * rest + min(_STEP * size, rest)
    if slot.kind == "area" and 0 < size < 1:
        # The area is looked up at a score, and the score was rounded.
        score = NormalDist().inv_cdf(size)
        error = max(error, min(NormalDist().pdf(score) * _STEP * (1 + 2 * abs(score)), size / 4))
    return max(error + _THIRD_DECIMAL * (size >= 0.1), decimals)


def _near(slot: NumberSlot) -> float:
    """A value on a grid is told by being the nearest, however narrow the distribution."""
    return 0 if slot.step is None else math.inf


def _tidy(tolerance: float) -> float:
    """Two digits are enough for a key to print. The hair keeps an answer off the very edge."""
    return float(Context(2, ROUND_CEILING).create_decimal(tolerance * (1 + 1e-6)))


def drift(formula: Product) -> Floats:
    """For each candidate, how its logarithm moves if each base and exponent keeps three digits."""
    moved = np.zeros(formula.size)
    for factor in formula.factors:
        times, bases = float(factor.count * factor.power), factor.base.floats
        if isinstance(factor, Decay):
            moved += bases * times * -np.expm1(_rounding(bases * times))
        elif not factor.step and abs(times) > 1:
            moved += times * _rounding(bases)
    return moved.clip(-_MOST_DRIFT, _MOST_DRIFT)


def _rounding(numbers: Floats) -> Floats:
    """The logarithm of each one rounded, over the number itself."""
    with np.errstate(invalid="ignore"):
        digits = 10 ** (safe_log(np.abs(numbers)) / math.log(10) % 1 + 2)
        return np.nan_to_num(np.log(np.floor(digits + 0.5 + 1e-9) / digits))

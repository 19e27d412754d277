"""Canvas rounds what a student types to four decimals, so some answers need another unit."""

from collections.abc import Sequence
from decimal import Decimal

from .gaps import NumberGap

_PLACE = Decimal("0.0001")
_LEAST_MARGIN = 2 * _PLACE
_STEP = 3  # thousandths, millionths and so on, which tell only roughly how large an answer is
_HUGE = 1e15
_MOST_IF_SHARED = 1000  # a probability, in thousandths


def shared_power(gaps: Sequence[NumberGap]) -> int | None:
    """One unit for them all, if any is handy, so that it does not tell which are the small ones."""
    powers = {own_power(gap) for gap in gaps}
    power = max(powers, default=0)
    is_handy = all(abs(scaled(gap.value, power)) <= _MOST_IF_SHARED for gap in gaps)
    return power if len(powers) == 1 or is_handy else None


def accepted(gap: NumberGap, power: int) -> tuple[Decimal, Decimal]:
    """A value and a margin that hold whatever is within the tolerance, once it is rounded."""
    value, tolerance = scaled(gap.value, power), scaled(gap.tolerance, power)
    exact, low, high = (n.quantize(_PLACE) for n in (value, value - tolerance, value + tolerance))
    return exact, max(exact - low, high - exact)


def scaled(number: float, power: int) -> Decimal:
    return Decimal(str(number)).scaleb(power)


def own_power(gap: NumberGap) -> int:
    """The power of ten that the student multiplies the answer by."""
    power = -(Decimal(gap.value).adjusted() // _STEP * _STEP) if abs(gap.value) >= _HUGE else 0
    while not _survives_rounding(gap, power):
        power += _STEP
    return power


def _survives_rounding(gap: NumberGap, power: int) -> bool:
    exact, margin = accepted(gap, power)
    if not gap.tolerance:
        return exact == scaled(gap.value, power)
    wrong = (s.value for s in gap.slips if abs(s.value - gap.value) > gap.tolerance * 1.001)
    return scaled(gap.tolerance, power) >= _LEAST_MARGIN and all(
        abs(scaled(slip, power) - exact) > margin + _PLACE / 2 for slip in wrong
    )

"""One number, of any size: exact where that was affordable, and never lost to underflow."""

import decimal
import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Final

WIDE = decimal.Context(prec=50, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)
_FOR_FLOATS = decimal.Context(prec=26, Emin=WIDE.Emin, Emax=WIDE.Emax)
FLOAT_DIGITS = 10
_EXACT_POWER_BITS = 20_000


@dataclass(unsafe_hash=True)  # Final, since frozen fields take three times as long to set
class Real:
    value: Final[Decimal]
    exact: Final[Fraction | None] = None
    digits: Final[int] = FLOAT_DIGITS  # how many significant digits can be trusted

    @staticmethod
    def of(number: "Number") -> "Real":
        if isinstance(number, Real):
            return number
        if isinstance(number, float):
            return Real(WIDE.create_decimal_from_float(number))
        exact = number if type(number) is Fraction else Fraction(number)
        return Real(WIDE.divide(*exact.as_integer_ratio()), exact, 40)

    @staticmethod
    def from_log(log: float, largest: float = 0) -> "Real":
        """`largest` is the size of the largest terms that the logarithm was summed from."""
        if log == -math.inf:
            return ZERO
        value = Decimal(math.exp(log)) if abs(log) < 700 else WIDE.exp(Decimal(log))
        return Real(value, None, trusted_digits(max(largest, abs(log))))

    @property
    def log(self) -> float:
        return float(_FOR_FLOATS.ln(self.value))

    @property
    def fraction(self) -> Fraction:
        """Exactly, or else as nearly as it is known."""
        return Fraction(self.value) if self.exact is None else self.exact

    def __float__(self) -> float:
        return float(self.value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __add__(self, other: "Number") -> "Real":
        return self._combine(other, operator.add, WIDE.add)

    def __sub__(self, other: "Number") -> "Real":
        return self._combine(other, operator.sub, WIDE.subtract)

    def __mul__(self, other: "Number") -> "Real":
        return self._combine(other, operator.mul, WIDE.multiply) if self and other else ZERO

    def __truediv__(self, other: "Number") -> "Real":
        return self._combine(other, operator.truediv, WIDE.divide) if self else ZERO

    def __pow__(self, power: int) -> "Real":
        if not power or self.exact == 1:
            return ONE
        if self.exact is not None:
            bits = max(self.exact.numerator.bit_length(), self.exact.denominator.bit_length())
            if bits * power <= _EXACT_POWER_BITS:
                return Real.of(self.exact**power)
        return Real(WIDE.power(self.value, power), None, self.digits) if self else ZERO

    def __abs__(self) -> "Real":
        return ZERO - self if self.value < 0 else self

    def __lt__(self, other: "Number") -> bool:
        other = Real.of(other)
        if self.exact is not None and other.exact is not None:
            return self.exact < other.exact
        return self.value < other.value

    def __gt__(self, other: "Number") -> bool:
        return Real.of(other) < self

    def sqrt(self) -> "Real":
        if self.exact is not None:
            root = Fraction(math.isqrt(self.exact.numerator), math.isqrt(self.exact.denominator))
            if root * root == self.exact:
                return Real.of(root)
        return Real(WIDE.sqrt(self.value), None, self.digits)

    def _combine(
        self,
        number: "Number",
        exactly: Callable[[Fraction, Fraction], Fraction],
        nearly: Callable[[Decimal, Decimal], Decimal],
    ) -> "Real":
        other = Real.of(number)
        if self.exact is not None and other.exact is not None:
            return Real.of(exactly(self.exact, other.exact))
        return Real(nearly(self.value, other.value), None, min(self.digits, other.digits))


Number = Real | Fraction | int | float
ZERO = Real.of(0)
ONE = Real.of(1)


@dataclass(frozen=True)
class Chance:
    """A probability with its complement, so that 1 − 1e-30 is not taken for 1."""

    yes: Real
    no: Real

    @staticmethod
    def of(yes: Real, no: Real) -> "Chance":
        return Chance(yes if no else ONE, no if yes else ONE)

    @property
    def odds(self) -> Real | None:
        return self.yes / self.no if self.no else None


def trusted_digits(largest_log: float) -> int:
    """A float holds about 15 digits, and a logarithm spends some of them on the exponent."""
    return max(1, min(FLOAT_DIGITS, int(15 - math.log10(largest_log + 1))))


def over_one_denominator(numbers: Iterable[Fraction]) -> tuple[list[int], int]:
    """Their numerators, which add up far faster than fractions do, and that denominator."""
    ratios = [number.as_integer_ratio() for number in numbers]
    common = math.lcm(*{bottom for _, bottom in ratios})
    return [top * (common // bottom) for top, bottom in ratios], common


def exact_sum(numbers: Iterable[Fraction]) -> Fraction:
    tops, common = over_one_denominator(numbers)
    return Fraction(sum(tops), common)


def exact_product(numbers: Iterable[Fraction]) -> Fraction:
    tops, bottoms = zip(*(number.as_integer_ratio() for number in numbers), strict=True)
    return Fraction(math.prod(tops), math.prod(bottoms))


def log_of(number: Fraction) -> float:
    top, bottom = number.numerator, number.denominator
    if not top:
        return -math.inf
    if bottom < 2 * top < 4 * bottom:
        return math.log1p((top - bottom) / bottom)
    return math.log(top) - math.log(bottom)

"""Numbers as a lesson prints them: rounded once, half up, and never passed off as 0 or 1."""

from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache
from typing import Final

from .bounds import Bounds
from .facts import facts
from .real import WIDE, Number, Real

_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SMALL_DENOMINATOR = 200
_GIVEN_DENOMINATOR = 200_000
_GIVEN_DIGITS = 12
_MEASURED_DIGITS = 24  # a program writes 17, and a sum of such numbers has more
_MOST_DIGITS = 10


@dataclass(unsafe_hash=True)  # as Real is
class Printed:
    plain: Final[str]
    tex: Final[str]
    value: Final[Decimal]  # what a reader would type into a calculator
    exact: Final[bool]
    bound: Final[str] = ""  # ">" or "<" when the number stands for a limit
    fraction: Final[str] = ""  # a small exact fraction to show beside it

    def __str__(self) -> str:
        return f"{self.bound}\xa0{self.plain}" if self.bound else self.plain

    def __format__(self, spec: str) -> str:
        """It has its commas already, so it can stand wherever a count does."""
        return str(self)

    @property
    def equals(self) -> str:
        """LaTeX for "is this number"."""
        return f"{self.bound or '='} {self.tex}"

    @property
    def both(self) -> str:
        return f"{self} ({self.fraction})" if self.fraction else str(self)


@facts
class PrintedBound:
    value: Printed
    included: bool


@facts
class PrintedBounds:
    low: PrintedBound | None
    high: PrintedBound | None
    single: bool = False  # whether they hold one value only


@cache
def _context(digits: int) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)


def rounded(number: Real, digits: int) -> Decimal:
    # A float's 0.31249999999999994 stands for 0.3125, so its noise goes before the half goes up.
    clean = _context(40 if number.digits > 12 else 13).plus(number.value)
    return _context(min(digits, number.digits)).plus(clean)


def spelled(value: Decimal, *, exact: bool, digits: int = 0) -> Printed:
    """An exact number drops its trailing zeros; a rounded one keeps all its `digits`."""
    if exact or not value:
        value = value.normalize(WIDE)
    else:
        value = value.quantize(Decimal((0, (1,), value.adjusted() - digits + 1)), context=WIDE)
    size = value.adjusted()
    if not value or -5 < size < (10 if exact else 6):
        text = f"{value:,f}" if value else "0"
        return Printed(text.replace("-", "−"), text.replace(",", "{,}"), value, exact)
    mantissa = f"{value.scaleb(-size, WIDE):f}"
    text = f"{mantissa.replace('-', '−')}\xa0×\xa010{str(size).translate(_SUPERSCRIPTS)}"
    return Printed(text, rf"{mantissa} \times 10^{{{size}}}", value, exact)


def as_fraction(number: Fraction, *, flat: bool = False) -> Printed:
    top, bottom = abs(number.numerator), number.denominator
    sign = "-" if number < 0 else ""
    tex = f"{top:,}/{bottom:,}" if flat else rf"\frac{{{top:,}}}{{{bottom:,}}}"
    tex = sign + tex.replace(",", "{,}")
    return Printed(f"{sign and '−'}{top:,}/{bottom:,}", tex, Real.of(number).value, True)


@dataclass(frozen=True)
class Printer:
    digits: int
    proportions: bool = True  # whether the unknown is one, and so must never be rounded to 1
    flat: bool = False  # write a/b, where a stacked fraction would be too small to read

    def number(
        self, number: Number, extra: int = 0, *, apart_from: Number | None = None
    ) -> Printed:
        """With `apart_from`, digits are added until the number no longer looks like that one."""
        real = Real.of(number)
        digits = min(self.digits + extra, real.digits)
        if apart_from is not None and real.value != (other := Real.of(apart_from)).value:
            most = min(_MOST_DIGITS, real.digits)
            apart = (d for d in range(digits, most + 1) if rounded(real, d) != rounded(other, d))
            digits = next(apart, digits)
        if real.exact is None:
            return spelled(rounded(real, digits), exact=False, digits=digits)
        top, bottom = real.exact.as_integer_ratio()
        if bottom == 1 and abs(top) < 10**10:
            return spelled(Decimal(top), exact=True)
        value = rounded(real, digits)
        printed = spelled(value, exact=value.as_integer_ratio() == (top, bottom), digits=digits)
        if not printed.exact and abs(top) < bottom <= _SMALL_DENOMINATOR:
            return replace(printed, fraction=as_fraction(real.exact).plain)
        return printed

    def chance(
        self, number: Number, extra: int = 0, *, apart_from: Number | None = None
    ) -> Printed:
        real = Real.of(number)
        printed = self.number(real, extra, apart_from=apart_from)
        if printed.value != 1 or real.exact == 1:
            return printed
        nines = 1 - Decimal(1).scaleb(-min(self.digits + extra, real.digits))
        return replace(spelled(nines, exact=True), bound=">", exact=False)

    def given(self, number: Number, extra: int = 0) -> Printed:
        """A number that is part of the problem: in full where that is short, as 0.25 or 1/39."""
        real = Real.of(number)
        if real.exact is not None:
            most = _GIVEN_DIGITS if self.proportions else _MEASURED_DIGITS
            if Fraction(value := rounded(real, most)) == real.exact:
                return spelled(value, exact=True)
            if real.exact.denominator <= _GIVEN_DENOMINATOR and abs(real.exact) < 1000:
                return as_fraction(real.exact, flat=self.flat)
        return self.number(real, extra, apart_from=1)

    def value(self, number: Number, extra: int = 0, *, apart: bool = False) -> Printed:
        """A value of the unknown. With `apart`, a proportion gains digits to differ from 1."""
        if self.proportions:
            return self.chance(number, extra, apart_from=1 if apart else None)
        return self.number(number, extra)

    def candidate(self, number: Number) -> Printed:
        """A candidate's value, with digits enough to tell neighbours on a fine grid apart."""
        real = Real.of(number)
        in_full = 6 if self.proportions else _GIVEN_DIGITS
        if real.exact is not None and Fraction(value := rounded(real, in_full)) == real.exact:
            return spelled(value, exact=True)
        if real.exact is None or (self.proportions and real.exact.denominator <= 300):
            return self.value(real)
        needed = min(6, len(str(real.exact.denominator))) + max(0, real.value.adjusted() + 1)
        return self.value(real, max(0, needed - self.digits))

    def digits_to_resolve(self, number: Real, spread: Real) -> int:
        """A mean or an interval's end is of no use unless its digits reach its uncertainty."""
        finest = abs(number) * 10.0 ** (1 - min(max(number.digits, _MOST_DIGITS), 16))
        if not spread > (1e-9 if self.proportions else finest):
            return 0
        return max(0, number.value.adjusted() - spread.value.adjusted() + 2 - self.digits)

    def mean(self, mean: Real, variance: Real) -> Printed:
        return self.value(mean, self.digits_to_resolve(mean, variance.sqrt()))

    def bounds(self, bounds: Bounds) -> PrintedBounds:
        ends = (bounds.low, bounds.high)
        low, high = (PrintedBound(self.given(e.value), e.included) if e else None for e in ends)
        return PrintedBounds(low, high, bounds.is_single)

    def percent(self, number: Number) -> str:
        return f"{self.number(Real.of(number) * 100)}%"

    def level(self, level: Fraction) -> str:
        return f"{self.given(level * 100)}%"

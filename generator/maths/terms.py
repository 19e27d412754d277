"""Worked lines that a student can redo.

A line is redone here from its printed operands. They gain digits until that gives the printed
result, and where no reasonable number of digits does, the line says ≈.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, reduce

from . import product
from .printing import Printed, Printer, rounded
from .real import WIDE, Number, Real

_MOST_EXTRA_DIGITS = 4
_ROW_WIDTH = 42
ATOM, POWER, PRODUCT, SUM = range(4)  # how loosely a term binds
PI = Decimal("3.14159265358979323846264338327950288")
_UNKNOWN = Decimal("NaN")


@dataclass(frozen=True)
class Shown:
    pieces: tuple[str, ...]  # LaTeX; a long line may break between pieces
    value: Decimal
    binding: int = ATOM

    def tex(self, loosest: int = SUM) -> str:
        joined = " ".join(self.pieces)
        if self.binding <= loosest:
            return joined
        return rf"\left({joined}\right)" if "frac" in joined else f"({joined})"


Term = Callable[[Printer, int], Shown]  # given the printer and a number of extra digits


def _operand(printed: Printed) -> Shown:
    binding = POWER if "frac" in printed.tex else ATOM
    if "times" in printed.tex or "/" in printed.tex:
        binding = PRODUCT
    return Shown((printed.tex,), printed.value, SUM if printed.value < 0 else binding)


def as_printed(number: Callable[[Printer], Printed]) -> Term:
    """A number that the lesson has shown already, and that must look the same here."""
    return lambda printer, extra: _operand(number(printer))


def given(number: Number) -> Term:
    return lambda printer, extra: _operand(printer.given(number, extra))


def worked(number: Number, least_extra: int = 0) -> Term:
    return lambda printer, extra: _operand(
        printer.number(number, max(extra, least_extra), apart_from=1)
    )


def chance(number: Number, least_extra: int = 0) -> Term:
    def show(printer: Printer, extra: int) -> Shown:
        printed = printer.chance(number, max(extra, least_extra), apart_from=1)
        return Shown((printed.tex + r"\ldots",), _UNKNOWN) if printed.bound else _operand(printed)

    return show


def value(number: Number, least_extra: int = 0) -> Term:
    """A value of the unknown that has been worked out."""
    as_chance, as_number = chance(number, least_extra), worked(number, least_extra)
    return lambda printer, extra: (as_chance if printer.proportions else as_number)(printer, extra)


def dots(printer: Printer, extra: int) -> Shown:
    return Shown((r"\cdots",), _UNKNOWN)


def _chain(
    terms: Iterable[Term], sign: str, binding: int, combine: Callable[[Decimal, Decimal], Decimal]
) -> Term:
    operands = list(terms)

    def show(printer: Printer, extra: int) -> Shown:
        parts = [term(printer, extra) for term in operands]
        if len(parts) < 2:
            return parts[0] if parts else Shown(("1",), Decimal(1))
        pieces = [
            f"{sign if i else ''} {part.tex(PRODUCT)}".strip() for i, part in enumerate(parts)
        ]
        return Shown(tuple(pieces), reduce(combine, (part.value for part in parts)), binding)

    return show


def times(*terms: Term) -> Term:
    return _chain(terms, r"\times", PRODUCT, WIDE.multiply)


def plus(*terms: Term) -> Term:
    return _chain(terms, "+", SUM, WIDE.add)


def minus(first: Term, second: Term) -> Term:
    return _chain((first, second), "-", SUM, WIDE.subtract)


def over(top: Term, bottom: Term) -> Term:
    def show(printer: Printer, extra: int) -> Shown:
        inside = replace(printer, flat=True)
        above, below = top(inside, extra), bottom(inside, extra)
        value = WIDE.divide(above.value, below.value) if below.value else _UNKNOWN
        if printer.flat:
            return Shown((f"{above.tex(POWER)}/{below.tex(POWER)}",), value, PRODUCT)
        return Shown((rf"\frac{{{above.tex()}}}{{{below.tex()}}}",), value, POWER)

    return show


def power(base: Term, exponent: int) -> Term:
    def show(printer: Printer, extra: int) -> Shown:
        inner = base(printer, extra)
        tex = f"{inner.tex(ATOM)}^{{{whole(exponent)}}}"
        return Shown((tex,), WIDE.power(inner.value, exponent), POWER)

    return base if exponent == 1 else show


def bracketed(term: Term) -> Term:
    def show(printer: Printer, extra: int) -> Shown:
        inner = term(printer, extra)
        return Shown((inner.tex(POWER),), inner.value)

    return show


def root(term: Term) -> Term:
    def show(printer: Printer, extra: int) -> Shown:
        inner = term(printer, extra)
        return Shown((rf"\sqrt{{{inner.tex()}}}",), WIDE.sqrt(inner.value), POWER)

    return show


def ln(term: Term) -> Term:
    def show(printer: Printer, extra: int) -> Shown:
        inner = term(printer, extra)
        return Shown((rf"\ln {inner.tex(POWER)}",), WIDE.ln(inner.value), POWER)

    return show


def decay(exponent: Term) -> Term:
    def show(printer: Printer, extra: int) -> Shown:
        inner = exponent(replace(printer, flat=True), extra)
        return Shown((f"e^{{-{inner.tex(PRODUCT)}}}",), WIDE.exp(WIDE.minus(inner.value)), POWER)

    return show


def raised(base: Term, exponent: Fraction) -> Term:
    """To a power that may be negative or a half."""

    def show(printer: Printer, extra: int) -> Shown:
        inner, power = base(printer, extra), replace(printer, flat=True).given(exponent)
        value = WIDE.power(inner.value, Real.of(exponent).value)
        return Shown((f"{inner.tex(ATOM)}^{{{power.tex}}}",), value, POWER)

    return show


def pi(printer: Printer, extra: int) -> Shown:
    return Shown((r"\pi",), PI)


def factorial(count: int) -> Term:
    shown = Shown((f"{whole(count)}!",), product.factorial(count).value, POWER)
    return lambda printer, extra: shown


def orderings(counts: tuple[int, ...]) -> Term:
    seen = [count for count in counts if count or len(counts) == 2]
    if len(seen) == 2:
        tex = rf"\binom{{{whole(sum(seen))}}}{{{whole(seen[0])}}}"
    else:
        factorials = r"\,".join(f"{whole(count)}!" for count in seen)
        tex = rf"\frac{{{whole(sum(seen))}!}}{{{factorials}}}"
    shown = Shown((tex,), product.coefficient(counts).value)
    return lambda printer, extra: shown


def whole(count: int) -> str:
    return f"{count:,}".replace(",", "{,}")


@dataclass(frozen=True)
class Line:
    term: Term
    printer: Printer
    extra: int
    holds: bool
    result: Printed

    def __str__(self) -> str:
        """The line as it stands within a sentence: 6/2 = 3."""
        return self._in_a_sentence

    @cached_property
    def _in_a_sentence(self) -> str:
        return " ".join(self._pieces(replace(self.printer, flat=True)))

    @cached_property
    def rows(self) -> str:
        """The line as it follows a left-hand side in aligned math, broken if it is long."""
        pieces = self._pieces(self.printer)
        rows = [f"&= {pieces[0]}" if pieces[1:] else f"&{self.result.equals}"]
        for piece in pieces[1:]:
            if _width(rows[-1] + piece) <= _ROW_WIDTH:
                rows[-1] += f" {piece}"
            else:
                rows.append(f"&{piece}" if piece is pieces[-1] else rf"&\quad {{}}{piece}")
        return r" \\ ".join(rows)

    def _pieces(self, printer: Printer) -> list[str]:
        shown = self.term(printer, self.extra)
        if shown.binding == ATOM and re.fullmatch(r"[\d.]+(\\ldots)?", shown.tex()):
            return [self.result.tex]  # a lone number has no working
        if shown.tex() == self.result.tex or shown.tex() == self.result.plain:
            return [self.result.tex]
        relation = self.result.bound or ("=" if self.holds else r"\approx")
        return [*shown.pieces, f"{relation} {self.result.tex}"]


def lines(printer: Printer, sums: Sequence[tuple[Term, Printed]]) -> list[Line]:
    """Lines that stand together, with the same number of digits in their operands."""
    attempts: list[list[Line]] = []
    for extra in range(_MOST_EXTRA_DIGITS + 1):
        redone = [term(printer, extra).value for term, _ in sums]
        attempt = [
            Line(term, printer, extra, _gives(value, result, printer.digits), result)
            for value, (term, result) in zip(redone, sums, strict=True)
        ]
        attempts.append(attempt)
        if all(line.holds or value.is_nan() for line, value in zip(attempt, redone, strict=True)):
            break
    return max(attempts, key=lambda attempt: sum(line.holds for line in attempt))


def line(printer: Printer, term: Term, result: Printed) -> Line:
    return lines(printer, [(term, result)])[0]


def chance_line(printer: Printer, term: Term, result: Number) -> Line:
    return line(printer, term, printer.chance(result))


def number_line(printer: Printer, term: Term, result: Number) -> Line:
    return line(printer, term, printer.number(result))


def ratio_line(printer: Printer, term: Term, ratio: Number, extra: int = 0) -> Line:
    return line(printer, term, printer.number(ratio, extra, apart_from=1))


def _gives(redone: Decimal, result: Printed, least_digits: int) -> bool:
    if not redone.is_finite():
        return False
    digits = len(result.value.as_tuple().digits)
    if result.exact:  # it has dropped its trailing zeros
        digits = max(digits, least_digits, result.value.adjusted() + 1)
    if "/" in result.plain:
        digits = 30
    return rounded(Real(redone, None, 40), digits) == rounded(Real(result.value, None, 40), digits)


def _width(tex: str) -> float:
    """Roughly how many digits wide the LaTeX will be."""
    stacked = re.compile(r"\\(?:frac|binom)\{([^{}]*)\}\{([^{}]*)\}")
    tex = re.sub(
        r"\^\{([^{}]*)\}",
        lambda m: "x" * math.ceil(len(m[1]) * 0.7),
        re.sub(r"\\left|\\right|[{](?=,)|(?<=,)[}]", "", tex),
    )
    for _ in range(2):
        tex = stacked.sub(lambda m: "x" + max(m[1], m[2], key=len), tex)
    return len(
        re.sub(r"\\times|\\approx|[+=]", "xx", tex).replace(" ", "").replace(r"\quad{}", "x")
    )

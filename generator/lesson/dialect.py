"""Numbers, names and formulas in a programming language, whose own spellings are in a template."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..reading.formulas import Tree

Spellings = Mapping[str, str | Sequence[str]]  # a pair is a height, and then its logarithm

_SHORT = 6
_SIMPLE_DENOMINATOR = 10_000
_WHOLE_FLOATS = 2**53
_ON_A_LINE = 10
_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)  # how tightly each binds
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}


def as_steps(numbers: Sequence[Fraction]) -> tuple[int, int, int, int] | None:
    """Evenly rising numbers as the first, the last, the step and a divisor, all whole.

    One division gives the very float that each would be if typed, so a boundary falls right.
    """
    if len(numbers) <= _SHORT or (gap := numbers[1] - numbers[0]) <= 0:
        return None
    divisor = math.lcm(numbers[0].denominator, gap.denominator)
    if any(divisor % number.denominator for number in numbers):
        return None
    tops = [number.numerator * (divisor // number.denominator) for number in numbers]
    step, fits = tops[1] - tops[0], max(divisor, -tops[0], tops[-1]) < _WHOLE_FLOATS
    is_even = fits and all(second - first == step for first, second in pairwise(tops))
    return (tops[0], tops[-1], step, divisor) if is_even else None


class Dialect:
    """`c.NAME(...)` fills in the spelling of that name. Text is taken to be code already."""

    def __init__(self, spellings: Spellings, variable: str, *, logs: bool) -> None:
        self._spellings, self.x, self.logs = spellings, variable, logs

    def __getattr__(self, name: str) -> Callable[..., str]:
        if name.startswith("_") or name not in self._spellings:
            raise AttributeError(name)
        return partial(self._spelt, name)

    def _spelt(self, name: str, *parts: object) -> str:
        spelling = self._spellings[name]
        form = spelling if isinstance(spelling, str) else spelling[self.logs]
        return form.format(*map(self._code, parts))

    def _code(self, part: object) -> str:
        if isinstance(part, list | tuple):
            return self.vector(part)
        return _literal(part) if isinstance(part, int | float | Fraction) else str(part).strip()

    def n(self, number: Fraction | float) -> str:
        """A number that is safe beside any sign."""
        typed = _literal(number)
        return f"({typed})" if "/" in typed or number < 0 else typed

    def stepped(self, first: int, last: int, step: int, divisor: int) -> str:
        whole = self._spelt("run" if step == 1 else "steps", first, last, last + 1, step)
        return self._spelt("floats", whole) if divisor == 1 else f"{whole} / {divisor}"

    def vector(self, numbers: Sequence[Fraction]) -> str:
        if steps := as_steps(numbers):
            return self.stepped(*steps)
        if numbers[_SHORT:] and len(set(numbers)) == 1:
            return self._spelt("repeat", numbers[0], len(numbers))
        is_whole = all(number.denominator == 1 for number in numbers)
        typed = list(map(_literal, numbers))
        lines = (", ".join(typed[at : at + _ON_A_LINE]) for at in range(0, len(typed), _ON_A_LINE))
        return self._spelt("whole_vector" if is_whole else "vector", ",\n    ".join(lines))

    def string(self, text: str) -> str:
        def escaped(letter: str) -> str:
            if letter in '"\\':
                return f"\\{letter}"
            return letter if letter.isprintable() else f"\\U{ord(letter):08x}"

        return f'"{"".join(map(escaped, text))}"'

    def strings(self, texts: Sequence[str]) -> str:
        return self._spelt("list", ", ".join(map(self.string, texts)))

    def formula(self, tree: "Tree", beside: int = _SUM) -> str:
        """In brackets, if it binds less tightly than what it stands beside."""
        code, binding = self._translated(tree)
        return f"({code})" if binding < beside else code

    def operand(self, tree: "Tree") -> str:
        return self.formula(tree, _ATOM)

    def _translated(self, tree: "Tree") -> tuple[str, int]:
        from ..maths.formula_heights import UNKNOWN  # only a lesson with a formula loads it

        if isinstance(tree, Fraction):
            return self.n(tree), _ATOM
        if isinstance(tree, str):
            return self.x if tree == UNKNOWN else tree, _ATOM
        sign, operands = tree.sign, tree.operands
        if sign in _BINDING:
            binding = _BINDING[sign]
            left, right = self.formula(operands[0], binding), self.formula(operands[1], binding + 1)
            return f"{left} {sign} {right}", binding
        if sign == "negative":
            return f"-{self.formula(operands[0], _POWER)}", _SIGNED
        if sign == "^":
            return self._spelt("raised", *map(self.operand, operands)), _POWER
        each = map(self.formula, operands)
        if sign in ("min", "max"):
            return reduce(partial(self._spelt, sign), each), _ATOM
        return self._spelt(sign, *each), _ATOM


def _literal(number: Fraction | float) -> str:
    if number == int(number) and -_WHOLE_FLOATS < number < _WHOLE_FLOATS:
        return str(int(number))
    decimal = repr(float(number))
    is_simple = isinstance(number, Fraction) and 1 < number.denominator <= _SIMPLE_DENOMINATOR
    return str(number) if is_simple and Fraction(decimal) != number else decimal

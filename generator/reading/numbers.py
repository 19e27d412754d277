"""Numbers, read exactly from their text."""

import re
from collections.abc import Iterable
from decimal import Context
from fractions import Fraction
from itertools import pairwise
from math import lcm

from . import limits
from .nodes import Node, Scalar, Sequence, Varied
from .problems import quoted

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE]([+-]?\d+))?"
_NUMBER = re.compile(rf"({_DECIMAL})(?: */ *({_DECIMAL}))? *(%?)", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[,_'’ \xa0\u202f]\d{3})+", re.ASCII)
_ARITHMETIC = re.compile(r"[(⁰¹²³⁴-⁹]|.[-+*/^!×·⋅∗÷]")
_COMMA_ADVICE = "In a list a comma separates items, so write decimals with a point: 0.5."


def number(node: Node, what: str, *, counting: bool = False, formula: bool = False) -> Fraction:
    """With `counting`, 1,200 is twelve hundred; elsewhere it could as well be 1.2.

    With `formula`, it may be arithmetic on constants.
    """
    if not isinstance(node, Scalar) or not node.text:
        raise node.place.error(f"{what} should be a number, such as 0.3, 3/10 or 30%.")
    if isinstance(node, Varied) and (varied := node.chosen.number(node, what)) is not None:
        return varied
    typed = node.text
    if len(typed) > limits.NUMBER_LENGTH:
        if formula and re.search(r"[*^(×]| [-+] ", typed):
            return _worked_out(node, what)
        raise node.place.error(f"a number has a limit of {limits.NUMBER_LENGTH} characters.")
    if typed.isascii() and typed.isdigit():
        return Fraction(int(typed))
    spelling = re.sub("[−–]", "-", typed).replace("\xa0", " ")
    if _GROUPED.fullmatch(spelling):
        plain = re.sub(r"[^\d-]", "", spelling)
        if spelling.count(",") == 1 and not counting:
            raise node.place.error(
                f"the comma in {typed} could mean {plain} or {typed.replace(',', '.')}. "
                "Write the one that you mean."
            )
        spelling = plain
    elif "/" in spelling:
        spelling = re.sub(r"(?<=\d),(?=\d{3}\b)", "", spelling)
    match = _NUMBER.fullmatch(spelling.replace(",", "."))
    if not match:
        if formula and _ARITHMETIC.search(spelling):
            return _worked_out(node, what)
        raise node.place.error(_no_number(node, what))
    top, top_exponent, bottom, bottom_exponent, percent = match.groups()
    if any(abs(int(e or 0)) > limits.EXPONENT for e in (top_exponent, bottom_exponent)):
        raise node.place.error(f"an exponent has a limit of ±{limits.EXPONENT:,}.")
    if not (bottom or percent):
        return Fraction(top)
    if not (divisor := Fraction(bottom or 1) * (100 if percent else 1)):
        raise node.place.error(f"{typed} divides by zero.")
    return Fraction(top) / divisor


def _no_number(node: Scalar, what: str) -> str:
    return f"{what} should be a number, such as 0.3, 3/10 or 30%, but is {quoted(node.text)}."


def _worked_out(node: Scalar, what: str) -> Fraction:
    from .constants import constant

    return constant(node, _no_number(node, what))


def probability(node: Node, what: str) -> Fraction:
    value = number(node, what, formula=True)
    if 0 <= value.numerator <= value.denominator:
        return value
    assert isinstance(node, Scalar)
    advice = ""
    if isinstance(node, Varied) or (
        not _NUMBER.fullmatch(node.text) and _ARITHMETIC.search(node.text)
    ):
        advice = f" That comes to {shown(value)}."
    elif re.fullmatch(r"\d,", node.source.text[max(0, node.start - 2) : node.start]):
        advice = " " + _COMMA_ADVICE
    elif 2 <= value <= 100 and "%" not in node.text:
        advice = f" For a percentage, write {node.text}%."
    raise node.place.error(f"{what} must lie between 0 and 1, but is {node.text}.{advice}")


def weight(node: Node, what: str, *, counting: bool = False) -> Fraction:
    value = number(node, what, counting=counting, formula=True)
    if value.numerator < 0:
        raise node.place.error(f"{what} cannot be negative, but is {shown(value)}.")
    return value


def quantity(node: Node, what: str) -> Fraction:
    """A number of either sign, and of a size that is safe to work with."""
    value, exponent = number(node, what), limits.SIZE_EXPONENT
    if value and not Fraction(1, 10**exponent) <= abs(value) <= 10**exponent:
        raise node.place.error(f"the size of {what} has the limits 1e-{exponent} and 1e{exponent}.")
    return value


def count(node: Node, what: str, most: int = limits.TRIALS, least: int = 0) -> int:
    value = number(node, what, counting=True)
    assert isinstance(node, Scalar)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", node.text):
        raise node.place.error(
            f"{node.text} could be a decimal or {node.text.replace('.', '')}. "
            f"Write {what} as a whole number without the point."
        )
    is_percentage = "%" in node.text and not isinstance(node, Varied)
    if value.denominator != 1 or value < least or is_percentage:
        raise node.place.error(
            f"{what} must be a whole number, {least} or more, but is {node.text}."
        )
    if value > most:
        raise node.place.error(f"{what} has a limit of {most:,}, but is {node.text}.")
    return int(value)


def beta_shape(node: Node, what: str) -> Fraction:
    value = number(node, what)
    largest = Fraction(10**limits.BETA_SHAPE_EXPONENT)
    if not 1 / largest <= value <= largest:
        raise node.place.error(
            f"{what} must be above 0, within the limits of 1e-{limits.BETA_SHAPE_EXPONENT} and "
            f"1e{limits.BETA_SHAPE_EXPONENT}, but is {shown(value)}."
        )
    return value


def refuse_decimal_commas(node: Sequence) -> None:
    """[1,2,3] is three numbers, but the spacing of [0,2, 0,5] says that two were meant."""
    scalars = [item for item in node.items if isinstance(item, Scalar)]
    joined = [first.runs_into(second) for first, second in pairwise(scalars)]
    spaced = any(second.start > first.end + 1 for first, second in pairwise(scalars))
    if any(joined) and spaced:
        raise scalars[joined.index(True)].place.error(
            f"this comma could be part of a number or separate two. {_COMMA_ADVICE} "
            "Put a space after each comma that separates."
        )


def total(values: Iterable[Fraction]) -> Fraction:
    """Their sum, over one denominator, which is several times as quick as adding fractions."""
    terms = [(value.numerator, value.denominator) for value in values]
    common = lcm(*(bottom for _, bottom in terms))
    return Fraction(sum(top * (common // bottom) for top, bottom in terms), common)


def shown(value: Fraction) -> str:
    """A number for a message."""
    decimal = Context(prec=15).divide(value.numerator, value.denominator)
    return f"{decimal:f}" if abs(decimal.adjusted()) < 15 else f"{decimal.normalize():e}"

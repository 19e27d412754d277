"""A formula cut into numbers, names and signs, each in its one plain spelling."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from . import limits
from .problems import closest, listed, quoted

# How many numbers each takes. None stands for two or more.
FUNCTIONS = {
    **{"exp": 1, "ln": 1, "sqrt": 1, "abs": 1},
    **{"min": None, "max": None, "factorial": 1, "choose": 2},
}
CONSTANTS = ("pi", "e")

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LOWERED = str.maketrans(_RAISED, "0123456789-")
_TOKEN = re.compile(
    r"(?P<number>(?P<digits>[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE](?P<power>[-+−–]?[0-9]+))?(?:\s*%)?)"
    rf"|(?P<raised>⁻?[{_RAISED[:-1]}]+)|(?P<word>[^\W\d{_RAISED}][^\W{_RAISED}]*)|\*\*|!=|\S"
)
_SIGNS = {
    **{sign: sign for sign in "+-*/^(),!"},
    **dict.fromkeys("×·⋅∗", "*"),
    **dict.fromkeys("−–", "-"),
    **{"÷": "/", "**": "^"},
}
_NO_CONDITIONS = "a formula has no comparisons. To cut it off at 0, use max, as in max(0, 1 - 2/3)."
_FOR_A_SIGN = {
    **dict.fromkeys("[]{}", "a formula uses round brackets only: ( and )."),
    **dict.fromkeys("\\$", "write plain arithmetic here, such as (1 + 2) / 3, and not LaTeX."),
    **dict.fromkeys(("<", ">", "≤", "≥", "!="), _NO_CONDITIONS),
    **dict.fromkeys("=∝~", "give only the right-hand side of the formula."),
    "|": "write abs(...) for an absolute value.",
    "√": "write sqrt(...) for a square root.",
    "%": "% can only follow a number, as in 50%. Divide anything else by 100.",
    ";": "put a comma between the numbers of a function, and write decimals with a point.",
    ".": "a point can only be part of a number, as in 0.5. To multiply, write *.",
}
_FOR_A_WORD = {
    "log": "log has several meanings. Write ln(...) for the natural logarithm, "
    "or ln(...) / ln(10) for base 10.",
    "log10": "write ln(...) / ln(10) for a logarithm to base 10.",
    "log2": "write ln(...) / ln(2) for a logarithm to base 2.",
    "pow": "write a power with ^, as in 2^3.",
    "if": _NO_CONDITIONS,
    "gamma": "write factorial(... - 1) for the gamma function.",
    **dict.fromkeys(
        ("c", "ncr", "comb", "combin", "binom", "binomial"),
        "write a binomial coefficient with choose, as in choose(5, 2).",
    ),
}


class FormulaError(Exception):
    def __init__(self, at: int, reason: str) -> None:
        super().__init__(at, reason)
        self.at, self.reason = at, reason


@dataclass(frozen=True)
class Token:
    kind: Literal["number", "name", "function", "constant", "sign", "end"]
    text: str
    start: int
    end: int
    value: Fraction = Fraction(0)


def tokens(text: str, names: Mapping[str, str]) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        typed, span = match[0], match.span()
        if match["number"]:
            yield Token("number", typed, *span, _number(match))
        elif match["raised"]:
            yield Token("sign", "^", *span)
            yield Token("number", typed, *span, Fraction(typed.translate(_LOWERED)))
        elif match["word"]:
            yield _word(match, names)
        elif typed in _SIGNS:
            yield Token("sign", _SIGNS[typed], *span)
        else:
            shown = quoted(typed) if typed.isprintable() else f"U+{ord(typed):04X}"
            usual = f"{shown} has no meaning in a formula. Its signs are + - * / ^ and brackets."
            raise FormulaError(span[0], _FOR_A_SIGN.get(typed, usual))
    yield Token("end", "", len(text), len(text))


def _number(match: re.Match[str]) -> Fraction:
    power = int(re.sub("[−–]", "-", match["power"] or "0"))
    if abs(power) > limits.EXPONENT:
        raise FormulaError(match.start(), f"an exponent has a limit of ±{limits.EXPONENT:,}.")
    return Fraction(match["digits"]) * Fraction(10) ** (power - 2 * match[0].endswith("%"))


def _word(match: re.Match[str], names: Mapping[str, str]) -> Token:
    typed, (start, end) = match[0], match.span()
    word = spelt(typed)
    alike = [name for spelling, name in names.items() if spelt(spelling) == word]
    if typed in names or len(set(alike)) == 1:
        return Token("name", names.get(typed) or alike[0], start, end)
    if word in FUNCTIONS:
        return Token("function", word, start, end)
    if word in CONSTANTS:
        return Token("constant", word, start, end)
    before, after = match.string[:start].rstrip(), match.string[end:].lstrip()
    if re.fullmatch(r"x\d*", word) and re.search(r"[\w)]$", before) and re.match(r"[\w(]", after):
        raise FormulaError(start, "write * to multiply, in place of x.")
    if re.match(r"(\([^()]*\))? *[=∝~]", after):
        raise FormulaError(start, _FOR_A_SIGN["="])
    raise FormulaError(start, _unknown(typed, word, names, is_called=after.startswith("(")))


def spelt(word: str) -> str:
    """In lower case, and a Greek letter by its name."""
    plain = unicodedata.normalize("NFKC", word).casefold()
    if len(plain) == 1 and (name := unicodedata.name(plain, "")).startswith("GREEK SMALL LETTER"):
        return name.split(maxsplit=3)[3].lower().replace("lamda", "lambda")
    return plain


def _unknown(typed: str, word: str, names: Mapping[str, str], *, is_called: bool) -> str:
    if word in _FOR_A_WORD and (is_called or word in ("log", "if")):
        return _FOR_A_WORD[word]
    known = [*names, "pi", *FUNCTIONS]
    for cut in range(1, len(typed)):
        first, second = spelt(typed[:cut]), spelt(typed[cut:])
        if first in (*names, "pi") and (second in known or second.isdigit()):
            return f"put * between {typed[:cut]} and {typed[cut:]}, or ^ for a power."
    if close := closest(word, known, 0.75):
        advice = f"Did you mean {quoted(close)}?"
    elif is_called:
        advice = f"The functions are: {listed(FUNCTIONS)}."
    else:
        advice = f"The names here are: {listed([*names, *CONSTANTS])}."
    return f"this formula cannot use {quoted(typed)}. {advice}"

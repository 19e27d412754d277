"""Fixed numbers that a problem needs, and that its author's text does not seem to give.

A false remark is a nuisance, so any number from which one could be had is taken for it.
"""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath

from ..reading import numbers, values
from ..reading.nodes import Scalar
from ..reading.problems import InputError, listed
from .placeholders import PLACEHOLDER
from .quotations import NUMBER_WORDS
from .scaffolding import whose
from .scenario import Given, Scenario
from .statement import names_candidates

_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_WORDS = NUMBER_WORDS | {"double": 2, "pair": 2, "thrice": 3, "triple": 3}
_DIVISORS = {word: n for n, word in enumerate(_PARTS.split(), 2)} | {"fourth": 4, "twentieth": 20}
_DIVISORS |= {f"{word}th": n for word, n in _SCALES.items()}
_TOKEN = re.compile(r"(?:\d{1,30}(?:[.,]\d{1,30})*|\.\d{1,30})(?:e-?\d{1,2})?|[a-z]+|%")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)(?:\s|\\,|')(?=\d{3}\b)")
_POWER = re.compile(r"(?:(?<=\d)\s*(?:\\times|\\cdot|[×x*])\s*10|\b(1)0)\^[{(]?(-?\d+)")
_UNSPOKEN = (0, 0.5, 1)  # never, fair, always, flat
_ROUNDING = 0.02  # of a number such as 1/3, which no decimal gives


def unstated_numbers(scenario: Scenario, around: str) -> list[str]:
    """`around` is any other text that the student has."""
    text = PLACEHOLDER.sub(" ", " ".join([around, *(node.text for node in scenario.shared_texts)]))
    told = [*_amounts(text), *_amounts(_SPACED_THOUSANDS.sub("", text))]
    chances = [*told, *(n / scale for n in told for scale in (100, 1000)), *_ratios(told)]
    lists_values = any(names_candidates(asked, scenario.model) for asked in scenario.questions)
    missing = [
        f"{listed(node.text for node in nodes)} ({given.name}, line {nodes[0].line + 1})"
        for given in scenario.givens
        if not (given.name in ("coins", "values") and lists_values)
        if (nodes := _missing(given, told, chances))
    ]
    if not missing:
        return []
    file = PurePath(scenario.givens[0].numbers[0].source.name).name
    return [
        f"under scaffold: none the student has only your text, and that of {whose(scenario)} "
        f"does not seem to give {' or '.join(dict.fromkeys(missing))} of {file}. "
        "Put that in the intro, or use scaffold: givens."
    ]


def _missing(given: Given, told: Sequence[float], chances: Sequence[float]) -> list[Scalar]:
    typed = []
    for node in given.numbers:
        with suppress(InputError):  # a name, a formula or a varied number
            plain = Scalar(node.source, node.line, node.column, node.text, node.style, 0, 0)
            typed.append((node, abs(float(numbers.number(plain, "", counting=True)))))
    total = sum(value for _, value in typed)
    if given.are_shares and len(typed) > 1 and len({value for _, value in typed}) == 1:
        return []

    def is_told(value: float, is_exact: bool) -> bool:
        def among(found: Sequence[float], *forms: float) -> bool:
            slack = 1e-9 if is_exact else _ROUNDING
            return any(math.isclose(n, form, rel_tol=slack) for n in found for form in forms)

        # A scale gives a rate, and a variance a standard deviation.
        is_chance = value < 1 and among(chances, value, 1 - value)
        return (
            value in _UNSPOKEN or is_chance or among(told, value, 1 / value, value**2, value**0.5)
        )

    missing = [
        node
        for node, value in typed
        if not is_told(value, "/" not in node.text)
        if not (given.are_shares and value > 1 and value < total and is_told(value / total, False))
    ]
    is_the_rest = given.are_shares and math.isclose(total, 1) and len(typed) > 2
    return [] if is_the_rest and len(missing) == 1 else missing


def _amounts(text: str) -> Iterator[float]:
    """In order. A number that can be read in two ways, as 1,200 can, gives both."""
    text = values.fold(text.replace("{,}", ",").replace("−", "-"))
    text = _POWER.sub(lambda power: f"{power[1] or ''}e{power[2]}", text)
    last = 0.0  # the number just before this word
    for word in _TOKEN.findall(text.replace("¼", " 1/4 ").replace("¾", " 3/4 ")):
        found: list[float] = []
        if word in _SCALES:
            found = [(last or 1) * _SCALES[word]]
        elif divisor := _DIVISORS.get(word.removesuffix("s")):
            found = [(last or 1) / divisor]
        elif word in _WORDS:
            number = _WORDS[word]
            found = [number + last] if last >= 20 and last % 10 == 0 and number < last else []
            found = [number, *found]
        elif not word.isalpha():
            with_comma = word.replace(".", "").replace(",", ".")
            for digits in (word.replace(",", ""), with_comma) if "," in word else (word,):
                with suppress(ValueError):
                    found.append(float(digits))
        yield from found
        last = found[-1] if found else last * (word == "and")


def _ratios(told: Sequence[float]) -> Iterator[float]:
    """As in "3 of the 20", "odds of 1 to 4", "one in a thousand" and "a six-sided die"."""
    yield from (1 / n for n in told if n)
    for at, a in enumerate(told):
        for b in filter(None, told[at + 1 : at + 3] if a else ()):
            yield from (min(a, b) / max(a, b), a / (a + b))

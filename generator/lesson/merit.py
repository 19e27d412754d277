"""How good a problem a variant is, by its answers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest
from typing import Any

from ..distributions.pmf import Pmf
from ..maths.keys import Key, NumberKey, PartsKey
from ..maths.real import Real
from .results import Results

_CHANCES = ("probability", "difference", "ratio", "forecast", "surprise")
_CONTESTS = ("compare", "best")
_CHOICES = ("most_likely", "decide")
_RATIOS = ("why", "test", "likelihood", "needed_to_treat", "separate")
_PLACES = ("estimate", "interval", "quantile", "bootstrap", "predict", "decide")
_CERTAIN, _NEARLY = 0.001, 0.01  # from 0 or 1
_TIED = 0.005  # apart, as a share of the larger: they would print alike
_DIGITS, _MOST_DIGITS = 3, 12
_FEW_CANDIDATES = 25  # on a finer grid, neighbours always come close


@dataclass(frozen=True)
class Merit:
    degenerate: int  # answers that are 0 or 1, or print so, or tie
    dull: int  # answers that come near to that
    answers: tuple[str, ...]  # to three digits, or to more where their spread is narrow
    has_numbers: bool  # and not only choices


def merit(results: Results) -> Merit:
    solution = results.solutions[0]
    answers: list[str] = []
    margins: list[float] = []
    has_numbers = False
    for question, each in zip(solution.questions, solution.answers, strict=True):
        for answer, case in zip(each, solution.cases.each, strict=False):
            if question.name == "own":
                continue
            value = answer.gist()
            digits = _digits(answer.key()) if question.name in _PLACES else _DIGITS
            answers.append(_rounded(answer.record() if value is None else value, digits))
            has_numbers |= not (question.name in _CHOICES and isinstance(value, list))
            margins += _margins(question.name, value)
            if isinstance(belief := case.belief.after, Pmf):
                leaders = nlargest(2, belief.masses.floats[: _FEW_CANDIDATES + 1])
                if 1 < len(belief.masses.floats) <= _FEW_CANDIDATES:
                    margins.append(max(1 - leaders[0], _CERTAIN) if leaders[1] else 0)
                    if question.name == "most_likely" and _tie(*leaders):
                        margins.append(0)
    return Merit(
        sum(margin < _CERTAIN for margin in margins),
        sum(margin < _NEARLY for margin in margins),
        tuple(answers),
        has_numbers,
    )


def _margins(kind: str, value: Any) -> Iterator[float]:
    """How far the answer is from being no problem at all, which is 0."""
    if kind in _CHOICES and isinstance(value, list):
        yield len(value) == 1
    elif isinstance(value, dict) or (kind == "predict" and isinstance(value, list)):
        shares = value.values() if isinstance(value, dict) else value
        first, second = nlargest(2, [0.0, 0.0, *map(float, shares)])
        yield 0 if kind in _CONTESTS and _tie(first, second) else 1 - first
    elif kind == "why" and value is None:
        yield _CERTAIN  # that one is ruled out takes some seeing
    elif kind in _RATIOS:
        size = abs(float(value or 0))
        yield 0 < size < math.inf and not (kind == "why" and _tie(max(size, 1), min(size, 1)))
    elif value is not None and kind in _CHANCES:
        chance = float(value)
        yield _CERTAIN if chance == 0.5 else min(chance, 1 - chance)


def _tie(larger: float, smaller: float) -> bool:
    return larger - smaller <= _TIED * larger


def _digits(key: Key) -> int:
    """Three cannot tell 496.1 from 496.5, though a standard deviation may lie between them."""
    if isinstance(key, PartsKey) and key.parts:
        return _digits(key.parts[0][1])
    if not (isinstance(key, NumberKey) and key.value and key.resolution):
        return _DIGITS
    needed = key.value.value.adjusted() - key.resolution.value.adjusted() + 1
    return min(max(_DIGITS, needed), _MOST_DIGITS)


def _rounded(value: Any, digits: int) -> str:
    if isinstance(value, dict):
        return _rounded(list(value.values()), digits)
    if isinstance(value, list | tuple):
        return " ".join(_rounded(each, digits) for each in value)
    return (
        f"{float(value):.{digits}g}" if isinstance(value, Real | Fraction | float) else str(value)
    )

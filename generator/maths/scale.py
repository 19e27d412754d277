"""Where a probability falls on the scale of words.

The points are from Table 1.1 of Brian Blais's Statistical Inference for Everyone. The words are in
the templates, in the order of POINTS, with "impossible" before them and "certain" after.
"""

import math
from bisect import bisect
from itertools import pairwise

from .facts import facts
from .printing import Printed, Printer
from .real import Real

POINTS = (1e-6, 0.01, 0.05, 0.2, 0.4, 0.5, 0.6, 0.8, 0.95, 0.99, 1 - 1e-6)
# Halfway in log-odds, or 0.995 would be "virtually certain".
_HALFWAY = tuple(
    1 / (1 + math.sqrt((1 - low) * (1 - high) / (low * high))) for low, high in pairwise(POINTS)
)


@facts
class Verdict:
    value: Printed
    words: tuple[int]  # a course's copy of say.md.j2 may loop over it


def verdict(printer: Printer, probability: Real) -> Verdict:
    return Verdict(printer.chance(probability), on_scale(probability))


def on_scale(probability: Real) -> tuple[int]:
    """The position of the nearest step. The two ends are only for a true 0 and a true 1."""
    if not probability or probability.exact == 1:
        return (len(POINTS) + 1,) if probability else (0,)
    return (bisect(_HALFWAY, float(probability)) + 1,)

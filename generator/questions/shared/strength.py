"""How much a Bayes factor says, whichever side it is for."""

import math
from typing import Literal

from ...maths.real import Real

_NEXT_TO_NOTHING = 1.25
_WORTH_MENTIONING = 3

Strength = Literal["slight", "weak", "clear"]


def strength(factor: Real | None) -> Strength:
    """None stands for an infinite factor."""
    size = abs(factor.log) + 1e-12 if factor else math.inf
    if size < math.log(_NEXT_TO_NOTHING):
        return "slight"
    return "weak" if size < math.log(_WORTH_MENTIONING) else "clear"

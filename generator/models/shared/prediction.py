"""What a model expects of further data. Each kind has its own result, key and wording."""

from abc import ABC, abstractmethod

import numpy as np

from ...distributions.base import Distribution
from ...maths.amounts import Masses
from ...maths.facts import Explanation
from ...maths.keys import Key, NumberKey, PartsKey, Slips, Slot
from .base import Batches

ROWS = 13
NOTICEABLY_WIDER = 1.005
_KEY_ENTRIES = 50
_TIE = 1e-11


class Prediction(ABC):
    @abstractmethod
    def record(self) -> dict[str, object]: ...

    @abstractmethod
    def key(self) -> Key: ...

    @abstractmethod
    def slots(self) -> list[Slot]: ...

    def slips(self) -> Slips:
        yield from ()

    def made_from(self, belief: Distribution, seen: Batches) -> "Prediction":
        """Told of its source, so that it can compare itself with one value's prediction."""
        return self

    @abstractmethod
    def explain(self) -> Explanation:
        """Its wording has the macros of a question's answer."""


def likeliest(masses: Masses) -> list[int]:
    tied: list[int] = np.flatnonzero(masses.logs >= masses.logs.max() - _TIE).tolist()
    return tied


def leading(masses: Masses, most: int) -> list[int]:
    return sorted(np.argsort(-masses.logs, kind="stable")[:most].tolist())


def key_of_each(masses: Masses, labels: list[str]) -> PartsKey:
    listed = leading(masses, _KEY_ENTRIES)
    return PartsKey([(labels[index], NumberKey.near(masses.at(index))) for index in listed], "; ")

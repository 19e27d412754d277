"""A question of the author's own, which bentcoin does not work out."""

from dataclasses import dataclass
from typing import ClassVar

from ...inference.belief import Record
from ...maths.keys import Key, PartsKey, Slot
from .base import Answer, Cases, Question


@dataclass(frozen=True)
class Own(Question):
    compares_groups: ClassVar = True  # it is asked once, however many groups there are

    def answers(self, cases: Cases) -> list[Answer]:
        return [_Unworked()]


class _Unworked(Answer):
    def record(self) -> Record:
        return {"value": None}

    def key(self) -> Key:
        return PartsKey([])

    def slots(self) -> list[Slot]:
        return []

    def explain(self) -> None:
        """The author's answer is text, and goes with the notes."""

"""How far out the data lie, among the repeats of the study that a belief predicts."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Literal, Self

from ..charts import plots
from ..charts.chart import Chart, mark
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case, Setting
from ..maths.bounds import Bounds
from ..maths.facts import Explanation, facts
from ..maths.keys import ASKED, Key, NumberKey, NumberSlot, Slips, Slot
from ..maths.printing import Printed
from ..maths.real import ONE
from ..models.shared.base import Ability, Model
from ..reading import values
from ..reading.nodes import Node
from ..reading.problems import UnanswerableError
from .shared.base import Answer, OfEachGroup, kind_of_chance

_STAGES = ("prior", "posterior")
_RARE, _UNUSUAL = 0.01, 0.05
_ENDLESS = 1e15

Story = Literal["rare", "unusual", "ordinary"]


@facts
class Stage:
    before: bool


@facts
class Surprised:
    story: Story
    study: Explanation
    seen: int | Printed
    whole: bool
    lower: bool
    tie: bool
    misfit: bool  # whether the data fail the model in a way that this number cannot show
    tail: Printed
    other: Printed
    working: Explanation
    chart: Callable[[], Chart]


def _one_number(setting: Setting) -> str | None:
    """Values have a statistic with tails; named hypotheses have a count of one of two outcomes."""
    return needs.able(Ability.TAILS if setting.model.candidates.unknown else Ability.STATISTIC)(
        setting
    )


@dataclass(frozen=True)
class Surprise(OfEachGroup):
    schema: ClassVar = {
        "enum": list(_STAGES),
        "description": "How far out the data lie among the repeats that this belief predicts.",
    }
    needs: ClassVar = (needs.OBSERVED, needs.SOME_DATA, _one_number)
    needs_options: ClassVar = True
    before: bool

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        stage = "" if values.is_blank(node) else values.fold(values.line(node, "surprise"))
        if stage not in _STAGES:
            raise node.place.error(
                "say which belief predicts the repeat: surprise: prior, or surprise: posterior."
            )
        return cls(stage == "prior")

    def posed(self, model: Model) -> Stage:
        return Stage(self.before)

    def answer(self, case: Case) -> Answer:
        return _Answer(case, self.before)


class _Answer(Answer):
    def __init__(self, case: Case, before: bool) -> None:
        if (repeat := case.repeat(before)) is None:
            cause = "the prior" if case.model.has_evidence else "the prior for the unknown spread"
            raise UnanswerableError(
                f"{cause} has an infinite area, so it predicts no data. Ask for surprise: posterior"
            )
        self.case, self.repeat = case, repeat
        self.statistic = case.model.statistic(case.group.batches)
        seen = Fraction(self.statistic.seen)
        sides = Bounds.between(None, seen), Bounds.between(seen, None)
        self.at_most, self.at_least = (repeat.chance(side).yes for side in sides)
        self.tie = not abs(self.at_most - self.at_least) > self.at_most * 1e-9
        self.lower = self.tie or self.at_most < self.at_least
        self.side = sides[not self.lower]
        self.tail = self.at_most if self.lower else self.at_least

    def record(self) -> Record:
        return {"value": self.tail, "p_at_most": self.at_most, "p_at_least": self.at_least}

    def key(self) -> Key:
        return NumberKey.near(self.tail)

    def slots(self) -> list[Slot]:
        shown = self.case.printer.chance(self.tail)
        return [NumberSlot(ASKED, kind_of_chance(self.repeat), self.tail, shown)]

    def slips(self) -> Slips:
        other = self.at_least if self.lower else self.at_most
        yield "other_side", ASKED, other
        if self.statistic.whole:
            yield "seen_left_out", ASKED, ONE - other
        if self.tail < 0.5:
            yield "two_tails", ASKED, self.tail * 2

    def explain(self) -> Surprised:
        printer, statistic, tail = self.case.printer, self.statistic, self.tail
        return Surprised(
            story="rare" if tail < _RARE else "unusual" if tail < _UNUSUAL else "ordinary",
            study=statistic.study,
            seen=statistic.shown(statistic.seen),
            whole=statistic.whole,
            lower=self.lower,
            tie=self.tie,
            misfit=bool(self.case.model.misfit(self.case.group.batches)),
            tail=printer.chance(tail),
            other=printer.chance(self.at_least if self.lower else self.at_most),
            working=self.repeat.explain_chance(printer, self.side, None),
            chart=self._chart,
        )

    def _chart(self) -> Chart:
        seen, (least, most) = float(self.statistic.seen), self.repeat.support.floats
        low, high = self.repeat.extent
        if not high < _ENDLESS + 1e3 * abs(seen):  # the study may never end
            low, high = least, 10 * seen + 10
        low, high = min(low, seen), max(high, seen)
        margin = max((high - low) / 10, self.statistic.whole) or 1
        low, high = max(least, low - margin), min(most, high + margin)
        view = plots.Window(low, high, (least, most))
        if self.statistic.whole:
            view = plots.Window(math.floor(low), math.ceil(high))
        marks = self.repeat.marks(view, "likelihood", self.side)
        marks.append(mark("rule", "ink", [seen], label="{seen}"))
        (panel,) = plots.over_unknown(marks, view, self.repeat.title("posterior")).panels
        return Chart((replace(panel, whole_x=self.statistic.whole),), "{count}")


QUESTION = Surprise

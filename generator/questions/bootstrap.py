"""The posterior, averaged over resamples of the data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

import numpy as np

from ..charts.chart import Chart
from ..distributions.spread import Moments, Spread, spread
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case, Step
from ..maths.facts import Explanation, facts
from ..maths.keys import Key, NumberKey, NumberSlot, PartsKey, Slot
from ..maths.printing import Printed
from ..models.shared.base import Ability, Model
from ..reading import limits, numbers, schema
from ..reading.nodes import Node
from .shared.base import Answer, Cases, OfEachGroup
from .shared.options import spelled_out

_BEYOND_TWICE = 3  # times the variance, where counting chance twice only doubles it
_LUCK = 3  # standard errors, since a student draws other resamples


@facts
class Resamples:
    count: int
    seed: str


@facts
class Resampled:
    story: Literal["alike", "one_count", "varied"]
    study: Explanation
    low: int | Printed
    high: int | Printed
    left_out: int
    spread: Spread
    excess: Literal["none", "misfit", "other"]  # why it is far wider, if it is
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class Bootstrap(OfEachGroup):
    schema: ClassVar = schema.options(
        "The posterior averaged over this many resamples. By default 2000.",
        *("integer", "string", "null"),
        resamples=schema.number("How many resamples to draw."),
        seed=schema.number("The same seed gives the same result."),
    )
    needs: ClassVar = (
        needs.VALUES,
        needs.OBSERVED,
        needs.SOME_DATA,
        needs.able(Ability.RESAMPLING),
    )
    resamples: int = 2000
    seed: int = 0

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        given, resamples, seed = spelled_out(node, "resamples", "seed"), cls.resamples, cls.seed
        if "resamples" in given:
            resamples = numbers.count(given["resamples"], "resamples", limits.RESAMPLES, least=1)
        if "seed" in given:
            seed = numbers.count(given["seed"], "the seed", 2**64)
        return cls(resamples, seed)

    def posed(self, model: Model) -> Resamples:
        return Resamples(self.resamples, str(self.seed))

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        return ()

    def answer(self, case: Case) -> Answer:
        return _Answer(case, self)


class _Answer(Answer):
    def __init__(self, case: Case, question: Bootstrap) -> None:
        random, self.case = np.random.default_rng(question.seed), case
        self.plain, self.resamples = Moments.of(case.belief.after), question.resamples
        self.drawn = case.model.resampled(case.group.batches, question.resamples, random)
        self.average = case.belief.averaged(self.drawn)

    def record(self) -> Record:
        return {"value": self.average.moments.mean, "sd": self.average.moments.variance.sqrt()}

    def key(self) -> Key:
        mean, sd = self.average.moments.mean, self.average.moments.variance.sqrt()
        return PartsKey([("", NumberKey.near(mean, sd)), ("sd", NumberKey.near(sd))])

    def slots(self) -> list[Slot]:
        mean, sd = self.average.moments.mean, self.average.moments.variance.sqrt()
        shown = spread(self.case.printer, self.average.moments, self.plain)
        luck = sd * (_LUCK / self.resamples**0.5)
        return [
            NumberSlot(("resampled_mean",), "place", mean, shown.mean, sd, slack=luck),
            NumberSlot(("resampled_sd",), "sd", sd, shown.sd, slack=luck),
        ]

    def explain(self) -> Resampled:
        case, drawn, (low, high) = self.case, self.drawn, self.drawn.ends
        return Resampled(
            "alike" if drawn.all_alike else "one_count" if low == high else "varied",
            drawn.study,
            low,
            high,
            drawn.left_out,
            spread(case.printer, self.average.moments, self.plain),
            self._excess,
            self.average.beside_the_posterior,
        )

    @property
    def _excess(self) -> Literal["none", "misfit", "other"]:
        if not self.average.moments.variance > self.plain.variance * _BEYOND_TWICE:
            return "none"
        return "misfit" if self.case.model.misfit(self.case.group.batches) else "other"


QUESTION = Bootstrap

"""A credible interval: the most probable values, or those between two quantiles."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Self

from ..charts.chart import Chart
from ..distributions.base import Distribution, Region, Run, printed_runs
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case
from ..inference.subject import UNKNOWN, About, Subject
from ..maths.facts import Explanation, facts
from ..maths.keys import Key, Label, PartsKey, Slips, Slot, no_number, place
from ..maths.printing import Printed
from ..maths.real import Real
from ..models.shared.base import Model
from ..reading import schema, values
from ..reading.nodes import Node
from .shared.base import Answer, OfASubject, OfEachGroup, value_slot
from .shared.cautions import CutOff, cut_off
from .shared.options import LEVEL, LEVEL_SCHEMA, read_level, spelled_out

_KINDS = ["highest", "central"]


@facts
class Level:
    about: About
    level: str
    central: bool


@facts
class Found:
    runs: list[Run]
    more_runs: int
    mass: Printed
    coarse: bool
    cut_off: CutOff | None
    working: Explanation
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class Interval(OfEachGroup, OfASubject):
    schema: ClassVar = schema.options(
        "A credible interval at this level. By default 0.95.",
        *("number", "string", "null"),
        level=LEVEL_SCHEMA,
        kind={"enum": _KINDS, "description": "The most probable values, or equal tails."},
    )
    needs: ClassVar = (needs.VALUES,)
    level: Fraction = LEVEL
    central: bool = False

    @classmethod
    def read(cls, node: Node, model: Model, subject: Subject = UNKNOWN) -> Self:
        given = spelled_out(node, "level", "kind")
        kind = values.keyword(given["kind"], "kind", _KINDS) if "kind" in given else ""
        if subject.central_only and kind == "highest":
            raise given["kind"].place.error(
                "an interval about a formula is central, because which values are the most "
                "probable changes with the scale. Leave out kind."
            )
        central = kind == "central" or subject.central_only
        return cls(read_level(given.get("level")), central, subject=subject)

    def posed(self, model: Model) -> Level:
        return Level(self.subject.posed(model), model.printer.level(self.level), self.central)

    def answer(self, case: Case) -> Answer:
        after = self.subject.after(case)
        region = (after.central if self.central else after.highest)(self.level)
        return _Answer(case, self.subject, after, region)


class _Answer(Answer):
    def __init__(self, case: Case, subject: Subject, after: Distribution, region: Region) -> None:
        self.case, self.subject, self.after, self.region = case, subject, after, region
        self.printer = subject.printer(case.model)

    def record(self) -> Record:
        return {"value": self.region.runs, "mass": self.region.mass}

    def key(self) -> Key:
        width = self.after.width
        runs = (
            PartsKey([("", place(end, width)) for end in run], " to ") for run in self.region.runs
        )
        return PartsKey([("", run) for run in runs], "; ")

    def slots(self) -> list[Slot]:
        runs = self.region.runs
        outer = replace(self.region, runs=[runs[0], runs[-1]])
        first, last = printed_runs(self.after, self.printer, outer)
        ends: list[tuple[Label, Real, Printed]] = [(("lower_end",), runs[0][0], first.low)]
        if len(runs) == 2:
            ends += [(("gap_start",), runs[0][1], first.high), (("gap_end",), runs[1][0], last.low)]
        ends.append((("upper_end",), runs[-1][1], last.high))
        return [
            value_slot(label, self.after, end, shown) if end.value.is_finite() else no_number(label)
            for label, end, shown in ends
        ]

    def slips(self) -> Slips:
        def ends(name: str, region: Region) -> Slips:
            yield name, ("lower_end",), region.runs[0][0]
            yield name, ("upper_end",), region.runs[-1][1]

        if not self.region.central:
            yield from ends("central", self.after.central(self.region.level))
        if (narrower := 2 * self.region.level - 1) > 0:
            yield from ends("tails_not_halved", self.after.central(narrower))

    def explain(self) -> Found:
        after, printer, region = self.after, self.printer, self.region
        runs = printed_runs(after, printer, region)
        return Found(
            runs,
            len(region.runs) - len(runs),
            printer.chance(region.mass, apart_from=region.level),
            self.case.too_coarse,
            cut_off(self.case),
            after.explain_region(printer, region),
            lambda: after.chart(printer, region),
        )


QUESTION = Interval

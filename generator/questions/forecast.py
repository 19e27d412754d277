"""At an interim look, the chance that the finished study will make some bounds probable enough."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Self

from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case, Setting, Step
from ..maths.bounds import Bounds
from ..maths.facts import Explanation, facts
from ..maths.keys import ASKED, Key, NumberKey, NumberSlot, Slot
from ..maths.printing import Printed, PrintedBounds, Printer
from ..models.shared.base import Ability, Model
from ..reading import limits, numbers, schema, values
from ..reading.nodes import Node
from ..reading.problems import UnanswerableError
from .shared.base import Answer, Cases
from .shared.options import BOUNDS_SCHEMA, LEVEL_SCHEMA, read_bounds, read_level
from .shared.two_groups import OF_SCHEMA, OfTwoGroups, read_of

if TYPE_CHECKING:
    from ..inference.success import Success

_EXAMPLE = "{total: 40, above: 0.6, level: 0.9}"
_OWN_KEYS = ("total", "level", "of")


@facts
class Goal:
    total: int
    bounds: PrintedBounds
    level: Printed
    of: list[str]  # empty for the first two groups, or for the only one


@dataclass(frozen=True)
class Forecast(OfTwoGroups):
    schema: ClassVar = schema.options(
        "The chance that the bounds will have enough probability when the study ends.",
        total=schema.number("The number of trials at the end, in each group."),
        **BOUNDS_SCHEMA,
        level=LEVEL_SCHEMA,
        of=OF_SCHEMA,
    ) | {"required": ["total"]}
    needs: ClassVar = (needs.able(Ability.TWO_OUTCOMES), needs.VALUES, needs.OBSERVED)
    total: int
    bounds: Bounds
    level: Fraction

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        given = values.fields(node, (*BOUNDS_SCHEMA, *_OWN_KEYS), _EXAMPLE)
        if "total" not in given:
            raise node.place.error(f"give the size of the finished study, as in {_EXAMPLE}.")

        def bound(end: Node, what: str) -> Fraction:
            if abs(value := numbers.number(end, what)) > 1:
                raise end.place.error(
                    f"a {model.unknown.term} lies between 0 and 1, and a difference between "
                    "-1 and 1. Write 60% as 0.6."
                )
            return value

        total = numbers.count(given["total"], "the total", least=1)
        bounds, level = read_bounds(node, bound, *_OWN_KEYS), read_level(given.get("level"))
        return cls(total, bounds, level, of=read_of(node))

    def posed(self, model: Model) -> Goal:
        bounds, level = model.printer.bounds(self.bounds), model.printer.given(self.level)
        return Goal(self.total, bounds, level, self.named_groups)

    def answers(self, cases: Cases) -> list[Answer]:
        if len(cases.each) > 1:
            return super().answers(cases)
        if self.of:
            raise UnanswerableError("of names two groups, and there is only one set of data")
        if any(end and end.value < 0 for end in (self.bounds.low, self.bounds.high)):
            raise UnanswerableError("only a difference between two groups can be negative")
        return [self.answer(cases)]

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        return ()

    def effort(self, setting: Setting) -> float:
        """The groups share it. Past 1, the answer has a refusal of its own."""
        to_come = max(0, self.total - min(group.size for group in setting.groups))
        share = to_come * setting.model.candidates.size / limits.FORECAST_CELLS
        if setting.groups[1:]:
            share = max(share, to_come / limits.FORECAST_TRIALS)
        return min(1, share) / len(setting.groups)

    def answer(self, two: Cases) -> Answer:
        from ..inference.endings import Endings
        from ..inference.success import Success

        most = limits.FORECAST_TRIALS if two.each[1:] else limits.PREDICTED_TRIALS
        arms = [Endings(case, self._to_come(case, most)) for case in two.each]
        return _Answer(Success(arms, self.bounds, self.level), two.each[0].printer)

    def _to_come(self, case: Case, most: int) -> int:
        seen, size = case.group.size, case.model.candidates.size
        if seen > self.total:
            whose = f"'{case.group.name}' has" if case.group.name else "the data have"
            raise UnanswerableError(
                f"{whose} {seen:,} trials already, which is more than the total of "
                f"{self.total:,}. The total counts those seen as well as those to come"
            )
        if (to_come := self.total - seen) > most:
            raise UnanswerableError(f"{to_come:,} trials are to come, and the limit is {most:,}")
        if to_come * size > limits.FORECAST_CELLS:
            raise UnanswerableError(
                f"{size:,} candidates × {to_come:,} trials to come is over the limit of "
                f"{limits.FORECAST_CELLS:,}. Use fewer points, or a continuous range"
            )
        return to_come


class _Answer(Answer):
    def __init__(self, success: "Success", printer: Printer) -> None:
        self.success, self.value, self.printer = success, success.chance, printer

    def record(self) -> Record:
        return {"value": self.value}

    def key(self) -> Key:
        return NumberKey.near(self.value)

    def slots(self) -> list[Slot]:
        return [NumberSlot(ASKED, "chance", self.value, self.printer.chance(self.value))]

    def explain(self) -> Explanation:
        from .shared.outlook import outlook

        return outlook(self.success)


QUESTION = Forecast

"""A prediction of which outcome comes next."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ...charts import plots
from ...charts.chart import Chart
from ...maths import terms
from ...maths.amounts import Masses
from ...maths.facts import facts
from ...maths.keys import PartsKey, Slot, share_slots
from ...maths.printing import Printed
from ...maths.scale import Verdict, verdict
from ...reading.shielding import shield
from .base import Model
from .prediction import ROWS, Prediction, key_of_each, leading, likeliest


@facts
class NextOutcome:
    story: Literal["peak", "tie", "flat"]
    outcome: str
    tied: int
    chance: Verdict
    line: terms.Line
    rows: list[tuple[str, Printed]]
    every: bool
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class OutcomePrediction(Prediction):
    model: Model
    masses: Masses  # by outcome
    term: Callable[[int], terms.Term]  # the working for one outcome

    def record(self) -> dict[str, object]:
        return {
            "value": dict(zip(self.model.outcome_names, self.masses.floats.tolist(), strict=True))
        }

    def key(self) -> PartsKey:
        return key_of_each(self.masses, list(self.model.outcome_names))

    def slots(self) -> list[Slot]:
        names = [("outcome", shield(name)) for name in self.model.outcome_names]
        return share_slots(names, self.masses.at, likeliest(self.masses), self.model.printer.chance)

    def explain(self) -> NextOutcome:
        masses, printer, tied = self.masses, self.model.printer, likeliest(self.masses)
        rows, best = leading(masses, ROWS), tied[0]
        names = [shield(self.model.outcome_names[outcome]) for outcome in rows]
        chances = [printer.chance(masses.at(outcome)) for outcome in rows]
        return NextOutcome(
            "peak" if len(tied) == 1 else "flat" if len(tied) == len(masses) else "tie",
            shield(self.model.outcome_names[best]),
            len(tied),
            verdict(printer, masses.at(best)),
            terms.chance_line(printer, self.term(best), masses.at(best)),
            list(zip(names, chances, strict=True)),
            len(rows) == len(masses),
            lambda: plots.named_bars(names, [("posterior", "{probability}", chances)]),
        )

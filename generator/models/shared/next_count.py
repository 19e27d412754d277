"""A prediction of how many further trials will have the first outcome."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

import numpy as np

from ...charts import plots
from ...charts.chart import Chart
from ...distributions.base import Distribution
from ...distributions.pmf import Pmf
from ...distributions.ranking import reach
from ...maths import terms
from ...maths.amounts import Masses
from ...maths.facts import Explanation, facts
from ...maths.keys import ASKED, FEW_CHOICES, Key, NumberSlot, Slot, share_slots
from ...maths.printing import Printed
from ...maths.real import Real
from ...maths.scale import Verdict, verdict
from .base import Batches, Model
from .prediction import NOTICEABLY_WIDER, ROWS, Prediction, key_of_each, leading, likeliest

Story = Literal["one_trial", "peak", "tie", "flat"]


@facts
class WeightedCounts:
    trials: int


@facts
class LikelyCounts:
    low: int
    high: int
    whole: bool
    chance: Printed


@facts
class Widened:
    """Against the prediction of the posterior mean alone."""

    best: Printed
    sd: Printed
    plain_sd: Printed
    times_as_wide: terms.Line


@facts
class NextCount:
    story: Story
    count: int
    tied: int
    chance: Verdict
    method: Explanation
    line: terms.Line
    likely: LikelyCounts
    widened: Widened | None
    rows: list[tuple[int, Printed]]
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class CountPrediction(Prediction):
    model: Model
    masses: Masses  # by count
    method: Explanation
    term: Callable[[int], terms.Term]  # the working for one count
    source: tuple[Distribution, Batches] | None = None

    def made_from(self, belief: Distribution, seen: Batches) -> "CountPrediction":
        return replace(self, source=(belief, seen))

    def record(self) -> dict[str, object]:
        return {"value": self.masses.floats.tolist()}

    def key(self) -> Key:
        labels = [f"{count} {self.model.outcome_names[0]}" for count in range(len(self.masses))]
        return key_of_each(self.masses, labels)

    def slots(self) -> list[Slot]:
        masses, printer, tied = self.masses, self.model.printer, likeliest(self.masses)
        if len(masses) == 2:
            return [NumberSlot(ASKED, "chance", masses.at(1), printer.chance(masses.at(1)))]
        counts = [("hits", count) for count in range(len(masses))]
        slots = share_slots(counts, masses.at, tied, printer.chance)
        if len(masses) > FEW_CHOICES:
            slots[0] = NumberSlot(
                ("likeliest_count",), "whole", Real.of(tied[0]), printer.number(tied[0])
            )
        return slots

    def explain(self) -> NextCount:
        masses, printer, tied = self.masses, self.model.printer, likeliest(self.masses)
        counts = np.arange(len(masses))
        story: Story = "peak" if len(tied) == 1 else "flat" if len(tied) == len(masses) else "tie"
        count = tied[0]
        if len(masses) == 2:
            story, count = "one_trial", 1
        low, high = (reach(masses, counts, Fraction(k, 20)) for k in (1, 19))
        within = (counts >= low) & (counts <= high)
        likely = LikelyCounts(
            low, high, bool(within.all()), printer.chance(masses.chance(within).yes)
        )

        widened, plain = self._widened() or (None, None)

        def chart() -> Chart:
            visible = np.flatnonzero(masses.logs > masses.logs.max() - 10)
            shown = (
                counts if len(counts) <= 61 else counts[max(0, visible[0] - 1) : visible[-1] + 2]
            )
            heights, chosen = masses.floats[shown], within[shown]
            panel = plots.over_counts(shown, heights, "posterior", chosen, "{probability}")
            if plain:
                x = shown.astype(np.float64)
                marks = plots.series(x, plain.floats[shown], "second", label="{plain}", fill=False)
                marks += plots.series(x, heights, "posterior", chosen, "{full}")
                panel = replace(panel, marks=tuple(marks))
            return Chart((panel,), "{future_count}")

        listed = leading(masses, ROWS) if 2 < len(masses) <= ROWS else []
        return NextCount(
            story,
            count,
            len(tied),
            verdict(printer, masses.at(count)),
            self.method,
            terms.chance_line(printer, self.term(count), masses.at(count)),
            likely,
            widened,
            [(each, printer.chance(masses.at(each))) for each in listed],
            chart,
        )

    def _widened(self) -> tuple[Widened, Masses] | None:
        """None unless doubt about the unknown makes it wider, as it cannot for one trial."""
        if not self.source or len(self.masses) == 2:
            return None
        (belief, seen), printer = self.source, self.model.printer
        if not belief.width or not (best := belief.printed_mean(printer)) or best.bound:
            return None
        there = self.model.at([Fraction(best.value)])
        plain = there.predict(
            Pmf(there.candidates, Masses(np.zeros(1))), seen, len(self.masses) - 1
        )
        assert isinstance(plain, CountPrediction)
        sd, plain_sd = _sd(self.masses), _sd(plain.masses)
        if not plain_sd or sd < plain_sd * NOTICEABLY_WIDER:
            return None
        quotient = terms.over(terms.worked(sd), terms.worked(plain_sd))
        line = terms.ratio_line(printer, quotient, sd / plain_sd)
        return Widened(best, printer.number(sd), printer.number(plain_sd), line), plain.masses


def _sd(masses: Masses) -> Real:
    counts = np.arange(len(masses))
    return Real.of(float((counts - counts @ masses.floats) ** 2 @ masses.floats)).sqrt()

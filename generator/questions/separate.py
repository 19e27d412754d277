"""How many more trials would tell two candidates apart."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal, Self

import scipy

from ..charts.chart import Chart, Panel, mark
from ..distributions.ranking import REACH
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case, Step
from ..maths import terms
from ..maths.candidates import Candidate, Several
from ..maths.facts import facts
from ..maths.keys import ASKED, ChoiceKey, Key, NumberKey, NumberSlot, Slot, no_number
from ..maths.printing import Printed
from ..maths.real import Real, log_of
from ..maths.spacing import spaced
from ..models.shared.base import Ability, Model
from ..reading import schema
from ..reading.nodes import Node
from ..reading.problems import UnanswerableError
from .shared.base import Answer, Cases, OfEachGroup
from .shared.options import LEVEL_SCHEMA, read_level, read_two, spelled_out

_MOST_TRIALS = 10**12

Story = Literal["twins", "too_many", "none", "some"]


@facts
class Rivals:
    candidates: Several
    level: str


@facts
class Plan:
    threshold: int
    calls: list[Printed]
    line: terms.Line
    fewer: int
    short: Printed
    chart: Callable[[], Chart]


@facts
class Separated:
    story: Story
    trials: int  # or the most that were tried
    low: Candidate
    high: Candidate
    shares: list[terms.Line]
    now: Printed
    plan: Plan | None


@dataclass(frozen=True)
class Separate(OfEachGroup):
    schema: ClassVar = schema.options(
        "How many more trials would tell two candidates apart.",
        "array",
        between=schema.described(schema.PAIR, "The two candidates."),
        level=LEVEL_SCHEMA,
    )
    needs: ClassVar = (
        *(needs.a_set, needs.RIVALS),
        *map(needs.able, (Ability.TWO_OUTCOMES, Ability.INDEPENDENCE)),
    )
    needs_options: ClassVar = True
    between: tuple[int, ...]
    level: Fraction

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        given = spelled_out(node, "between", "level")
        return cls(read_two(given.get("between", node), model), read_level(given.get("level")))

    @property
    def named_candidates(self) -> tuple[int, ...]:
        return self.between

    def posed(self, model: Model) -> Rivals:
        return Rivals(model.several(self.between), model.printer.level(self.level))

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        return ()

    def answer(self, case: Case) -> Answer:
        return _Duel(case, self)


class _Duel(Answer):
    """The two taken alone. The second has the greater chance of the first outcome."""

    def __init__(self, case: Case, question: Separate) -> None:
        self.case, self.level, chance = case, question.level, case.model.chance(0)
        self.pair = sorted(question.between, key=chance.__getitem__)
        self.chances = [chance[index] for index in self.pair]
        self.masses = list(map(case.on_a_set.of, self.pair))
        if not any(self.masses):
            raise UnanswerableError("both of these are ruled out already")
        self.shares = [mass / (self.masses[0] + self.masses[1]) for mass in self.masses]
        self.trials = self._fewest(float(self.level) - REACH)

    def record(self) -> Record:
        return {"value": self.trials}

    def key(self) -> Key:
        return (
            ChoiceKey(["out of reach"]) if self.trials is None else NumberKey.exactly(self.trials)
        )

    def slots(self) -> list[Slot]:
        if self.trials is None:
            return [no_number(ASKED)] if self.chances[0] == self.chances[1] else []
        trials = Real.of(self.trials)
        return [NumberSlot(ASKED, "whole", trials, self.case.printer.given(trials))]

    def explain(self) -> Separated:
        model, printer, trials = self.case.model, self.case.printer, self.trials
        story: Story = "some" if trials else "none"
        if trials is None:
            story = "twins" if self.chances[0] == self.chances[1] else "too_many"
        both = terms.plus(*map(terms.chance, self.masses))
        shares = [
            (terms.over(terms.chance(mass), both), printer.chance(share))
            for mass, share in zip(self.masses, self.shares, strict=True)
        ]
        return Separated(
            story,
            _MOST_TRIALS if trials is None else trials,
            model.candidate(self.pair[0]),
            model.candidate(self.pair[1]),
            terms.lines(printer, shares),
            printer.chance(max(self.shares), apart_from=self.level),
            self._plan(trials) if trials else None,
        )

    def _plan(self, trials: int) -> Plan:
        printer, level = self.case.printer, self.level
        # One that always falls the same way is called rightly for certain, not just nearly.
        sure = (chance in (0, 1) for chance in self.chances)
        calls = [
            Real.of(int(c) if s else c)
            for c, s in zip(self._right_calls(trials), sure, strict=True)
        ]
        pairs = zip(self.shares, calls, strict=True)
        total = terms.plus(*(terms.times(terms.chance(s), terms.chance(c)) for s, c in pairs))
        accuracy = self.shares[0] * calls[0] + self.shares[1] * calls[1]

        def chart() -> Chart:
            steps = spaced(max(4, trials * 3 // 2), 120)
            marks = (
                mark("curve", "posterior", steps, map(self._accuracy, steps)),
                mark("curve", "ink", [0, steps[-1]], [float(level)] * 2, "{level}"),
                mark("dots", "ink", [trials], [float(accuracy)], "{needed}"),
            )
            return Chart(
                (Panel(marks, (0, steps[-1]), "{right_call}", (0.5, 1.02), whole_x=True),),
                "{further}",
            )

        return Plan(
            self._threshold(trials),
            list(map(printer.chance, calls)),
            terms.line(printer, total, printer.chance(accuracy, apart_from=level)),
            trials - 1,
            printer.chance(self._accuracy(trials - 1), apart_from=level),
            chart,
        )

    def _fewest(self, level: float) -> int | None:
        if self._accuracy(0) >= level:
            return 0
        if float(self.chances[0]) == float(self.chances[1]):
            return None
        # More trials never lower the accuracy of the best call, so bisection finds the fewest.
        enough = 1
        while self._accuracy(enough) < level:
            if enough == _MOST_TRIALS:
                return None
            enough = min(2 * enough, _MOST_TRIALS)
        return bisect_left(range(enough), level, enough // 2, key=self._accuracy)

    def _threshold(self, trials: int) -> int:
        """The fewest of the first outcome that leave the second candidate the likelier."""
        low, high = self.chances
        lead = self.shares[0].log - self.shares[1].log
        if high == 1:
            return trials if trials * log_of(low or high) + lead < 0 or not low else trials + 1
        if low == 0:
            return 0 if trials * log_of(1 - high) > lead else 1
        per_hit, per_miss = log_of(high / low), log_of((1 - low) / (1 - high))
        tie = (lead + trials * per_miss) / (per_hit + per_miss)
        return min(max(math.floor(tie) + 1, 0), trials + 1)

    def _right_calls(self, trials: int) -> tuple[float, float]:
        """For each of the two, the probability of ending ahead when it is the true one."""
        hits = self._threshold(trials)
        if not 0 < hits <= trials:
            return (0.0, 1.0) if hits == 0 else (1.0, 0.0)
        reached = scipy.special.betainc(hits, trials - hits + 1, [float(c) for c in self.chances])
        return 1 - float(reached[0]), float(reached[1])

    def _accuracy(self, trials: int) -> float:
        if not trials or not all(self.shares) or self.chances[0] == self.chances[1]:
            return float(max(self.shares))
        return sum(
            float(s) * r for s, r in zip(self.shares, self._right_calls(trials), strict=True)
        )


QUESTION = Separate

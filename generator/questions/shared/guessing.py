"""The guess with the least expected loss: the mean, the median or another quantile."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from ...charts.chart import Chart, mark
from ...distributions.base import Distribution
from ...distributions.losses import losses_over
from ...distributions.ranking import REACH
from ...inference.belief import Record
from ...maths import terms
from ...maths.bounds import Bounds
from ...maths.facts import facts
from ...maths.formula_heights import UNKNOWN
from ...maths.keys import ASKED, Key, NumberSlot, Slips, Slot, no_number, number_or
from ...maths.printing import Printed, Printer
from ...maths.real import Real
from ...maths.worked import given
from ...reading import numbers, values
from ...reading.formulas import Operation
from ...reading.nodes import Node, Scalar
from ...reading.problems import UnanswerableError
from .base import Answer, value_slot

_EXAMPLE = "{under: 3, over: 1}"
_MOST_UNEQUAL = 10**9


@dataclass(frozen=True)
class Costs:
    """Of each unit by which a guess is too low, and too high."""

    under: Fraction
    over: Fraction

    @property
    def level(self) -> Fraction:
        return self.under / (self.under + self.over)


def read_guess(node: Node) -> Costs | None:
    """None for the squared error."""
    if isinstance(node, Scalar):
        if not node.text:
            raise node.place.error(f"say what an error costs: squared, absolute or {_EXAMPLE}.")
        squared = values.keyword(node, "guess", ("squared", "absolute")) == "squared"
        return None if squared else Costs(Fraction(1), Fraction(1))
    typed = values.fields(node, ("under", "over"), _EXAMPLE)
    if len(typed) < 2:
        raise node.place.error(f"give the cost of both errors, as in {_EXAMPLE}.")
    costs = {side: numbers.quantity(cost, "a cost") for side, cost in typed.items()}
    for side, cost in costs.items():
        if cost <= 0:
            raise typed[side].place.error(
                "a cost must be above 0, or no guess would be too extreme."
            )
    if max(costs.values()) > min(costs.values()) * _MOST_UNEQUAL:
        raise node.place.error("one cost has a limit of 1e9 times the other.")
    return Costs(**costs)


@facts
class Guessed:
    guess: Printed | None
    as_good_up_to: Printed | None
    expected: Printed | None  # None where it is infinite, or out of reach
    is_finite: bool
    level: terms.Line | None
    below: Printed | None  # on a set: the probability below the guess, and that up to it
    reached: Printed | None
    certain: bool
    coarse: bool
    chart: Callable[[], Chart]


class GuessAnswer(Answer):
    def __init__(
        self, costs: Costs | None, belief: Distribution, printer: Printer, *, coarse: bool
    ) -> None:
        self.costs, self.belief, self.printer, self.coarse = costs, belief, printer, coarse
        self.guess = belief.quantile(costs.level) if costs else belief.mean
        if self.guess is not None and not self.guess.value.is_finite():
            raise UnanswerableError("the best guess would be infinite")
        self.is_finite = (belief.mean if costs else belief.variance) is not None
        self.expected = self._expected(costs) if costs and self.is_finite else belief.variance

    @property
    def _at(self) -> Fraction:
        assert self.guess is not None
        return self.guess.exact or Fraction(self.guess.value)

    def _expected(self, costs: Costs) -> Real | None:
        error = Operation("-", (UNKNOWN, self._at))
        sides = (Operation("*", (cost, error)) for cost in (costs.under, -costs.over))
        try:
            loss = losses_over(self.belief, ["guess"], [Operation("max", tuple(sides))]).expected(0)
        except UnanswerableError:  # the guess is right all the same
            return None
        return loss if isinstance(loss, Real) else None

    def record(self) -> Record:
        return {"value": self.guess, "expected_loss": self.expected}

    def key(self) -> Key:
        return number_or(self.guess, "does not exist", self.belief.width)

    def slots(self) -> list[Slot]:
        belief, guess, shown = self.belief, self.guess, self._printed
        if guess is None or shown is None:
            return [no_number(ASKED)]
        if not self.costs:
            return [NumberSlot(("asked_value",), "place", guess, shown, belief.width)]
        may_tie = belief.measure == "probability"
        return [value_slot(("lowest_guess" if may_tie else "asked_value",), belief, guess, shown)]

    def slips(self) -> Slips:
        belief, costs, label = self.belief, self.costs, self.slots()[0].label
        if costs and belief.measure == "probability":
            reached = belief.chance(Bounds.between(None, self._at)).yes
            if self._next_as_good(costs.level, reached):  # then any of these may be as good
                return
        if costs:
            yield "costs_swapped", label, belief.quantile(1 - costs.level)
        if belief.mean is not None:
            yield "guess_of_mean", label, belief.mean
        yield "guess_of_median", label, belief.quantile(Fraction(1, 2))
        if belief.peak is not None:
            yield "guess_of_mode", label, belief.peak

    @property
    def _printed(self) -> Printed | None:
        belief, printer = self.belief, self.printer
        if not self.costs or self.guess is None:
            return belief.printed_mean(printer)
        extra = printer.digits_to_resolve(self.guess, belief.width)
        return belief.printed(printer, self.guess, extra, apart=True)

    def explain(self) -> Guessed:
        belief, printer, costs, guess = self.belief, self.printer, self.costs, self.guess
        level = below = reached = further = None
        if costs and guess is not None:
            share = given(costs.under) / (given(costs.under) + given(costs.over))
            level = terms.chance_line(printer, share.term, costs.level)
            if belief.measure == "probability":
                under = belief.chance(Bounds.between(self._at, None)).no
                up_to = belief.chance(Bounds.between(None, self._at)).yes
                below, reached = (printer.chance(c, apart_from=costs.level) for c in (under, up_to))
                further = self._next_as_good(costs.level, up_to)
        rules = [] if guess is None else [mark("rule", "ink", [float(guess)], label="{guess}")]
        shade = Bounds.between(None, self._at) if costs else None
        return Guessed(
            self._printed,
            further,
            None if self.expected is None else printer.number(self.expected),
            self.is_finite,
            level,
            below,
            reached,
            not belief.width and belief.variance is not None,
            self.coarse,
            lambda: belief.chart(printer, shade, *rules),
        )

    def _next_as_good(self, level: Fraction, reached: Real) -> Printed | None:
        """Where the running total meets the level exactly, the loss is flat to the next value."""
        is_exact = reached.exact is not None
        if abs(reached - level) > (0 if is_exact else REACH) or not self.expected:
            return None
        following = self.belief.quantile(level + Fraction(1, 10**1000 if is_exact else 10**11))
        return self.belief.printed(self.printer, following, 0, apart=True)

"""The answer to a choice between actions."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from ...charts.chart import Chart
from ...distributions.losses import SetLosses
from ...inference.belief import Record
from ...maths import formula_terms, terms
from ...maths.candidates import Candidate
from ...maths.facts import facts
from ...maths.formula_heights import UNKNOWN
from ...maths.keys import ASKED, ChoiceKey, ChoiceSlot, Key, PartsKey, Slot, number_or
from ...maths.polynomials import quadratic
from ...maths.printing import Printed, Printer
from ...maths.real import Real
from ...maths.trust import difference
from ...reading.shielding import shield
from . import flips, loss_charts
from .base import Answer
from .choice import Choice

_ROWS = 12
_COLUMNS = 4  # of actions, in a table that must fit a page

Endless = Literal["infinite", "minus infinite", "undefined"]


@facts
class Weighed:
    name: str
    is_best: bool
    expected: Printed | None
    endless: Endless | None
    way: Literal["fixed", "certain", "sum", "mean", "variance", "long sum", "integral"]
    line: terms.Line | None


@facts
class LossRow:
    state: Candidate
    chance: Printed
    amounts: list[Printed]


@facts
class LossTable:
    columns: list[Weighed]
    rows: list[LossRow]
    is_cut: bool


@facts
class Unsuited:
    """The best action is not the one for the likeliest state or value."""

    state: Candidate | None
    value: Printed  # the state's probability, or else the value itself
    suited: list[str]


@facts
class Tipped:
    """Where the data alone put the unknown, another action is at least as good."""

    best_fit: Printed
    rival: str


@facts
class Information:
    worth: Printed | None  # None where it is infinite
    informed: Printed | None  # the expected loss of one who is told the truth
    line: terms.Line | None
    never_beaten: bool = False


@facts
class Chosen:
    actions: list[Weighed]
    best: list[Weighed]
    runner_up: Weighed | None
    tables: list[LossTable]
    mean: Printed | None  # where the working uses it
    variance: Printed | None
    unsuited: Unsuited | None
    tipped: Tipped | None
    threshold: flips.Threshold | None
    shift: flips.Shift | None
    information: Information | None
    pictured: Literal["belief", "truth", "nothing"]
    between: Candidate | None  # the state whose probability is the belief
    not_drawn: int
    coarse: bool
    chart: Callable[[], Chart]


class ChoiceAnswer(Answer):
    def __init__(
        self,
        choice: Choice,
        printer: Printer,
        best_fit: Callable[[], Fraction | None],
        *,
        coarse: bool,
    ) -> None:
        self.choice, self.printer, self.best_fit, self.coarse = choice, printer, best_fit, coarse
        self.names, self.sign = choice.actions.names, choice.actions.sign
        self.expected = {action: loss * self.sign for action, loss in choice.finite.items()}
        self.best, self.worth = [self.names[action] for action in choice.best], choice.information
        self.lines = flips.lines_of(choice) if choice.least is not None else None
        self.threshold = self.shift = None
        if choice.least is not None and not choice.best[1:]:
            if self.lines:
                self.threshold = flips.threshold(choice, self.lines, printer)
            else:
                self.shift = flips.shift(choice, printer)

    def record(self) -> Record:
        expected = {name: self.expected.get(action) for action, name in enumerate(self.names)}
        return {"value": self.best or None, "expected": expected, "perfect_information": self.worth}

    def key(self) -> Key:
        best = ChoiceKey(self.best or ["none is best"])
        each = enumerate(self.names)
        parts = [(name, number_or(self.expected.get(a), "does not exist")) for a, name in each]
        return PartsKey([("", best), *parts])

    def slots(self) -> list[Slot]:
        choices = [("named", shield(name)) for name in self.names]
        return [ChoiceSlot(ASKED, lambda: choices, self.choice.best)] if self.best else []

    def explain(self) -> Chosen:
        choice, printer, belief = self.choice, self.printer, self.choice.belief
        actions = [self._weighed(action) for action in range(len(self.names))]
        ways = {action.way for action in actions}
        lines = self.lines if self.lines and self.lines.kind == "chance" else None
        between = None
        if lines and isinstance(losses := choice.losses, SetLosses):
            between = losses.belief.candidates.printed(printer, int(losses.states[0]))
        return Chosen(
            actions,
            [actions[action] for action in choice.best],
            actions[choice.rivals[0]] if choice.rivals else None,
            self._tables(actions),
            belief.printed_mean(printer) if ways & {"mean", "variance"} else None,
            printer.number(belief.variance) if "variance" in ways and belief.variance else None,
            self._unsuited(),
            self._tipped(),
            self.threshold,
            self.shift,
            self._information(),
            "belief" if lines else "nothing" if choice.is_certain else "truth",
            between,
            len(actions) - len(loss_charts.drawn(choice)),
            self.coarse,
            lambda: (
                loss_charts.against_belief(choice, lines)
                if lines
                else loss_charts.against_truth(choice, printer)
            ),
        )

    def _printed(self, action: int) -> Printed:
        """With digits enough to tell the best from the rest."""
        choice = self.choice
        others = choice.rivals if action in choice.best else choice.best
        other = self.expected.get(others[0]) if others else None
        return self.printer.number(self.expected[action], apart_from=other)

    def _weighed(self, action: int) -> Weighed:
        choice, name = self.choice, shield(self.names[action])
        is_best, loss = action in choice.best, choice.expected[action]
        if not isinstance(loss, Real):
            endless: Endless = (
                "infinite" if (loss == "above") == (self.sign > 0) else "minus infinite"
            )
            endless = "undefined" if loss == "both" else endless
            return Weighed(name, is_best, None, endless, "integral", None)
        amount, losses, belief = choice.actions.amounts[action], choice.losses, choice.belief
        if isinstance(amount, Fraction):
            return Weighed(name, is_best, self.printer.given(amount), None, "fixed", None)
        printed = self._printed(action)
        if choice.is_certain:
            return Weighed(name, is_best, printed, None, "certain", None)
        if isinstance(losses, SetLosses) and len(losses.states) <= _ROWS:
            products = (
                terms.times(terms.chance(losses.masses.at(s)), terms.given(self._cell(action, s)))
                for s in losses.states.tolist()
            )
            line = terms.line(self.printer, terms.plus(*products), printed)
            return Weighed(name, is_best, printed, None, "sum", line)
        form = None if isinstance(amount, tuple) else quadratic(amount)
        if form and not isinstance(amount, tuple) and (mean := belief.mean) is not None:
            term = formula_terms.term(amount, {UNKNOWN: terms.worked(mean)})
            if form[2:] and (variance := belief.variance) is not None:
                term = terms.plus(term, terms.times(terms.given(form[2]), terms.worked(variance)))
            line = terms.line(self.printer, term, printed)
            return Weighed(name, is_best, printed, None, "variance" if form[2:] else "mean", line)
        on_a_set = isinstance(losses, SetLosses)
        return Weighed(name, is_best, printed, None, "long sum" if on_a_set else "integral", None)

    def _cell(self, action: int, state: int) -> Real:
        assert isinstance(self.choice.losses, SetLosses)
        return self.choice.losses.cell(action, state) * self.sign

    def _tables(self, actions: list[Weighed]) -> list[LossTable]:
        losses, printer = self.choice.losses, self.printer
        if not isinstance(losses, SetLosses) or not any("sum" in each.way for each in actions):
            return []
        states = losses.belief.ranking.best_of(losses.masses.possible, _ROWS)

        def table(columns: range) -> LossTable:
            rows = [
                LossRow(
                    losses.belief.candidates.printed(printer, state),
                    printer.chance(losses.masses.at(state)),
                    [printer.given(self._cell(action, state)) for action in columns],
                )
                for state in states
            ]
            return LossTable([actions[a] for a in columns], rows, len(losses.states) > len(rows))

        every = range(len(actions))
        return [table(every[start : start + _COLUMNS]) for start in every[::_COLUMNS]]

    def _unsuited(self) -> Unsuited | None:
        choice, printer = self.choice, self.printer
        if not choice.best or not choice.likeliest or set(choice.likeliest[1]) & set(choice.best):
            return None
        state, suited = choice.likeliest
        names = [shield(self.names[action]) for action in suited]
        if isinstance(state, Real):
            return Unsuited(None, choice.belief.printed(printer, state, 0, apart=True), names)
        losses = choice.losses
        assert isinstance(losses, SetLosses)
        candidate = losses.belief.candidates.printed(printer, state)
        return Unsuited(candidate, printer.chance(losses.masses.at(state)), names)

    def _tipped(self) -> Tipped | None:
        lines = self.lines
        if not (self.threshold and lines and lines.kind == "mean"):
            return None
        if (fit := self.best_fit()) is None:
            return None
        for at, rival in lines.crossings(self.choice.best[0]):
            if not (lines.now - at) * difference(Real.of(fit), at) > 0:
                return Tipped(self.printer.number(fit, apart_from=at), shield(self.names[rival]))
        return None

    def _information(self) -> Information | None:
        if (least := self.choice.least) is None:
            return None
        if (worth := self.worth) is None:
            return Information(None, None, None)
        now, informed = least * self.sign, difference(least, worth) * self.sign
        printed, line = self.printer.number(worth), None
        if worth and difference(now, informed):
            larger, smaller = (now, informed)[:: self.sign]
            line = terms.line(
                self.printer, terms.minus(terms.worked(larger), terms.worked(smaller)), printed
            )
        never_beaten = not worth and self.choice.losses.is_never_beaten(self.choice.best[0])
        return Information(printed, self.printer.number(informed), line, never_beaten)

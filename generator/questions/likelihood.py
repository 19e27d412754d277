"""The probability of the data at one value."""

from collections.abc import Callable
from fractions import Fraction

from ..charts.chart import Chart, mark
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case, Step
from ..inference.likelihood_curve import likelihood_curve
from ..maths import terms
from ..maths.amounts import Amounts
from ..maths.facts import Explanation, facts
from ..maths.keys import ASKED, Key, Kind, NumberKey, NumberSlot, Slips, Slot
from ..maths.printing import Printed
from ..models.shared.base import Model
from ..reading import schema
from .shared.at_a_value import AtAValue, Fit
from .shared.base import Answer, Cases


@facts
class Forward:
    value: Printed
    step: Explanation | None
    line: terms.Line
    chart: Callable[[], Chart]


class Likelihood(AtAValue):
    schema = schema.number("The probability of the data at this value.")
    needs = (needs.VALUES, needs.OBSERVED)

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        return ("likelihood",)

    def answer(self, case: Case) -> Answer:
        return _Answer(case, self.value)


class _Answer(Answer):
    def __init__(self, case: Case, value: Fraction) -> None:
        self.case, self.value, self.fit = case, value, Fit(case, value)

    def record(self) -> Record:
        return {"value": self.fit.size}

    def key(self) -> Key:
        return NumberKey.near(self.fit.size)

    def slots(self) -> list[Slot]:
        model, size = self.case.model, self.fit.size
        kind: Kind = "chance" if model.gives_chances else "amount"
        return [NumberSlot(ASKED, kind, size, model.printed_fit(size), slack=size * self.fit.drift)]

    def slips(self) -> Slips:
        yield "one_order", ASKED, self.fit.of_one_order

    def explain(self) -> Forward:
        case, value, line = self.case, self.value, self.fit.line
        rule = mark("rule", "ink", [float(value)], label="{asked}")

        def fits(model: Model) -> Amounts:
            return model.likelihood(case.group.batches).amounts(refine=False, exact=False)

        def chart() -> Chart:
            return Chart((likelihood_curve(case, fits, value, rule),), "{unknown}")

        return Forward(line.result, case.model.forward_step(value), line, chart)


QUESTION = Likelihood

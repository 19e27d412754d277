"""One value on trial: its Bayes factor against the rest of the prior, and its p-values."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from ..charts.chart import Chart, mark
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case
from ..inference.priors import Prior
from ..maths import terms
from ..maths.bounds import Bounds
from ..maths.facts import Explanation, facts
from ..maths.keys import Key, NumberKey, NumberSlot, PartsKey, Slips, Slot, number_or
from ..maths.printing import Printed
from ..maths.real import ONE
from ..models.shared.base import Ability
from ..reading import schema
from ..reading.shielding import shield
from .shared.at_a_value import AtAValue, Fit
from .shared.base import Answer
from .shared.strength import strength

_SIGNIFICANT = 0.05

Verdict = Literal["no_prior", "no_rival", "only_null", "impossible", "neither", "for", "against"]
Agreement = Literal["opposite", "p_only", "both_against", "factor_only", "none"]


@facts
class Weighed:
    factor: terms.Line
    weak: bool
    slight: bool
    at_even_odds: terms.Line
    agreement: Agreement


@facts
class Tested:
    verdict: Verdict
    likelihood: terms.Line
    alternative: Printed | None
    overlap: Printed | None  # what the prior gives to the value itself
    sure_prior: str  # another prior, which allows only this value
    prior: str  # the name of this one, if it is one of several
    weighed: Weighed | None
    count: int | Printed
    whole: bool
    at_most: Printed
    at_least: Printed
    lower: bool
    outermost: bool
    tail: Printed
    capped: bool
    p: Printed
    aside: Explanation | None
    chart: Callable[[], Chart]


class Test(AtAValue):
    schema = schema.number("The Bayes factor and the p-values for this value.")
    needs = (needs.VALUES, needs.OBSERVED, needs.SOME_DATA, needs.able(Ability.TAILS))

    def answer(self, case: Case) -> Answer:
        return _Answer(case, self.value)


class _Answer(Answer):
    def __init__(self, case: Case, value: Fraction) -> None:
        self.case, self.value, self.null = case, value, Fit(case, value)
        self.alternative = case.belief.evidence_without(value)
        self.factor = self.null.size / self.alternative if self.alternative else None
        self.at_most, self.at_least = case.sampling.tails(value)
        self.two_sided = min(min(self.at_most, self.at_least) * 2, ONE)

    def record(self) -> Record:
        return {
            "value": self.factor,
            "p_at_most": self.at_most,
            "p_at_least": self.at_least,
            "p_two_sided": self.two_sided,
        }

    def key(self) -> Key:
        factor = number_or(self.factor, "none" if self.alternative is None else "infinite")
        return PartsKey([("", factor), ("p_two_sided", NumberKey.near(self.two_sided))])

    def slots(self) -> list[Slot]:
        printer, factor, p = self.case.printer, self.factor, self.two_sided
        shown = printer.chance(p, apart_from=_SIGNIFICANT)
        tails = NumberSlot(("p_value",), "chance" if self.case.sampling.whole else "area", p, shown)
        if factor is None:
            return [tails]
        shown, slack = printer.number(factor, apart_from=1), factor * self.null.drift
        return [NumberSlot(("value_factor",), "ratio", factor, shown, slack=slack), tails]

    def slips(self) -> Slips:
        yield from super().slips()
        smaller, larger = sorted((self.at_most, self.at_least))
        yield "one_tail", ("p_value",), smaller
        if self.case.sampling.whole:
            yield "seen_left_out", ("p_value",), min((ONE - larger) * 2, ONE)
        if self.factor:
            yield "fit_alone", ("value_factor",), self.null.size
            yield "probability_for_ratio", ("value_factor",), self.factor / (self.factor + 1)

    def explain(self) -> Tested:
        printer, sampling = self.case.printer, self.case.sampling
        seen, fit = sampling.seen, self.case.model.printed_fit
        lower = seen == sampling.least or (self.at_most < self.at_least and seen != sampling.most)
        smaller = self.at_most if lower else self.at_least
        before = self.case.belief.before
        overlap = before and before.chance(Bounds.between(self.value, self.value)).yes

        def chart() -> Chart:
            rule = mark("rule", "ink", [float(seen)], label="{seen}")
            return Chart(
                (sampling.panel(self.value, "lower" if lower else "upper", rule),), "{count}"
            )

        return Tested(
            verdict=self._verdict,
            likelihood=self.null.line,
            alternative=None if self.alternative is None else fit(self.alternative),
            overlap=printer.chance(overlap) if overlap else None,
            sure_prior=self._sure_prior if overlap else "",
            prior=shield(self.case.prior.name) if self._other_priors else "",
            weighed=self._weighed(),
            count=sampling.shown(seen),
            whole=sampling.whole,
            at_most=printer.chance(self.at_most),
            at_least=printer.chance(self.at_least),
            lower=lower,
            outermost=seen == (sampling.least if lower else sampling.most),
            tail=printer.chance(smaller),
            capped=smaller > 0.5,
            p=printer.chance(self.two_sided, apart_from=_SIGNIFICANT),
            aside=sampling.aside(self.value, self.two_sided, _SIGNIFICANT),
            chart=chart,
        )

    @property
    def _verdict(self) -> Verdict:
        if not self.case.belief.before:
            return "no_prior"
        if (factor := self.factor) is None:
            return "no_rival" if self.alternative is None else "only_null"
        if not factor:
            return "impossible"
        return "neither" if abs(factor - 1) < 1e-9 else "for" if factor > 1 else "against"

    @property
    def _other_priors(self) -> list[Prior]:
        case = self.case
        return [] if case.has_own_prior else [p for p in case.setting.priors if p is not case.prior]

    @property
    def _sure_prior(self) -> str:
        only = Bounds.between(self.value, self.value)
        sure = (
            p for p in self._other_priors if p.distribution and not p.distribution.chance(only).no
        )
        return next((shield(prior.name) for prior in sure), "")

    def _weighed(self) -> Weighed | None:
        printer, factor = self.case.printer, self.factor
        if factor is None or self.alternative is None:
            return None
        weak, supported = strength(factor) != "clear", self._verdict == "for"
        agreement: Agreement = "factor_only" if supported else "none"
        if self.two_sided < _SIGNIFICANT:
            agreement = "opposite" if supported else "p_only" if weak else "both_against"
        share = terms.over(terms.worked(factor), terms.plus(terms.given(1), terms.worked(factor)))
        at_even_odds = terms.chance_line(printer, share, factor / (factor + 1))
        quotient = terms.over(*map(self.case.model.fit_term, (self.null.size, self.alternative)))
        line = terms.ratio_line(printer, quotient, factor)
        return Weighed(line, weak, strength(factor) == "slight", at_even_odds, agreement)


QUESTION = Test

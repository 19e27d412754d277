"""The posterior probability of a range of values, or of some candidates."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import ClassVar, Literal, Self

from ..charts.chart import Chart
from ..inference.belief import Record
from ..inference.case import Case
from ..inference.on_a_set import SetBelief
from ..inference.subject import UNKNOWN, About, Subject
from ..maths.bounds import Bounds, Claim
from ..maths.candidates import Several
from ..maths.facts import Explanation, facts
from ..maths.keys import ASKED, Key, NumberKey, NumberSlot, Slips, Slot
from ..maths.printing import Printed, PrintedBounds
from ..maths.scale import Verdict, verdict
from ..models.shared.base import Model
from ..reading import schema, values
from ..reading.nodes import Node
from ..reading.problems import read_each
from ..reading.shielding import shield
from .shared.base import Answer, OfASubject, OfEachGroup, boundary_slips, kind_of_chance
from .shared.options import BOUNDS_SCHEMA, read_bounds

_ROUNDED_TERMS = 0.003  # rounded posteriors need not add up to 1
_NOTICEABLE = 0.02

Way = Literal["same", "up", "down"]


@facts
class Claimed:
    about: About
    candidates: Several
    bounds: PrintedBounds
    outcome: str  # where the bounds single out one of the two that may come next


@facts
class LeftOut:
    """A candidate that sits on a bound, and so is not counted."""

    value: Printed
    chance: Printed


@facts
class Probable:
    chance: Verdict
    prior: Printed | None  # None under a prior of infinite area
    way: Way | None
    left_out: list[LeftOut]
    working: Explanation
    no_area: bool  # whether it is 0 only as that of any single value under a curve is
    coarse: bool
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class Probability(OfEachGroup, OfASubject):
    schema: ClassVar = schema.options(
        "The posterior probability of a range of values, or of some candidates.",
        of={"anyOf": [schema.NAMES, schema.NAME], "description": "The candidates."},
        **BOUNDS_SCHEMA,
    )
    needs_options: ClassVar = True
    claim: Claim

    @classmethod
    def read(cls, node: Node, model: Model, subject: Subject = UNKNOWN) -> Self:
        given = values.fields(node, (*BOUNDS_SCHEMA, "of"), "{below: 0.5} or {of: [2, 3]}")
        if "of" not in given:
            if subject.range(model) is None:
                raise node.place.error("these have no value to bound. Name them: {of: [A, B]}.")
            return cls(read_bounds(node, partial(subject.read_value, model)), subject=subject)
        if len(given) > 1:
            raise node.place.error("give either of or bounds, not both.")
        if not (subject.has_names(model) or subject.counts_one_outcome(model)):
            what = "a continuous range" if subject.is_unknown else "what this is about"
            raise node.place.error(f"{what} has no names. Give bounds: {{below: 0.5}}.")
        if not (chosen := read_each(partial(subject.find, model), values.items(given["of"]))):
            raise node.place.error("name at least one candidate, as in {of: [2, 3]}.")
        if subject.counts_one_outcome(model):  # the first outcome counts 1, and the second 0
            return cls(Bounds.between(1 - max(chosen), 1 - min(chosen)), subject=subject)
        named = tuple(dict.fromkeys(chosen))
        return cls(named, subject=subject.naming(named))

    @property
    def named_candidates(self) -> tuple[int, ...]:
        return self.claim if self.subject.is_unknown and isinstance(self.claim, tuple) else ()

    @property
    def named_range(self) -> Bounds | None:
        return self.claim if self.subject.is_unknown and isinstance(self.claim, Bounds) else None

    def posed(self, model: Model) -> Claimed:
        subject, claim = self.subject, self.claim
        bounds, named = (claim, ()) if isinstance(claim, Bounds) else (Bounds(), claim)
        printed = subject.printer(model).bounds(bounds)
        outcomes = model.outcome_names if subject.counts_one_outcome(model) else ()
        meant = [name for at, name in enumerate(outcomes) if Fraction(1 - at) in bounds]
        outcome = shield(meant[0]) if len(meant) == 1 else ""
        return Claimed(subject.posed(model), subject.several(model, named), printed, outcome)

    def answer(self, case: Case) -> Answer:
        return _Answer(case, self.subject, self.claim)


class _Answer(Answer):
    def __init__(self, case: Case, subject: Subject, claim: Claim) -> None:
        self.case, self.no_data = case, case.group.observed and case.group.is_empty
        self.belief = case.belief if subject.is_unknown else None
        self.printer, self.claim, self.factor = subject.printer(case.model), claim, None
        self.prior, self.posterior = subject.before(case), subject.after(case)
        self.before = self.prior.chance(claim) if self.prior else None
        self.after = self.posterior.chance(claim)
        # An average of posteriors has no evidence, and so no Bayes factor.
        is_weighed = subject.is_parameter and not case.group.uncertain
        odds = self.before.odds if self.before and is_weighed else None
        if odds and self.after.odds is not None:
            self.factor = self.after.odds / odds

    def record(self) -> Record:
        prior = self.before and self.before.yes
        return {"value": self.after.yes, "prior": prior, "bayes_factor": self.factor}

    def key(self) -> Key:
        return NumberKey.near(self.after.yes)

    def slots(self) -> list[Slot]:
        chance, kind = self.after.yes, kind_of_chance(self.posterior)
        is_sum = kind == "chance" and (isinstance(self.claim, Bounds) or len(self.claim) > 1)
        slack = chance * (_ROUNDED_TERMS if is_sum and self.after.no else 0)
        shown = self.printer.chance(chance)
        return [NumberSlot(ASKED, kind, chance, shown, slack=slack, shift=self.posterior.shift)]

    def slips(self) -> Slips:
        belief, claim = self.belief, self.claim
        if isinstance(belief, SetBelief) and (update := belief.update) and not self.no_data:
            members = update.after.members(claim)
            if members.sum() == 1:
                yield "likelihood", ASKED, update.likelihood.total(members)
            yield "not_divided", ASKED, update.product.total(members)
        if self.before and not self.no_data:
            yield "no_data", ASKED, self.before.yes
        yield from super().slips()
        if isinstance(claim, Bounds) and self.posterior.measure == "probability":
            yield from boundary_slips(claim, self.posterior.chance)
        if odds := self.after.odds:
            yield "odds", ASKED, odds

    def explain(self) -> Probable:
        posterior, printer, claim = self.posterior, self.printer, self.claim
        chance = verdict(printer, self.after.yes)
        prior = printer.chance(self.before.yes) if self.before and not self.no_data else None
        is_single = isinstance(claim, Bounds) and claim.is_single
        return Probable(
            chance,
            prior,
            self._way(prior, chance.value) if prior else None,
            self._left_out(),
            posterior.explain_chance(printer, claim, self.prior),
            is_single and posterior.measure == "density" and bool(posterior.width),
            bool(self.belief) and isinstance(claim, Bounds) and self.case.too_coarse,
            lambda: posterior.chart(printer, claim),
        )

    def _way(self, before: Printed, after: Printed) -> Way | None:
        """None where the digits show no change, though there may be one."""
        if before.value != after.value:
            return "up" if after.value > before.value else "down"
        exact = self.after.yes.exact
        is_same = self.before and exact is not None and exact == self.before.yes.exact
        return "same" if is_same or (before.exact and after.exact) else None

    def _left_out(self) -> list[LeftOut]:
        claim, printer = self.claim, self.printer
        if not (isinstance(self.belief, SetBelief) and isinstance(claim, Bounds)):
            return []
        ends = [end.value for end in (claim.low, claim.high) if end and not end.included]
        held = ((end, self.posterior.chance(Bounds.between(end, end)).yes) for end in ends)
        return [LeftOut(printer.given(at), printer.chance(p)) for at, p in held if p > _NOTICEABLE]


QUESTION = Probability

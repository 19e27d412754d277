"""The priors as rival models: how probable each is, and the Bayes factor of the first two."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import ClassVar, Literal, Self

from ..charts import plots
from ..charts.chart import Chart
from ..distributions.base import NoAreaError
from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Setting, Step
from ..inference.priors import Prior
from ..inference.rivals import Rival, is_sure, rival, sure_candidates
from ..maths import terms
from ..maths.candidates import Several
from ..maths.facts import facts
from ..maths.keys import Key, NumberSlot, PartsKey, Slips, Slot, number_or
from ..maths.printing import Printed
from ..maths.real import ZERO, Real
from ..models.shared.base import Model
from ..reading import numbers, schema, values
from ..reading.nodes import Node
from ..reading.problems import Place, UnanswerableError, listed, quoted, suggestion
from ..reading.shielding import shield
from .shared.base import Answer, Cases, Question
from .shared.evidence import Evidence, evidence, printed_evidence
from .shared.rival_predictions import Predictions, predictions
from .shared.shares import Shares, Standing
from .shared.strength import Strength, strength

_WORKED = 4  # models whose evidence is worked out in print
_DRAWN = 12


@facts
class Weighted:
    weights: list[tuple[str, Printed]]  # empty for even odds


@facts
class Row:
    prior: Printed
    evidence: Printed
    product: Printed


@facts
class Overlap:
    """One model is sure of a candidate, to which the other gives some weight too."""

    sure: str
    spread: str
    candidates: Several
    weight: Printed
    factor: Printed | None  # for it against the rest of that model, where there is one group


@facts
class Rivalry:
    standing: Standing
    rows: list[Row]
    total: Printed
    leader: terms.Line
    favours: Literal["first", "second", "neither"]
    factor: terms.Line | None  # None if the second has no evidence
    inverse: Printed | None
    strength: Strength
    best_predictor: str  # where the weights give the lead to another
    head_start: Printed | None  # the leader's prior, where that did more for it than the data
    evidences: list[Evidence]
    outbid: str  # a model that would have predicted best, had it spread its bets less
    spreads: bool  # over several groups, where no one price can be shown
    overlap: Overlap | None
    has_data: bool
    up_to_a_factor: bool
    predictions: Callable[[], Predictions | None]
    chart: Callable[[], Chart]  # of the evidence, where there are no predictions to draw


def _no_prediction(setting: Setting) -> str | None:
    if flat := [prior.name for prior in setting.priors if prior.distribution is None]:
        return (
            f"the prior {quoted(flat[0])} has an infinite area, so it predicts nothing and has no "
            f"evidence. Give it ends, as in {{between: [0, 10]}}, or another shape"
        )
    return None


@dataclass(frozen=True)
class Compare(Question):
    schema: ClassVar = {
        "description": "The probability of each of the priors, taken as rival models. "
        "Give each a weight, or start from even odds.",
        "anyOf": [schema.NOTHING, schema.NUMBERS_BY_NAME],
    }
    needs: ClassVar = (
        needs.that(
            lambda s: len(s.priors) > 1,
            "it compares two or more models, given as in priors: {fair: {at: 0.5}, bent: uniform}",
        ),
        needs.that(
            lambda s: not any(g.uncertain for g in s.groups if g.name not in s.own_priors),
            "an uncertain count gives an average of posteriors, which has no evidence",
        ),
        _no_prediction,
    )
    compares_groups: ClassVar = True
    compares_priors: ClassVar = True
    weights: tuple[tuple[str, Fraction, Place], ...] = ()
    # It is asked under every prior, and each time needs them all.
    _last: list[tuple[Setting, list[Rival]]] = field(default_factory=list, compare=False)

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        if values.is_blank(node):
            return cls()
        weights = tuple(
            (values.line(name, "a name"), numbers.weight(weight, "a model's weight"), name.place)
            for name, weight in values.entries(node, "{fair: 9, bent: 1}", exact_case=True)
        )
        if weights and not any(weight for _, weight, _ in weights):
            raise node.place.error("give at least one model a weight above 0.")
        return cls(weights)

    def posed(self, model: Model) -> Weighted:
        return Weighted([(shield(name), model.printer.given(w)) for name, w, _ in self.weights])

    def ruled_out(self, setting: Setting) -> list[Prior]:
        if any(setting.model.clash(group.batches) for group in setting.groups):
            return []
        try:
            rivals = self._rivals(setting)
        except NoAreaError:  # solving says so, at the line of the data
            return []
        out = [each.prior for each in rivals if not each.evidence]
        if len(out) == len(rivals):
            return []
        if not rivals[0].evidence:
            raise out[0].place.error(
                f"{quoted(out[0].name)} cannot produce these data, so it has no posterior, and a "
                "lesson works through the first prior. List it later, and compare will give it "
                "a probability of 0."
            )
        return out

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        return ()

    def answers(self, cases: Cases) -> list[Answer]:
        setting = cases.each[0].setting
        return [_Answer(self._rivals(setting), self._before([p.name for p in setting.priors]))]

    def _rivals(self, setting: Setting) -> list[Rival]:
        for known, rivals in self._last:
            if known.priors is setting.priors and known.groups == setting.groups:
                return rivals
        rivals = [rival(setting, prior) for prior in setting.priors]
        self._last[:] = [*self._last[-1:], (setting, rivals)]
        return rivals

    def _before(self, names: list[str]) -> list[Fraction]:
        for name, _, place in self.weights:
            if name not in names:
                raise place.error(f"there is no prior {quoted(name)}. {suggestion(name, names)}")
        given = {name: w for name, w, _ in self.weights} or dict.fromkeys(names, Fraction(1))
        if missing := [name for name in names if name not in given]:
            raise self.weights[0][2].error(
                f"give every prior a weight, or 0 to leave it out. There is none for "
                f"{listed(missing)}."
            )
        total = sum(given.values())
        return [given[name] / total for name in names]


class _Answer(Answer):
    def __init__(self, rivals: list[Rival], before: list[Fraction]) -> None:
        self.rivals, self.before, self.model = rivals, before, rivals[0].prior.model
        self.products = [each.evidence * p for each, p in zip(rivals, before, strict=True)]
        self.total = sum(self.products, ZERO)
        if not self.total:
            raise UnanswerableError("no model with a weight above 0 can produce these data")
        alone = sum(map(bool, self.products)) == 1
        after = [Real.of(int(bool(p))) if alone else p / self.total for p in self.products]
        self.shares = Shares([each.prior.name for each in rivals], after)
        self.first, self.second = (each.evidence for each in rivals[:2])
        self.factor = self.first / self.second if self.second else None

    def record(self) -> Record:
        return {"value": self.shares.record(), "bayes_factor": self.factor}

    def key(self) -> Key:
        factor = number_or(self.factor, "infinite")
        return PartsKey([("", self.shares.key()), ("bayes_factor", factor)])

    def slots(self) -> list[Slot]:
        printer, factor = self.model.printer, self.factor
        slots = self.shares.slots(printer.chance)
        if factor is not None:
            shown = printer.number(factor, apart_from=1)
            slots.append(NumberSlot(("model_factor",), "ratio", factor, shown))
        return slots

    def slips(self) -> Slips:
        yield from super().slips()
        if self.products[1]:
            yield "posterior_odds", ("model_factor",), self.products[0] / self.products[1]
        together = sum((each.evidence for each in self.rivals), ZERO)
        for each, product in zip(self.rivals, self.products, strict=True):
            label = ("chance_of", "named", shield(each.prior.name))
            yield "weights_left_out", label, each.evidence / together
            yield "evidence", label, each.evidence
            yield "not_divided", label, product

    def explain(self) -> Rivalry:
        printer, factor, leader = self.model.printer, self.factor, self.shares.leaders[0]
        share = terms.over(terms.worked(self.products[leader]), terms.worked(self.total))
        quotient = terms.over(terms.worked(self.first), terms.worked(self.second))
        best = max(self.rivals, key=lambda each: each.evidence)
        outdone = best.evidence > self.rivals[leader].evidence * (1 + 1e-8)
        worked = list(map(evidence, self.rivals[:_WORKED])) if self._has_data else []
        top = printed_evidence(best).value
        outbid = (
            e.name for e in worked if e.price and e.line.result.value < top < e.price.fit.value
        )
        return Rivalry(
            standing=self.shares.standing(printer.chance),
            rows=[
                Row(printer.chance(p), printed_evidence(each), printer.number(product))
                for p, each, product in zip(self.before, self.rivals, self.products, strict=True)
            ],
            total=printer.number(self.total),
            leader=terms.chance_line(printer, share, self.shares.chances[leader]),
            favours=self._favours,
            factor=None if factor is None else terms.ratio_line(printer, quotient, factor),
            inverse=printer.number(self.second / self.first, apart_from=1) if factor else None,
            strength=strength(self.factor),
            best_predictor=shield(best.prior.name) if outdone else "",
            head_start=printer.chance(self.before[leader]) if self._led_by_prior(leader) else None,
            evidences=worked,
            outbid=next(outbid, ""),
            spreads=any(r.cases[1:] and not is_sure(r.prior) for r in self.rivals),
            overlap=_overlap(*self.rivals[:2]) or _overlap(*self.rivals[1::-1]),
            has_data=self._has_data,
            up_to_a_factor=not self.model.has_evidence,
            predictions=cache(lambda: predictions(self.rivals)),
            chart=self._chart,
        )

    def _led_by_prior(self, leader: int) -> bool:
        """Whether its prior odds over each living rival are above 1 and above the Bayes factor."""
        ahead = [
            (self.before[leader] / self.before[at], self.rivals[leader].evidence / each.evidence)
            for at, each in enumerate(self.rivals)
            if at != leader and self.products[at]
        ]
        led = all(odds > 1 and Real.of(odds) > factor * (1 + 1e-8) for odds, factor in ahead)
        return self._has_data and bool(ahead) and led

    @property
    def _has_data(self) -> bool:
        groups = [case.group for each in self.rivals for case in each.cases]
        return not all(group.observed and group.is_empty for group in groups)

    @property
    def _favours(self) -> Literal["first", "second", "neither"]:
        if self.factor is not None and abs(self.factor - 1) < 1e-9:
            return "neither"
        return "first" if self.first > self.second else "second"

    def _chart(self) -> Chart:
        drawn = self.rivals[:_DRAWN]
        bars = ("likelihood", "{evidence}", list(map(printed_evidence, drawn)))
        return plots.named_bars([shield(each.prior.name) for each in drawn], [bars])


def _overlap(sure: Rival, spread: Rival) -> Overlap | None:
    if not ((claim := sure_candidates(sure.prior)) and sure.evidence and spread.evidence):
        return None
    model, before = sure.prior.model, spread.prior.pmf.chance(claim)
    if not (odds := before.odds):
        return None
    after = spread.cases[0].belief.after.chance(claim).odds if len(spread.cases) == 1 else None
    return Overlap(
        shield(sure.prior.name),
        shield(spread.prior.name),
        model.several(claim),
        model.printer.chance(before.yes),
        model.printer.number(after / odds, apart_from=1) if after else None,
    )


QUESTION = Compare

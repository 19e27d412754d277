"""Numbers whose probability, or density, is the author's own formula."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, NoReturn, Self

import numpy as np

from ..maths import formula_factors, formula_terms, terms
from ..maths.bounds import Bounds
from ..maths.candidates import Candidates
from ..maths.columns import Column
from ..maths.facts import facts
from ..maths.formula_heights import OBSERVED, UNKNOWN, Heights, spellings
from ..maths.kernel import Kernel
from ..maths.printing import Printed
from ..maths.product import Product
from ..maths.snippet import MOST_NUMBERS, Snippet, are_many
from ..maths.unknown import ZERO_TO_ONE, Unknown
from ..reading import limits, schema
from ..reading.fields import Fields
from ..reading.formulas import Formula, read_formula_key
from ..reading.nodes import Node, Scalar
from ..reading.problems import UnanswerableError
from ..reading.words import Noun, Words
from .shared.base import Ability, Batches, Random
from .shared.batches import Group
from .shared.candidates import read_bounded_values
from .shared.distinct import Distinct
from .shared.measurements import NumberModel, read_nouns
from .shared.resamples import Resamples
from .shared.samples import Sample, joined

THETA = Unknown("\\theta", "θ", Bounds(None, None))
_NOUN = Noun("value", "values")
WORDS = Words(_NOUN, Noun("observation", "observations"), _NOUN)
_EXAMPLE = "{formula: theta * exp(-theta * y)}"
OPTIONS = schema.described({"type": "string"}, "The probability or density of y, given theta.")
_SYMBOLS = {UNKNOWN: THETA.tex, OBSERVED: OBSERVED}
_MOST_WRITTEN = 4
_HUNDREDS_OF_POINTS = 50  # at which a curve is worked out
_NO_RANGE = "a formula does not say which values y can take"
_LACKED = {
    Ability.PREDICTION: f"{_NO_RANGE}, so it cannot predict one",
    Ability.TAILS: f"it needs the chances of other data, and {_NO_RANGE}",
    Ability.SAMPLING: f"it needs the chances of other data, and {_NO_RANGE}",
    Ability.STATISTIC: "it needs one number that sums up the data, and a formula has none",
}


def read(fields: Fields, digits: int) -> "FormulaModel | None":
    values = _narrowed(read_bounded_values(fields, THETA, "{from: 0, to: 10}"))
    words, formula = read_nouns(fields, WORDS), fields.read("model", _read_formula, None)
    if not formula:
        return None
    if values.named and words.hypothesis == _NOUN:  # or a table would have two columns of values
        words = replace(words, hypothesis=Noun("hypothesis", "hypotheses"))
    return FormulaModel(values, words, digits, Heights(formula, "likelihood", THETA))


def _read_formula(node: Node) -> Formula:
    if isinstance(node, Scalar):
        raise node.place.error(f"give the formula too, as in model: {_EXAMPLE}.")
    formula = read_formula_key(node, spellings(THETA) | {OBSERVED: OBSERVED}, _EXAMPLE)
    if missing := [name for name in _SYMBOLS if name not in formula.names]:
        raise formula.place.error(
            f"this formula has no {missing[0]}, so the data would say nothing about the unknown. "
            f"Write the probability of one observation y, given theta, as in {_EXAMPLE}."
        )
    return formula


def _narrowed(candidates: Candidates) -> Candidates:
    """The author's values show whether the unknown is a proportion, or is never negative."""
    values = candidates.values.floats
    low, high = (values.min(), values.max()) if len(values) else candidates.range.floats
    whole = ZERO_TO_ONE if (low, high) == (0, 1) else Bounds.between(0 if low >= 0 else None, None)
    ends = None if candidates.ends == whole else candidates.ends
    return replace(candidates, unknown=replace(THETA, range=whole), ends=ends)


@facts
class Stated:
    tex: str


@facts
class OneFactor:
    at: Printed
    first: Printed
    line: terms.Line


@facts
class Multiplied:
    size: int
    factors: list[tuple[Printed, int]]  # each y, and how often it came; empty if they are many
    example: OneFactor


@facts
class ImpossibleNumber:
    value: Printed


@dataclass(frozen=True)
class FormulaModel(NumberModel):
    gives_chances: ClassVar[bool] = False
    heights: Heights

    def at(self, values: Iterable[Fraction]) -> Self:
        """Many values are for a picture, which may run past where the formula holds."""
        model = super().at(values)
        return replace(model, heights=replace(self.heights, forgiving=model.candidates.size > 1))

    def lacks(self, ability: Ability, group: Group) -> str | None:
        return _LACKED.get(ability) or super().lacks(ability, group)

    def formula(self, observed: Batches) -> Product:
        ys, values = self._affordable(observed), self.candidates.values
        factors = formula_factors.factors(self.heights, values, ys, ys.counts)
        labelled = (
            factor
            if factor.source is None
            else replace(factor, label=self._label(ys, factor.source))
            for factor in factors
        )
        return Product(self.candidates.size, labelled)

    def _label(self, ys: Distinct, at: int) -> str:
        return str(self.printer.given(ys[at]))

    def kernel(self, observed: Batches) -> Kernel:
        from ..maths import formula_ranges

        ys, ends = self._affordable(observed), self.candidates.range
        formula_ranges.check(self.heights, ys, ends)
        return formula_ranges.kernel(self.heights, ys.floats, ys.counts, ends)

    def kernel_work(self, observed: Batches) -> int:
        return _HUNDREDS_OF_POINTS * len(Distinct(joined(observed)).counts)

    def effort_to_update(self, observed: Batches) -> float:
        """Past its own limit, the update has a refusal of its own."""
        share = len(Distinct(joined(observed)).counts) / self._most_numbers if observed else 0
        return min(1, share) * (0.5 if self.candidates.size else 2)

    @property
    def _most_numbers(self) -> int:
        size = self.candidates.size
        return limits.FORMULA_HEIGHTS // size if size else limits.FORMULA_HEIGHTS_ON_A_RANGE

    def _affordable(self, observed: Batches) -> Distinct:
        ys, size, most = Distinct(joined(observed)), self.candidates.size, self._most_numbers
        if len(ys.counts) > most and not self.heights.forgiving:
            raise self.heights.formula.place.error(
                f"the data hold {len(ys.counts):,} different numbers, and a formula on "
                f"{f'{size:,} values' if size else 'a range'} has a limit of {most:,}. "
                "Round the data, or give values a coarser grid."
            )
        return ys

    def statistic(self, observed: Batches) -> NoReturn:
        raise UnanswerableError(_LACKED[Ability.STATISTIC])

    def draw(self, truth: int, like: Batches, random: Random) -> NoReturn:
        raise UnanswerableError(f"no other data can be simulated, because {_NO_RANGE}")

    def resampled(self, observed: Batches, resamples: int, random: Random) -> Resamples:
        from .shared import formula_resamples

        ys = Distinct(joined(observed))
        formula_resamples.check_cost(resamples, ys, self.candidates)
        drawn = super().resampled(observed, resamples, random)
        return formula_resamples.tabled(drawn, self.heights, ys, self.candidates)

    def position(self, sample: Sample) -> Fraction:
        return sample.total / sample.size

    def shown_position(self, sample: Sample) -> Printed:
        return self.printer.number(self.position(sample))

    def totals(self, observed: Batches) -> None:
        return None

    def describe_kernel(self, observed: Batches) -> Multiplied:
        ys = Distinct(sample := joined(observed))
        counts = ys.counts.tolist() if len(ys.counts) <= _MOST_WRITTEN else []
        factors = [(self.printer.given(ys[at]), int(count)) for at, count in enumerate(counts)]
        low, high = self.candidates.range.floats
        step = Fraction(10) ** math.floor(math.log10((high - low) / 4))
        value = round(Fraction(0.4 * low + 0.6 * high) / step) * step
        return Multiplied(sample.size, factors, self._one_factor(value, ys[0]))

    def prelude(self, observed: Batches) -> OneFactor | None:
        """Where the recipe has no room to put numbers into the formula, this does it once."""
        ys, values = Distinct(joined(observed)), self.candidates.values
        if not self.candidates.size or formula_factors.is_written_out(self.heights, len(ys.counts)):
            return None
        return self._one_factor(values[int(values.rising[self.candidates.size // 2])], ys[0])

    def _one_factor(self, value: Fraction, y: Fraction) -> OneFactor:
        printer, height = self.printer, formula_terms.real(self.heights.at(value, y))
        line = terms.number_line(printer, self.heights.term(value, y), height)
        return OneFactor(printer.given(value), printer.given(y), line)

    def setting(self, batches: Batches, most: int | None) -> Stated:
        return Stated(formula_terms.typeset(self.heights.formula.tree, _SYMBOLS))

    def ruled_out_by(self, group: Group, index: int) -> ImpossibleNumber:
        ys, value = Distinct(joined(group.batches)), Column([self.candidates.values[index]])
        logs = np.concatenate([block[:, 0] for _, block in self.heights.checked(value, ys)])
        return ImpossibleNumber(self.printer.given(ys[int(logs.argmin())]))

    def snippet(self, observed: Batches) -> Snippet | None:
        from ..maths.formula_snippet import formula_snippet

        sample = joined(observed)
        if len((ys := Distinct(sample)).counts) > MOST_NUMBERS:
            return None
        steep = are_many(sample.size)
        data, times = sample.first(MOST_NUMBERS), []
        if sample.size > min(MOST_NUMBERS, 3 * len(ys.counts)) and steep:
            data, times = [ys[at] for at in range(len(ys.counts))], ys.counts.astype(int).tolist()
        return formula_snippet(
            "formula_likelihood",
            self.heights,
            self.candidates,
            ys.floats,
            ys.counts,
            steep=steep,
            data=data,
            times=times,
        )

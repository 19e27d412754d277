"""A question that is about a function of the unknown."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from ..distributions.base import Distribution
from ..distributions.density import Density
from ..distributions.mapped import Function
from ..distributions.mapped_curve import MappedCurve
from ..distributions.mapped_set import MappedSet
from ..distributions.pmf import Pmf
from ..distributions.point import Point
from ..maths.bounds import Bounds
from ..maths.formula_heights import UNKNOWN, spellings
from ..maths.formula_terms import typeset
from ..maths.monotone_check import checked
from ..maths.printing import Printer
from ..maths.unknown import ZERO_TO_ONE
from ..models.shared.base import Model
from ..reading import numbers
from ..reading.formulas import Operation, Tree, read_formula
from ..reading.nodes import Node
from ..reading.problems import UnanswerableError
from ..reading.shielding import shield
from . import needs
from .case import Case
from .subject import About, Subject

_TAIL = Fraction(1, 200)
_ODDS = Operation("/", (UNKNOWN, Operation("-", (Fraction(1), UNKNOWN))))


@dataclass(frozen=True)
class FunctionOfUnknown(Subject):
    is_unknown: ClassVar = False
    central_only: ClassVar = True
    function: Function
    plain: str

    def needs(self, of_question: tuple[needs.Need, ...]) -> tuple[needs.Need, ...]:
        return tuple(need for need in of_question if need is not needs.NEVER_NEGATIVE)

    def before(self, case: Case) -> Distribution | None:
        return self._of(case.belief.before) if case.belief.before else None

    def after(self, case: Case) -> Distribution:
        found = self._of(case.belief.after)
        if isinstance(found, MappedCurve) and not all(
            abs(found.quantile(level)) < 1e150 for level in (_TAIL, 1 - _TAIL)
        ):
            raise UnanswerableError(
                "too much of the posterior lies where the formula is past the limit of what "
                "can be worked out. Use more data, or a prior with less weight at its ends"
            )
        return found

    def _of(self, source: Distribution) -> Distribution:
        if isinstance(source, Pmf):
            return MappedSet(source, self.function)
        if isinstance(source, Point):
            if not (value := self.function.of.at(source.mean)).value.is_finite():
                raise UnanswerableError("the formula is infinite at the one value that is allowed")
            return Point(value.fraction, self.function.of.range)
        assert isinstance(source, Density)
        return MappedCurve(source, self.function)

    def printer(self, model: Model) -> Printer:
        return Printer(model.digits, proportions=self.function.of.range == ZERO_TO_ONE)

    def posed(self, model: Model) -> About:
        is_odds = self.function.of.tree == _ODDS
        is_inverse = "".join(self.plain.split()) == f"1/{model.unknown.letter}"
        tex, plain = self.function.tex, shield(self.plain)
        return About("function", tex=tex, plain=plain, is_odds=is_odds, is_inverse=is_inverse)

    def range(self, model: Model) -> Bounds:
        return self.function.of.range

    def read_value(self, model: Model, node: Node, what: str) -> Fraction:
        return numbers.quantity(node, what)

    @property
    def formula(self) -> Tree:
        return self.function.of.tree

    def has_names(self, model: Model) -> bool:
        return False


def read_function(node: Node, model: Model) -> FunctionOfUnknown:
    unknown = model.unknown
    formula = read_formula(node, names := spellings(unknown))
    tex = typeset(formula.tree, {UNKNOWN: unknown.tex}, flat=True)
    plain = re.sub(rf"(?i)\b({'|'.join(map(re.escape, names))})\b", unknown.letter, formula.text)
    function = Function(checked(formula, model.candidates), tex, model.printer)
    return FunctionOfUnknown(function, plain.replace("-", "−").replace("*", "×"))

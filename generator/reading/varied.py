"""What the names under `vary` stand for, wherever a reader asks for a number or a formula.

A field that holds a name, an outcome or a keyword never asks, so its text is left as it is.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from . import nodes, numbers
from .constants import as_fraction
from .formula_tokens import FormulaError, spelt, tokens
from .formula_values import NoValueError
from .formulas import Tree, names_in, parse, place_in
from .nodes import Node, Scalar, Sequence, Varied
from .problems import quoted
from .vary_key import Number

_HAS_A_WORD = re.compile(r"(?![eE][-+−–]?\d+$)[^\W\d]|^[eE]")
_MARK = "vary "  # sets a varied name apart from the unknown's, in a tree


@dataclass(frozen=True)
class Use:
    node: Varied
    names: frozenset[str]
    value: Fraction | None  # None for a formula in the unknown


@dataclass
class Chosen:
    """The values that are being read with. One tree serves every variant, so these change."""

    numbers: dict[str, Number]
    uses: dict[int, Use] = field(default_factory=dict)
    _trees: dict[str, Tree] = field(default_factory=dict)

    def number(self, node: Varied, what: str) -> Fraction | None:
        """None if it uses no varied name."""
        try:
            if (tree := self._trees.get(node.text)) is None:
                tree = self._trees[node.text] = parse(node.text, {n: n for n in self.numbers})
            if not (names := names_in(tree)):
                return None
            self.uses[id(node)] = Use(node, names, None)
            value = as_fraction(tree, {name: self.numbers[name].value for name in names})
        except FormulaError as error:
            raise place_in(node, error.at).error(
                f"{what} should be a number, a name under vary or a formula, but is "
                f"{quoted(node.text)}. As a formula: {error.reason}"
            ) from None
        except NoValueError as error:
            raise node.place.error(f"this formula {error}.") from None
        self.uses[id(node)] = Use(node, names, value)
        return value

    def formula(self, node: Varied, own: Mapping[str, str]) -> str:
        """Its text with the numbers put in. `own` holds the names that it has anyway."""
        known = {**own, **{name: _MARK + name for name in self.numbers}}
        parse(node.text, known)  # so that a mistake is found where it was typed
        text, used = node.text, set()
        for token in reversed(list(tokens(text, known))):
            if token.kind != "name" or (name := token.text.removeprefix(_MARK)) == token.text:
                continue
            if spelt(name) in map(spelt, own):
                reason = f"{name} could be the unknown or the number under vary. Rename that one."
                raise FormulaError(token.start, reason)
            used.add(name)
            text = text[: token.start] + _operand(self.numbers[name]) + text[token.end :]
        if used:
            self.uses[id(node)] = Use(node, frozenset(used), None)
        return text

    def bound(self, node: Node, role: str) -> Node:
        """A copy in which every word may be a varied name."""
        at = node.source, node.line, node.column
        if isinstance(node, Sequence):
            return Sequence(*at, [self.bound(item, role) for item in node.items])
        if isinstance(node, nodes.Mapping):
            pairs = [(self._word(key, role), self.bound(value, role)) for key, value in node.pairs]
            return nodes.Mapping(*at, pairs)
        assert isinstance(node, Scalar)
        return self._word(node, role)

    def _word(self, node: Scalar, role: str) -> Scalar:
        if not _HAS_A_WORD.search(node.text):
            return node
        at = node.source, node.line, node.column
        return Varied(*at, node.text, node.style, node.start, node.end, self, role)


def _operand(number: Number) -> str:
    if re.fullmatch(r"[0-9]*\.?[0-9]+%?", number.typed):
        return number.typed
    decimal = numbers.shown(number.value)
    exact = decimal if Fraction(decimal) == number.value else number.typed.replace(",", ".")
    return f"({number.typed if '(' in number.typed else exact})"

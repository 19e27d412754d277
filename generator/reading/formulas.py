"""Formulas: arithmetic that is parsed into a tree, and never run as code."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from . import limits, values
from .formula_tokens import FUNCTIONS, FormulaError, Token, tokens
from .nodes import Node, Scalar, Varied
from .problems import Place

_DECIMAL_COMMA = "in a formula, write decimals with a point and thousands with no comma: 1200.5."


@dataclass(frozen=True)
class Operation:
    """One of + - * / ^ or a function on its operands, `negative` on one, or pi or e on none."""

    sign: str
    operands: "tuple[Tree, ...]" = ()

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*map(names_in, self.operands))


Tree = Operation | Fraction | str  # a string is a name


@dataclass(frozen=True)
class Formula:
    tree: Tree
    text: str
    place: Place

    @property
    def names(self) -> frozenset[str]:
        return names_in(self.tree)


def names_in(tree: Tree) -> frozenset[str]:
    if isinstance(tree, Operation):
        return tree.names
    return frozenset([tree] if isinstance(tree, str) else [])


def substituted(tree: Tree, name: str, inner: Tree) -> Tree:
    if isinstance(tree, Operation):
        return Operation(tree.sign, tuple(substituted(each, name, inner) for each in tree.operands))
    return inner if tree == name else tree


def read_formula(node: Node, names: Mapping[str, str]) -> Formula:
    """`names` takes each word that may be typed to the name that it stands for in the tree.

    A Greek letter and its name are one word, and so are the letter cases unless both are listed.
    """
    if not isinstance(node, Scalar) or not node.text:
        raise node.place.error("this should be a formula, with round brackets only: 2 * (1 - 0.3).")
    try:
        text = node.chosen.formula(node, names) if isinstance(node, Varied) else node.text
        return Formula(parse(text, names), text, node.place)
    except FormulaError as error:
        raise place_in(node, error.at).error(error.reason) from None


def read_formula_key(node: Node, names: Mapping[str, str], example: str) -> Formula:
    """The formula of {formula: ...}."""
    given = values.keys(node).get("formula")
    if isinstance(given, Scalar) and re.match(r"\d,\d", given.source.text[given.end - 1 :]):
        raise place_in(given, len(given.text)).error(_DECIMAL_COMMA)
    return read_formula(values.fields(node, ["formula"], example).get("formula", node), names)


def place_in(node: Scalar, at: int) -> Place:
    """Where a character of the text is, if the text stands on one line as it was typed."""
    found = node.source.find(node.text, node.line) if node.later_lines else None
    if found and found.line - 1 in node.later_lines:
        return node.source.place(found.line - 1, found.column - 1 + at)
    column = node.source.lines[node.line].find(node.text, node.column)
    return node.place if column < 0 else node.source.place(node.line, column + at)


def parse(text: str, names: Mapping[str, str]) -> Tree:
    if len(text) > limits.FORMULA_LENGTH:
        raise FormulaError(0, f"a formula has a limit of {limits.FORMULA_LENGTH} characters.")
    return _Parser(text, names).whole()


class _Parser:
    """One method for each strength of binding, from the loosest."""

    def __init__(self, text: str, names: Mapping[str, str]) -> None:
        self.text, self.tokens = text, list(tokens(text, names))
        self.position, self.depth = 0, 0

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def take(self, *signs: str) -> Token | None:
        if (token := self.next).kind != "sign" or token.text not in signs:
            return None
        self.position += 1
        return token

    def whole(self) -> Tree:
        tree = self.sum()
        if self.next.kind != "end":
            raise self.out_of_place()
        return tree

    def sum(self) -> Tree:
        tree = self.product()
        while sign := self.take("+", "-"):
            if self.next.text in ("+", "-") and self.next.start == sign.end:
                raise FormulaError(sign.start, "two signs meet here. Keep one, or use brackets.")
            tree = Operation(sign.text, (tree, self.product()))
        return tree

    def product(self) -> Tree:
        tree = self.signed()
        while sign := self.take("*", "/"):
            tree = Operation(sign.text, (tree, self.signed()))
        return tree

    def signed(self) -> Tree:
        sign = self.take("+", "-")
        tree = self.power()
        return Operation("negative", (tree,)) if sign and sign.text == "-" else tree

    def power(self) -> Tree:
        tree = self.atom()
        if self.take("!"):
            tree = Operation("factorial", (tree,))
        return Operation("^", (tree, self.nested(self.signed))) if self.take("^") else tree

    def atom(self) -> Tree:
        token = self.next
        if self.take("("):
            tree = self.nested(self.sum)
            self.close(token)
            return tree
        if token.kind == "end":
            raise FormulaError(
                token.start, "this formula stops short: a number or name is missing."
            )
        if token.kind == "sign":
            raise FormulaError(token.start, f"a number or name is missing before {token.text}.")
        self.position += 1
        if token.kind == "function":
            return self.call(token)
        if token.kind == "constant":
            return Operation(token.text)
        return token.value if token.kind == "number" else token.text

    def call(self, function: Token) -> Tree:
        name, wanted = function.text, FUNCTIONS[function.text]
        example = f"{name}(2)" if wanted == 1 else f"{name}(5, 2)"
        if not (opening := self.take("(")):
            raise FormulaError(function.start, f"{name} needs brackets, as in {example}.")
        operands, commas = [self.nested(self.sum)], []
        while comma := self.take(","):
            commas.append(comma)
            operands.append(self.nested(self.sum))
        self.close(opening)
        if len(operands) > (wanted or 2) and (tight := list(filter(self.is_in_number, commas))):
            advice = "" if wanted == 1 else " Put a space after a comma that separates."
            raise FormulaError(tight[0].start, _DECIMAL_COMMA + advice)
        if len(operands) != (wanted or max(2, len(operands))):
            takes = {1: "one number", 2: "two numbers", None: "two numbers or more"}[wanted]
            raise FormulaError(function.start, f"{name} takes {takes}, as in {example}.")
        return Operation(name, tuple(operands))

    def nested(self, part: Callable[[], Tree]) -> Tree:
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise FormulaError(
                self.next.start,
                f"brackets and powers have a limit of {limits.FORMULA_DEPTH} inside one another.",
            )
        tree = part()
        self.depth -= 1
        return tree

    def close(self, opening: Token) -> None:
        if self.next.kind == "end":
            raise FormulaError(opening.start, "this ( needs a closing ).")
        if not self.take(")"):
            raise self.out_of_place()

    def is_in_number(self, comma: Token) -> bool:
        return bool(re.fullmatch(r"\d,\d", self.text[comma.start - 1 : comma.end + 1]))

    def out_of_place(self) -> FormulaError:
        """For what follows a complete piece of arithmetic, and cannot."""
        token, before = self.next, self.tokens[self.position - 1]
        left, right = (self.text[t.start : t.end] for t in (before, token))
        if token.text == ")":
            reason = "this ) has no opening (."
        elif token.text == "," and self.is_in_number(token):
            reason = _DECIMAL_COMMA
        elif token.text == ",":
            reason = "a comma belongs only between the numbers of min, max or choose."
        elif token.text == "!":
            reason = "put brackets round a factorial to take its factorial."
        elif before.kind == token.kind == "number":
            reason = f"a sign is missing between {left} and {right}. If they are one number, "
            reason += "write it with no spaces and at most one point."
        else:
            reason = f"put * between {left} and {right} to multiply them."
        return FormulaError(token.start, reason)

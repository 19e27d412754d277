"""The `vary` key: names, the values that each may take, and whether the data are simulated."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from . import limits, numbers, values
from .formula_tokens import CONSTANTS, FUNCTIONS, spelt
from .nodes import Mapping, Node, Scalar, Sequence
from .problems import Place, quoted, read_each

_EXAMPLE = "{prevalence: [1%, 2%], flips: {from: 10, to: 30, step: 5}}"
_RANGE = "{from: 80%, to: 99%, step: 1%}"
_NAME = re.compile(r"[^\W\d_]\w{0,39}")
_RESERVED = ("theta", "y", *CONSTANTS, *FUNCTIONS)
_MOST_PLACES = 30


@dataclass(frozen=True)
class Number:
    value: Fraction
    typed: str


@dataclass(frozen=True)
class Name:
    text: str
    place: Place
    size: int
    at: Callable[[int], Number]  # the first is the lesson's


@dataclass(frozen=True)
class _Steps:
    """The values of a range, each written as its start was."""

    start: Number
    step: Fraction

    def __call__(self, position: int) -> Number:
        if not position:
            return self.start
        value, typed = self.start.value + position * self.step, self.start.typed
        sign = re.search(r" ?%$|$", typed)
        decimals = re.search(r"([.,])(\d+) ?%?$", typed) if typed.count(",") < 2 else None
        assert sign
        shown = value * 100 if sign[0] else value
        enough = range(len(decimals[2]) if decimals else 0, _MOST_PLACES)
        places = next((n for n in enough if 10**n % shown.denominator == 0), None)
        if places is None or "/" in typed:
            return Number(value, f"{shown}{sign[0]}")
        whole, rest = divmod(int(abs(shown) * 10**places), 10**places)
        after = f"{decimals[1] if decimals else '.'}{rest:0{places}}" if places else ""
        return Number(value, f"{'-' * (value < 0)}{whole}{after}{sign[0]}")


def read_vary(node: Node) -> tuple[tuple[Name, ...], str | None]:
    """The names, and the belief that the data are simulated from, if they are."""
    pairs = values.entries(node, _EXAMPLE)
    if not pairs:
        raise node.place.error(f"vary is empty. Remove it, or give names, as in {_EXAMPLE}.")
    named = [(key, given) for key, given in pairs if values.fold(key.text) != "data"]
    if len(named) > limits.VARIED_NAMES:
        raise node.place.error(f"vary has a limit of {limits.VARIED_NAMES} names.")
    names = tuple(read_each(lambda pair: _name(*pair), named))
    seen: dict[str, Name] = {}
    for name in names:
        if (first := seen.setdefault(spelt(name.text), name)) is not name:
            raise name.place.error(f"{name.text} is {first.text}, spelt another way. Rename one.")
    belief = values.keys(node).get("data")
    if belief is None:
        return names, None
    if not isinstance(belief, Scalar):
        raise belief.place.error(
            "under vary, data is prior or posterior: the belief to simulate from. "
            "Give a varied number another name."
        )
    return names, values.keyword(belief, "under vary, data", ("prior", "posterior"))


def _name(key: Scalar, node: Node) -> Name:
    name = values.line(key, "a name")
    if not _NAME.fullmatch(name) or not name.isidentifier():
        raise key.place.error(
            f"{quoted(name)} cannot be a name under vary. Start with a letter, and use up to 40 "
            "letters, digits and underscores, as in false_alarms."
        )
    if spelt(name) in _RESERVED:
        raise key.place.error(
            f"{name} has a meaning of its own in formulas. Rename it, say to {spelt(name)}_0."
        )
    if spelt(name) == "variant":
        raise key.place.error("variant is a column of answers.csv already. Rename this.")
    if isinstance(node, Mapping):
        return Name(name, key.place, *_range(node, name))
    if not (items := values.items(node)):
        raise key.place.error(f"{name} needs values: a list such as [1%, 2%], or {_RANGE}.")
    _check_size(len(items), node)
    if isinstance(node, Sequence):
        numbers.refuse_decimal_commas(node)
    listed = read_each(lambda item: _number(item, f"a value of {name}"), items)
    seen: set[Fraction] = set()
    for item, number in zip(items, listed, strict=True):
        if number.value in seen:
            raise item.place.error(f"{name} has the value {number.typed} twice. Remove one.")
        seen.add(number.value)
    return Name(name, key.place, len(listed), listed.__getitem__)


def _number(node: Node, what: str) -> Number:
    return Number(numbers.number(node, what, formula=True), values.line(node, what))


def _range(node: Mapping, name: str) -> tuple[int, _Steps]:
    given = values.fields(node, ("from", "to", "step"), _RANGE)
    read = {key: _number(each, key) for key, each in given.items()}
    if all(number.typed.lstrip("-").isdigit() for number in read.values()):
        read.setdefault("step", Number(Fraction(1), "1"))
    if missing := [key for key in ("from", "to", "step") if key not in read]:
        raise node.place.error(f"{name} needs {' and '.join(missing)}, as in {_RANGE}.")
    start, end, step = read["from"], read["to"], read["step"]
    if start.value >= end.value or step.value <= 0:
        raise node.place.error("values run upwards: from must be below to, and step above 0.")
    steps, left = divmod(end.value - start.value, step.value)
    if left:
        lacks_sign = "%" in start.typed and "%" not in step.typed
        raise given["step"].place.error(
            f"steps of {step.typed} do not lead from {start.typed} exactly to {end.typed}. "
            + (f"Did you mean {step.typed}%?" if lacks_sign else "Change the step or an end.")
        )
    _check_size(steps + 1, node)
    return steps + 1, _Steps(start, step.value)


def _check_size(size: int, node: Node) -> None:
    if size > limits.VARIED_VALUES:
        raise node.place.error(f"a name under vary has a limit of {limits.VARIED_VALUES:,} values.")

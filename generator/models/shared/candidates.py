"""Reading the values that an unknown may have, and finding a candidate that is named."""

from fractions import Fraction
from math import lcm

from ...maths.bounds import Bound, Bounds
from ...maths.candidates import Axis, Candidates
from ...maths.unknown import Unknown
from ...reading import limits, numbers, schema, values
from ...reading.fields import Fields
from ...reading.nodes import Mapping, Node, Scalar, Sequence
from ...reading.problems import Problems, closest, listed, quoted, read_each, suggestion
from .base import UNREAD, Model

_GRID_KEYS = ("points", "from", "to", "step")
SCHEMA: schema.Schema = {
    "anyOf": [
        {"const": "continuous", "description": "Every value in the range."},
        {"type": "array", "minItems": 1, "items": schema.NUMBER},
        schema.NUMBERS_BY_NAME
        | {
            "properties": {
                "points": schema.number("How many values an even grid has."),
                "from": schema.number("The lowest value of the grid. For coins, 0 by default."),
                "to": schema.number("The highest value of the grid. For coins, 1 by default."),
                "step": schema.number("The distance between neighbours on the grid."),
            }
        },
    ]
}


def read_values(
    fields: Fields, key: str, unknown: Unknown, *, numbered: bool = False
) -> Candidates:
    """Candidates with no names are `numbered`, or else named by their values."""
    default = Candidates(UNREAD if key in fields else (), unknown)
    return fields.read(key, lambda node: _values(node, unknown, numbered), default)


def read_bounded_values(fields: Fields, unknown: Unknown, example: str) -> Candidates:
    """For a model that needs a set, or else both ends of a range."""
    found = read_values(fields, "values", unknown)
    if found.size or found.range.is_finite:
        return found
    place = fields.given.get("values") or fields.given["model"]
    fields.problems.add(
        place.place, f"this model needs a set of values, or a range with ends: values: {example}."
    )
    return Candidates(UNREAD, unknown)


def _values(node: Node, unknown: Unknown, numbered: bool) -> Candidates:
    if isinstance(node, Scalar):
        if values.fold(node.text) == "continuous":
            return Candidates(unknown=unknown)
        raise node.place.error(
            "this should be a list such as [0.2, 0.5], names such as {fair: 0.5}, "
            "a grid such as {points: 11}, or continuous."
        )
    check_size(node)
    step = None
    if isinstance(node, Sequence):
        numbers.refuse_decimal_commas(node)
        found = read_each(lambda item: unknown.read(item, f"a {unknown.term}"), node.items)
    elif _is_grid(keys := values.keys(node)):
        if not keys.keys() & {"points", "step"}:
            return _between_ends(node, unknown)
        found, step = _grid(node, unknown)
    else:
        pairs = values.entries(node, "{fair: 0.5}", exact_case=True)
        found = read_each(lambda pair: _named_value(*pair, unknown), pairs)
        return Candidates(read_names([key for key, _ in pairs]), unknown, Axis(found), named=True)
    names = tuple(map(str, range(len(found))) if numbered else map(numbers.shown, found))
    if len(set(names)) < len(names):
        raise node.place.error("a value is given twice. To tell two apart, give them names.")
    return Candidates(
        names, unknown, Axis(found), numbered=numbered, named_by_value=not numbered, step=step
    )


def find(node: Node, model: Model) -> int:
    """The position of the candidate that a prior or a question names, by name or by value."""
    candidates, name = model.candidates, values.line(node, "a name")
    if name in candidates.positions:
        return candidates.positions[name]
    alike = [i for i, other in enumerate(candidates.names) if other.casefold() == name.casefold()]
    if len(alike) == 1:
        return alike[0]
    noun, unknown = model.words.hypothesis, candidates.unknown
    value = Problems().attempt(numbers.number, node, "a value") if unknown else None
    if len(owners := candidates.with_value.get(value, [])) == 1:
        return owners[0]
    advice = suggestion(name, candidates.names)
    by_value = candidates.named_by_value and not candidates.numbered
    if unknown and owners:
        names = listed(candidates.names[index] for index in owners)
        raise node.place.error(
            f"several {noun.many} have the {unknown.term} {name}. Name one of them: {names}."
        )
    if unknown and value is not None and (by_value or value in unknown.range):
        nearest = min(candidates.values.values, key=lambda other: abs(other - value))
        short = 10**6 % nearest.denominator == 0
        advice = f"The nearest {unknown.term} is {numbers.shown(nearest) if short else nearest}."
    elif unknown and candidates.numbered:
        last = candidates.names[-1]
        advice = f"They are named by number, from 0 to {last}, or by their {unknown.term}."
    raise node.place.error(f"there is no {noun.one} named {quoted(name)}. {advice}")


def check_size(node: Node) -> None:
    size = len(node.pairs if isinstance(node, Mapping) else values.items(node))
    if not size:
        raise node.place.error("give at least one candidate.")
    if size > limits.CANDIDATES:
        raise node.place.error(f"{size:,} candidates are past the limit of {limits.CANDIDATES:,}.")


def read_names(nodes: list[Node] | list[Scalar]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for node in nodes:
        if (name := values.line(node, "a name")) in names:
            raise node.place.error(f"{quoted(name)} is given twice.")
        names[name] = None
    return tuple(names)


def _named_value(key: Scalar, value: Node, unknown: Unknown) -> Fraction:
    many = isinstance(value, Scalar) and value.text.isdigit() and value.text.lstrip("0") not in "1"
    if many and closest(key.text, ["points"]):
        raise key.place.error(f"{quoted(key.text)} is not a key of a grid. Did you mean 'points'?")
    return unknown.read(value, f"the {unknown.term} of {quoted(key.text)}")


def _is_grid(keys: dict[str, Node]) -> bool:
    """A candidate may be called `points` or `step`; the values and the other keys tell."""
    keywords = {key for key in keys if key in _GRID_KEYS}
    if isinstance(points := keys.get("points"), Scalar):
        if numbers.number(points, "points", counting=True) > 1:
            return True
        if points.text not in ("0", "1"):
            keywords.remove("points")
    return len(keywords) >= min(2, len(keys))


def _ends(node: Node, unknown: Unknown) -> Bounds:
    given, whole = values.fields(node, _GRID_KEYS, "{points: 11}"), unknown.range
    low, high = (
        Bound(unknown.read(given[key], key)) if key in given else limit
        for key, limit in (("from", whole.low), ("to", whole.high))
    )
    if low and high and low.value >= high.value:
        raise node.place.error("values run upwards: from must be below to.")
    return Bounds(low, high)


def _between_ends(node: Node, unknown: Unknown) -> Candidates:
    ends = _ends(node, unknown)
    if not unknown.whole:
        return Candidates(unknown=unknown, ends=None if ends == unknown.range else ends)
    if not (ends.low and ends.high):
        raise node.place.error("give both ends, as in {from: 1, to: 1000}.")
    low, high = int(ends.low.value), int(ends.high.value)
    if high - low >= limits.CANDIDATES:
        raise node.place.error(
            f"these ends hold more than the limit of {limits.CANDIDATES:,} values. Add a step."
        )
    every = range(low, high + 1)
    axis = Axis(map(Fraction, every))
    return Candidates(tuple(map(str, every)), unknown, axis, named_by_value=True, step=Fraction(1))


def _grid(node: Node, unknown: Unknown) -> tuple[list[Fraction], Fraction]:
    given, ends = values.fields(node, _GRID_KEYS, "{points: 11}"), _ends(node, unknown)
    if not (ends.low and ends.high):
        missing = "to" if ends.low else "from"
        raise node.place.error(f"this grid needs {missing}, as in {{from: 1, to: 9, points: 5}}.")
    low, high = ends.low.value, ends.high.value
    if ("points" in given) == ("step" in given):
        raise node.place.error("a grid needs either points or step, as in {points: 11}.")
    if "points" in given:
        points = numbers.count(given["points"], "points", limits.CANDIDATES, least=2)
        step = (high - low) / (points - 1)
    else:
        step, place = numbers.weight(given["step"], "step"), given["step"].place
        if not step or (high - low) % step:
            raise place.error(
                f"steps of {numbers.shown(step)} do not lead from {numbers.shown(low)} exactly to "
                f"{numbers.shown(high)}. Change the step, or give points in its place."
            )
        if (points := (high - low) // step + 1) > limits.CANDIDATES:
            raise place.error(
                f"this step gives more than the limit of {limits.CANDIDATES:,} values."
            )
    if unknown.whole and step.denominator != 1:
        raise node.place.error(f"steps of {numbers.shown(step)} do not give whole numbers.")
    scale = lcm(low.denominator, step.denominator)
    first, stride = int(low * scale), int(step * scale)
    return [Fraction(first + stride * i, scale) for i in range(points)], step

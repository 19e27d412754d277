"""The unit that an author gives, in the singular and the plural."""

import re

from .words import Noun, regular_noun

_EXPOSURES = re.compile(
    r"(.*[ -])?(\w*(second|metre|meter|litre|liter|gram)|minute|hour|day|night|week|month|year"
    r"|decade|century|season|shift|mile|yard|foot|inch|acre|hectare|gallon|page|word|line"
    r"|s|ms|min|h|hr|yr|m|cm|mm|km|ft|ha|l|ml|kg|g)[²³23]?"
)
_IRREGULAR = [
    *map(Noun, ("foot", "person", "child"), ("feet", "people", "children")),
    *map(Noun, ("man", "woman", "mouse", "leaf"), ("men", "women", "mice", "leaves")),
    *(Noun(word, word) for word in ("sheep", "fish", "deer", "aircraft")),
]
_SINGULAR_ENDINGS = [
    (r"(?<=..[^aeiou])ies$", "y"),
    (r"(ss|x|ch|sh)es$", r"\1"),
    (r"(?<=..[^sui])s$", ""),
]


def rate_parts(unit: str) -> tuple[str, str]:
    """What stands before and after the per of a rate. Either may be empty."""
    above, *below = re.split(r"(?:^| )per | ?/ ?", unit, maxsplit=1)
    return above, "".join(below)


def unit_noun(unit: str) -> Noun:
    """It may be typed either way. A short symbol, such as ms or min, has no plural."""
    if unit[0].isdigit():
        return Noun(unit, f"lots of {unit}")
    for noun in _IRREGULAR:
        if stem := re.fullmatch(f"(.*[ -]|)(?:{noun.one}|{noun.many})", unit):
            return Noun(stem[1] + noun.one, stem[1] + noun.many)
    head, joint, rest = unit.partition(" of ")
    for ending, singular in _SINGULAR_ENDINGS:
        if re.search(ending, head):
            return Noun(re.sub(ending, singular, head) + joint + rest, unit)
    is_symbol = (len(unit) <= 3 and unit != "day") or not unit[-1].islower()
    return Noun(unit, unit) if is_symbol else regular_noun(unit)


def is_exposure(unit: str) -> bool:
    """Whether it measures time, space or text, and so is not a thing that is counted."""
    return bool(unit and _EXPOSURES.fullmatch(unit_noun(unit).one.lower()))


def singular(unit: str) -> str:
    """As it follows the number 1. In metres per second, only the metres change."""
    above = rate_parts(unit)[0]
    return unit_noun(above).one + unit[len(above) :] if above else unit

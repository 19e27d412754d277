"""The `outcomes` and `words` keys."""

import re
from dataclasses import dataclass

from . import values
from .nodes import Node, Sequence
from .shielding import shield

WORD_KEYS = ("hypothesis", "trial", "parameter")
_PLURAL_ENDINGS = [(r"sis$", "ses"), (r"(s|x|z|ch|sh)$", r"\1es"), (r"(?<=[^aeiou])y$", "ies")]


@dataclass(frozen=True)
class Noun:
    one: str
    many: str

    @property
    def shielded(self) -> "Noun":
        return Noun(shield(self.one), shield(self.many))

    @property
    def is_phrase(self) -> bool:
        """Whether words may follow its head, as in number of taxis or share cured."""
        _, *rest = self.one.split() or [""]
        return len(rest) > 1 or any(word.endswith("ed") for word in rest)


@dataclass(frozen=True)
class Words:
    hypothesis: Noun
    trial: Noun
    parameter: Noun
    unit: str = ""
    own: bool = False  # whether the author gave any


def read_outcomes(node: Node) -> tuple[str, ...]:
    pair = values.pair(node, "outcomes", "[survived, died]")
    first, second = (values.line(item, "an outcome") for item in pair)
    if values.fold(first) == values.fold(second):
        raise node.place.error("the two outcomes need different names.")
    return first, second


def read_words(node: Node, defaults: Words) -> Words:
    given = values.fields(node, (*WORD_KEYS, "unit"), "{hypothesis: treatment, trial: patient}")
    nouns = (_noun(given[key]) if key in given else getattr(defaults, key) for key in WORD_KEYS)
    hypothesis, trial, parameter = nouns
    unit = values.line(given["unit"], "the unit") if "unit" in given else defaults.unit
    return Words(hypothesis, trial, parameter, unit, own=True)


def _noun(node: Node) -> Noun:
    if isinstance(node, Sequence):
        one, many = values.pair(node, "an irregular word", "[die, dice]")
        return Noun(values.line(one, "a word"), values.line(many, "a word"))
    return regular_noun(values.line(node, "a word"))


def regular_noun(word: str) -> Noun:
    # In "share of water" it is the share that becomes plural.
    head, joint, rest = word.partition(" of ")
    for ending, plural in _PLURAL_ENDINGS:
        if re.search(ending, head):
            return Noun(word, re.sub(ending, plural, head) + joint + rest)
    return Noun(word, f"{head}s{joint}{rest}")

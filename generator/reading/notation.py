"""The formulas of a lesson's texts, checked together, since they share macros and numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from . import limits
from .authored import Prose
from .delimiters import formulas_in, with_formulas
from .equations import REFERENCE, Equations, resolved
from .latex import formula_fault
from .macros import DEFINER, Macros, needed
from .markup import parse, walk
from .nodes import Node, Scalar
from .problems import Place, Problems, quoted, suggestion
from .prose import place_of

_PLACEHOLDER = re.compile(r"\{\{\s*\w[^{}\\]*\}\}")
_NUMBERED = re.compile(r"\\(?:tag|label)\b|\\begin\{(?:equation|align|gather|multline)\}")


@dataclass(frozen=True)
class Passage:
    node: Node
    is_question: bool = False
    is_withheld: bool = False  # from the page of an exercise


class Notation:
    def __init__(self, passages: Sequence[Passage], problems: Problems) -> None:
        """`passages` are in the order in which they are read."""
        _check_length(passages)
        self._problems = problems
        self._starts: dict[int, tuple[Macros, int]] = {}
        self._labels: dict[str, str] = {}
        self._withheld: set[str] = set()
        shown, everything = Equations(), Equations()
        formulas: list[tuple[str, str, Place, Passage]] = []
        for passage in passages:
            equations = everything if passage.is_withheld else shown
            self._starts[id(passage.node)] = equations.macros, equations.count
            for typed, place in _formulas(passage):
                if len(formulas) == limits.PROSE_FORMULAS:
                    raise place.error(
                        f"this formula is past the limit of {limits.PROSE_FORMULAS:,} in one "
                        "file. Split the text over several pages."
                    )
                if not passage.is_withheld:
                    everything.read(typed)
                known, before = len(equations.labels), needed(equations.macros, typed)
                formulas.append((typed, equations.read(typed) or before + typed, place, passage))
                for label, number in equations.labels[known:]:
                    self._add_label(label, number, place, passage)
        for typed, whole, place, passage in formulas:
            if fault := self._fault(typed, whole, passage):
                hidden = not passage.is_withheld and needed(everything.macros, typed)
                if hidden and not formula_fault(hidden + typed, display=True):
                    fault = (
                        "this formula uses a macro that is defined further on, or in a text "
                        "that an exercise leaves out. Move the definition to the intro."
                    )
                problems.add(place, fault)

    def prose(self, node: Node, prose: Prose | None) -> Prose | None:
        if prose is None:
            return None
        macros, count = self._starts[id(node)]
        # In the text itself, so that whatever is filled into the text is filled into them.
        if definitions := needed(macros, re.sub(DEFINER, "", prose.markdown)):
            prose = replace(prose, markdown=f"$${definitions}$$\n\n{prose.markdown}")
        return replace(prose, equations_before=count, labels=tuple(self._labels.items()))

    def wording(self, node: Node, ask: str) -> str:
        equations = Equations(*self._starts[id(node)])
        return with_formulas(ask, str, lambda latex: resolved(equations.read(latex), self._labels))

    def _add_label(self, label: str, number: str, place: Place, passage: Passage) -> None:
        if label in self._labels:
            self._problems.add(place, f"two equations have the label {quoted(label)}. Rename one.")
        self._labels[label] = number
        if passage.is_withheld:
            self._withheld.add(label)

    def _fault(self, typed: str, whole: str, passage: Passage) -> str | None:
        if passage.is_question and _NUMBERED.search(typed):
            return "a question is one line, with no numbered equation. Move it to the intro."
        for reference in REFERENCE.finditer(typed):
            label = reference["label"].strip()
            if label not in self._labels:
                advice = f"Put \\label{{{label}}} inside the equation that is meant."
                if self._labels:
                    advice = suggestion(label, self._labels)
                return f"no equation of this lesson has the label {quoted(label)}. {advice}"
            if label in self._withheld and not passage.is_withheld:
                return (
                    f"the equation {quoted(label)} is in a text that an exercise leaves out. "
                    "Move it to the intro."
                )
        latex, display = resolved(whole, self._labels), not passage.is_question
        fault = formula_fault(latex, display=display)
        # A placeholder will be a number or a name by the time the formula is typeset.
        if fault and formula_fault(_PLACEHOLDER.sub("{1}", latex), display=display):
            return fault.replace(quoted(latex.strip()), quoted(typed.strip()))
        return None


def _check_length(passages: Sequence[Passage]) -> None:
    texts = [passage.node for passage in passages if isinstance(passage.node, Scalar)]
    if (length := sum(len(text.text) for text in texts)) > limits.PROSE:
        raise max(texts, key=lambda text: len(text.text)).place.error(
            f"the texts here come to {length:,} characters, which is past the limit of "
            f"{limits.PROSE:,}. Split them over several pages, or link to a file that holds them."
        )


def _formulas(passage: Passage) -> Iterator[tuple[str, Place]]:
    node = passage.node
    if not isinstance(node, Scalar):
        return
    if passage.is_question:
        yield from ((f.latex, place_of(f.latex, node)) for f in formulas_in(node.text))
        return
    for block in parse(node.text):
        for token in walk([block]):
            if token.type.startswith("math"):
                yield token.content, place_of(token.content, node, block.map)

"""An author's Markdown as tokens that stand alone: whole formulas, and footnotes in their marks."""

from collections.abc import Iterator

from markdown_it.token import Token

from ..reading.authored import Prose
from ..reading.equations import Equations, resolved
from ..reading.markup import parse, walk
from .directions import mark_directions


def authored_tokens(prose: Prose, footnote_numbers: Iterator[int]) -> list[Token]:
    """The first mark of a footnote has the note as its children, and each has its number."""
    tokens = parse(prose.markdown)
    equations, labels = Equations(count=prose.equations_before), dict(prose.labels)
    struck = 0
    for token in walk(tokens):
        for name in token.attrs.keys() & {"href", "src"}:
            token.attrs[name] = dict(prose.moved).get(str(token.attrs[name]), token.attrs[name])
        struck += token.nesting * (token.tag == "s")
        if token.type.startswith("math"):
            token.content = resolved(equations.read(token.content), labels)
            if not token.content:
                token.type = "text"
            elif struck and token.type == "math_inline":  # a line through text passes over math
                token.content = rf"\cancel{{{token.content}}}"
    text, notes = _without_footnotes(tokens)
    numbers: dict[int, int] = {}
    for mark in [token for token in walk(text) if token.type == "footnote_ref"]:
        if mark.meta["id"] not in numbers:
            numbers[mark.meta["id"]] = next(footnote_numbers)
            mark.children = notes[mark.meta["label"]] if "label" in mark.meta else _paragraph(mark)
            mark_directions(mark.children)
        mark.meta["number"] = numbers[mark.meta["id"]]
    return text


def _paragraph(mark: Token) -> list[Token]:
    words = Token("inline", "", 0, children=mark.children)
    return [Token("paragraph_open", "p", 1), words, Token("paragraph_close", "p", -1)]


def _without_footnotes(tokens: list[Token]) -> tuple[list[Token], dict[str, list[Token]]]:
    notes: dict[str, list[Token]] = {}
    within: list[list[Token]] = [[]]
    for token in tokens:
        if token.type == "footnote_reference_open":
            within.append(notes.setdefault(token.meta["label"], []))
        elif token.type == "footnote_reference_close":
            within.pop()
        else:
            within[-1].append(token)
    return within[0], notes

"""A document cut into slides. Typst, which can measure, deals a full one out over several."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from markdown_it.token import Token

from .blocks import Block, Box, Explorer, Figure, Heading, Inline, Table, Text
from .document import inline
from .inlines import plain_text
from .sections import FRAMED, Section, sections
from .slide_pieces import cut_table, cut_text, paragraph
from .widths import text_width

_TITLE, _TRAIL = 58, 46  # ems that there is room for
_BETWEEN = " · "


@dataclass
class Slide:
    kind: str  # plain, question, step or credit
    trail: str  # the headings above its title
    title: Inline
    pieces: list[Block]
    label: str = ""


def slides(blocks: list[Block], title: str, asks: Iterable[str]) -> Iterator[Slide]:
    """`title` heads what comes before any heading. `asks` are the author's words for questions."""
    asked = [plain_text(inline(ask)) for ask in asks]
    shown = {title}
    for section, is_question in _marked(sections(blocks), asked):
        above, words = list(section.headings), _words(section.box.title if section.box else title)
        if above and not section.box:
            words = above.pop()
        names = _fitted([plain_text(heading) for heading in above], _TRAIL)
        (name,) = _fitted([plain_text(words)], _TITLE)
        trail, heading = _BETWEEN.join(names), words if name == plain_text(words) else _words(name)
        shown |= {*names, name}
        if is_question:
            yield Slide("question", trail, [], list(cut_text(paragraph(words))))
            shown.add(plain_text(words))
        # A heading that was cut short is given whole, once.
        unseen = [Heading(3, h) for h in (*above, words) if plain_text(h) not in shown]
        shown |= {plain_text(heading.words) for heading in unseen}
        kind, label = (section.box.kind, section.box.label) if section.box else ("plain", "")
        for pieces in _runs(_pieces([*unseen, *section.blocks])):
            yield Slide(kind, trail, heading, pieces, label)


def _marked(found: Iterable[Section], asked: list[str]) -> Iterator[tuple[Section, bool]]:
    """Each with whether it is a question. Another heading with nothing under it joins the next."""
    waiting: list[Inline] = []
    for section in found:
        if not section.blocks and not any(ask in plain_text(section.headings[-1]) for ask in asked):
            waiting.append(section.headings[-1])
            continue
        is_question = not section.blocks or (
            not section.box and any(map(_is_framed, section.blocks))
        )
        own = len(section.headings) - (not section.box)
        section.headings[own:own], waiting = waiting, []
        yield section, is_question
    if waiting:
        yield Section([], blocks=[Heading(3, words) for words in waiting]), False


def _is_framed(block: Block) -> bool:
    return isinstance(block, Box) and block.kind in FRAMED


def _pieces(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        match block:
            case Text():
                yield from cut_text(block)
            case Table():
                yield from cut_table(block)
            case Heading():
                bold = [Token("strong_open", "", 1), *block.words, Token("strong_close", "", -1)]
                yield paragraph(bold)
            case Box():
                inside = _pieces(block.blocks)
                for is_large, run in groupby(inside, lambda b: isinstance(b, Figure | Table)):
                    pieces = list(run)
                    yield from pieces if is_large else [replace(block, blocks=pieces)]
            case Explorer():
                pass
            case _:
                yield block


def _runs(pieces: Iterator[Block]) -> Iterator[list[Block]]:
    """A figure has a slide to itself, and an answer never follows another's working."""
    held: list[Block] = []
    for piece in pieces:
        is_answer = isinstance(piece, Box) and piece.kind == "answer"
        if held and (
            isinstance(piece, Figure)
            or isinstance(held[-1], Figure)
            or (is_answer and _is_framed(held[0]) and not _is_framed(held[-1]))
        ):
            yield held
            held = []
        held.append(piece)
    if held:
        yield held


def _fitted(names: list[str], room: float) -> list[str]:
    """The longest gives way first."""
    names = [name if len(name) < 5 * room else name[: int(5 * room)] + "…" for name in names]
    while text_width(_BETWEEN.join(names)) > room:
        longest = max(names, key=len)
        names[names.index(longest)] = longest[:-2].rstrip() + "…"
    return names


def _words(text: str) -> Inline:
    return [Token("text", "", 0, content=text)] if text else []

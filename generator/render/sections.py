"""A document as a flat run of sections, each with the headings that it stands under."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it.token import Token

from .blocks import Block, Box, Heading, Inline

FRAMED = ("answer", "note")  # boxes that stay boxes; any other is a section, or only its blocks


@dataclass
class Section:
    headings: list[Inline]  # from the outermost to its own
    box: Box | None = None  # the step or the credit that it is
    blocks: list[Block] = field(default_factory=list)


def sections(blocks: list[Block], above: tuple[Inline, ...] = ()) -> Iterator[Section]:
    """A section has no blocks only where nothing at all stands under its heading."""
    open_headings: list[Heading] = []
    held: list[Block] = []
    is_bare = False

    def trail() -> list[Inline]:
        return [*above, *(heading.words for heading in open_headings)]

    for block in _unwrapped(blocks):
        if not isinstance(block, Heading | Box) or (
            isinstance(block, Box) and block.kind in FRAMED
        ):
            held.append(block)
            continue
        ends_bare = (
            is_bare and isinstance(block, Heading) and block.level <= open_headings[-1].level
        )
        if held or ends_bare:
            yield Section(trail(), blocks=held)
        held, is_bare = [], isinstance(block, Heading)
        if isinstance(block, Heading):
            open_headings = [*(h for h in open_headings if h.level < block.level), block]
        elif block.kind == "step":
            yield Section(trail(), block, block.blocks)
        elif block.kind == "credit":
            if is_bare:
                yield Section(trail())
            yield Section(list(above), block, block.blocks)
        else:
            name = Token("text", "", 0, content=f"{block.label} {block.title}".strip())
            yield from sections(block.blocks, (*trail(), [name]))
    if held or is_bare:
        yield Section(trail(), blocks=held)


def boxes_of(blocks: list[Block], kind: str) -> list[Box]:
    return [block for block in blocks if isinstance(block, Box) and block.kind == kind]


def under_top_headings(blocks: list[Block]) -> list[list[Block]]:
    starts = [at for at, b in enumerate(blocks) if isinstance(b, Heading) and b.level == 1]
    return [blocks[start + 1 : end] for start, end in pairwise([*starts, len(blocks)])]


def _unwrapped(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if not isinstance(block, Box) or block.label or block.title or block.kind == "credit":
            yield block
        elif block.kind != "screen":
            yield from _unwrapped(block.blocks)

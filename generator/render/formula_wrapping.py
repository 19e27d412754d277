"""A formula in pieces that wrap like words, since browsers never break a line of MathML.

The pieces are for the eye alone: the page keeps the whole formula beside them, to be read aloud.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from html import escape
from xml.etree.ElementTree import Element, SubElement, tostring

from .formula_tree import TOKENS, is_binomial, rows_of, text_of
from .widths import PRODUCTS, RELATIONS, SUMS, math_width

NARROWEST = 14  # ems that always fit: a phone of 320 px, inside a box and after an indent

Run = Sequence[Element]
_OPENING, _CLOSING = frozenset("([{⟨"), frozenset(")]}⟩")
# Where a run may break, from the best place to the worst: before which signs, and if in brackets.
_BREAKS = (
    (RELATIONS - {"∣"} | SUMS, False),
    (PRODUCTS, False),
    (RELATIONS | SUMS, True),
    (PRODUCTS, True),
)


def wrapped(root: Element, *, display: bool) -> str | None:
    """HTML for each line; None if a part that cannot break, such as a matrix, is still too wide."""
    wrapper = _Wrapper(display=display)
    lines = "".join(f"<span>{wrapper.flow(line)}</span>" for line in _lines(root))
    return lines if wrapper.fits else None


class _Wrapper:
    def __init__(self, *, display: bool) -> None:
        self._attributes = {"displaystyle": "true"} if display else {}
        self.fits = True

    def flow(self, run: Run, level: int = 0) -> str:
        if level and sum(map(math_width, run)) <= NARROWEST:
            return self._math(run)
        if level == len(_BREAKS):
            return "".join(self._last_resort(run))
        parts = _split(run, _breaks(run, *_BREAKS[level]))
        return "".join(self.flow(part, level + 1) for part in parts)

    def _last_resort(self, run: Run) -> Iterator[str]:
        """A run with no sign to break at opens its wide parts, and breaks between the others."""
        room = NARROWEST - 3  # the sign before a part stays with it
        opened = [_opened(node) if math_width(node) > room else None for node in run]
        if any(opened):
            yield self.flow(
                [n for node, parts in zip(run, opened, strict=True) for n in parts or [node]]
            )
            return
        held: list[Element] = []
        for node in run:
            write = (
                self._own_layout(node) if node.tag == "mtext" or math_width(node) > room else None
            )
            is_full = sum(map(math_width, [*held, node])) > NARROWEST and node.tag != "mo"
            if held and (write or is_full):
                yield self._math(held)
                held = []
            if write:
                yield write(node)
            else:
                held.append(node)
        if held:
            yield self._math(held)

    def _own_layout(self, node: Element) -> Callable[[Element], str] | None:
        if node.tag == "mtext" and not len(node) and not node.attrib:
            return _words
        return self._fraction if node.tag == "mfrac" and not node.attrib else None

    def _fraction(self, node: Element) -> str:
        above, below = (self.flow(_opened(part) or [part]) for part in node)
        return f'<span class="over"><span><span>{above}</span></span><span>{below}</span></span>'

    def _math(self, run: Run) -> str:
        self.fits &= sum(map(math_width, run)) <= NARROWEST + 2
        nodes = [_infix(run[0]), *run[1:-1], *map(_infix, run[1:][-1:])]
        if all(node.tag == "mo" for node in run):
            nodes.append(Element("mi"))  # or Firefox drops the space round a lone sign
        math = Element("math", self._attributes)
        math.extend(nodes)
        return f'<span class="piece">{tostring(math, encoding="unicode")}</span>'


def _words(node: Element) -> str:
    words = re.sub(r"(?<=.)\xa0(?=.)", " ", node.text or "")
    return f'<span class="words">{escape(words)}</span>'


def _lines(root: Element) -> list[list[Element]]:
    """Each line of working, joined again where it was broken to suit a wider page."""
    if len(root) != 1 or root[0].get("class") != "lines":
        return [list(root)]
    lines: list[list[Element]] = []
    for cells in rows_of(root[0]):
        nodes = [node for cell in cells for node in _contents(cell)]
        start = next((at for at, node in enumerate(nodes) if text_of(node)), 0)
        if lines and start and _sign(nodes[start]) in SUMS | PRODUCTS:
            lines[-1] += nodes[start:]
        elif nodes:
            indent = [] if len(cells[0]) else [Element("mspace", width="1em")]
            lines.append(indent + nodes)
    return lines


def _contents(cell: Element) -> list[Element]:
    is_tag = cell.get("class") == "tag" and len(cell)
    return [Element("mspace", width="1.5em"), *cell] if is_tag else list(cell)


def _sign(node: Element) -> str:
    """The operator that a node is or, like the bracket of (a + b)², carries a script on."""
    core = node[0] if node.tag.startswith("msu") else node
    return core.text or "" if core.tag == "mo" else ""


def _breaks(run: Run, signs: frozenset[str], in_brackets: bool) -> Iterator[int]:
    depth, after_operand = 0, False
    for at, node in enumerate(run):
        sign = _sign(node)
        if (in_brackets or depth <= 0) and after_operand and sign in signs:
            if not _is_scientific(run, at):
                yield at
        elif at and depth <= 0 and node.tag == "mspace" and math_width(node) >= 1 and after_operand:
            yield at  # the gap before another statement, or a tag
        depth += (sign in _OPENING) - (sign in _CLOSING)
        if node.tag != "mspace" and (node.tag in TOKENS or len(node)):
            after_operand = not sign or sign in _CLOSING or sign in "⋯…!|,"


def _is_scientific(run: Run, at: int) -> bool:
    """Whether this is the × of one number, such as 1.2 × 10⁻⁵."""
    tags = [node.tag for node in run[at - 1 : at + 2]]
    return tags == ["mn", "mo", "msup"] and run[at].text == "×" and run[at + 1][0].text == "10"


def _split(run: Run, breaks: Iterator[int]) -> list[Run]:
    starts = [0, *breaks]
    parts = (run[start:end] for start, end in zip(starts, [*starts[1:], len(run)], strict=True))
    return [part for part in parts if part]


def _infix(node: Element) -> Element:
    """A sign at the end of a piece keeps the space that it had between two operands."""
    if node.tag != "mo" or node.text not in RELATIONS | SUMS | PRODUCTS:
        return node
    sign = copy(node)
    sign.attrib = {"form": "infix"} | node.attrib
    return sign


def _opened(node: Element) -> list[Element] | None:
    """The same thing as a run of smaller parts, if it can be written so."""
    if node.tag == "mrow" and not node.attrib and len(node) and not is_binomial(node):
        if any(child.tag == "mtable" for child in node):
            return None  # its brackets must stretch
        return [
            _plain(child.text) if _sign(child) in _OPENING | _CLOSING and not len(child) else child
            for child in node
        ]
    if node.tag == "msqrt":
        radical = Element("msqrt")
        SubElement(radical, "mspace", height="0.7em")
        return [radical, _plain("("), *node, _plain(")")]
    if node.tag == "msup" and (parts := _opened(node[0])) and _sign(parts[-1]) in _CLOSING:
        power = Element("msup")
        power.extend([parts[-1], node[1]])
        return [*parts[:-1], power]
    return None


def _plain(sign: str | None) -> Element:
    node = Element("mo", stretchy="false", lspace="0", rspace="0")
    node.text = sign
    return node

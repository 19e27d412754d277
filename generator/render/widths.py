"""How wide the page's fonts set a formula or a table, in ems, erring a little on the wide side.

The style sheet compares this with the room that there is, and so needs no script to choose a
layout that fits.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from .blocks import Cell, Number, Table
from .formula_tree import TOKENS, text_of
from .inlines import plain_text

RELATIONS = frozenset("=≈∝<>≤≥≠≡∼≃≅≪≫⇒⇔⟹⟺→∈∣")
SUMS, PRODUCTS = frozenset("+−±∓∪∨"), frozenset("×⋅·÷∩∧")

_TEXT = {
    character: width
    for characters, width in (
        (" \xa0.,:;'’!|", 0.25),
        ("ijlftrI()[]/-J⁻⁰¹²³⁴⁵⁶⁷⁸⁹", 0.33),
        ("0123456789aceszgv“”", 0.465),
        ("bdhknopquxy×−<>", 0.53),
        ("mwMW%@—…", 0.9),
    )
    for character in characters
}
_MATH = {
    character: width
    for characters, width in (
        (".,:;!|∣", 0.28),
        ("()[]ijl", 0.39),
        ("0123456789/{}θabcdefghknopqrstuvxyz", 0.5),
        ("MW⋯…∑∏∫→⇒⇔", 1.15),
        ("⟹⟺", 1.7),
    )
    for character in characters
}
_BOLD, _SCRIPT = 1.11, 0.72


def text_width(text: str) -> float:
    return sum(_TEXT.get(c) or (1.1 if east_asian_width(c) in "WF" else 0.72) for c in text)


@lru_cache(maxsize=2048)  # wrapping measures the same parts at each level
def math_width(node: Element) -> float:
    tag = node.tag
    if tag == "mtext":
        return 1.05 * text_width(text_of(node))
    if tag in TOKENS:
        return _token_width(text_of(node), is_operator=tag == "mo")
    if tag == "mspace":
        return sum(map(float, re.findall(r"([\d.]+)r?em", node.get("width", ""))))
    if tag == "mtable":
        padding = 0.4 if node.get("class") == "lines" else 0.9
        columns = list(zip(*node, strict=True))
        tags = 1.5 * any(cell.get("class") == "tag" for cell in columns[-1]) if columns else 0
        return sum(max(map(math_width, column)) + padding for column in columns) + tags
    parts = [math_width(child) for child in node]
    if tag == "mfrac":
        return max(parts) + (0.7 if node.get("linethickness") == "0" else 0.25)
    if tag.startswith("msu"):
        return parts[0] + _SCRIPT * max(parts[1:]) + 0.06
    if tag.startswith(("munder", "mover")):
        return max(parts[0], _SCRIPT * max(parts[1:]))
    is_framed = tag in ("msqrt", "mroot") or "data-notation" in node.attrib
    has_tall_brackets = tag == "mrow" and any(child.tag == "mfrac" for child in node[1:-1])
    return sum(parts) + is_framed + 0.7 * has_tall_brackets


@cache
def _token_width(text: str, *, is_operator: bool) -> float:
    width = sum(_MATH.get(character, 0.78) for character in text)
    if text in RELATIONS:
        return width + 0.56
    if text in SUMS or text in PRODUCTS:
        return width + 0.45
    return width + (0.17 if is_operator and text not in "()[]" else 0)


def column_widths(table: Table) -> list[float]:
    """The least that each column's contents need, with every cell wrapped between words."""
    return list(map(max, zip(*_cell_widths(table), strict=True)))


def _cell_widths(table: Table) -> Iterator[list[float]]:
    yield [_BOLD * _longest_word(title) for title in table.head]
    for row in table.rows:
        yield [(_BOLD if row.leads else 1) * _longest_word(cell) for cell in row.cells]
    if table.foot:
        yield [_longest_word(cell, wraps=False) for cell in table.foot.cells]


def _longest_word(cell: Cell, *, wraps: bool = True) -> float:
    if isinstance(cell, Number):
        return cell.indent * _TEXT["0"] + text_width(cell.text)
    text = plain_text(cell or [])
    return max(map(text_width, text.split(" ") if wraps else [text]))

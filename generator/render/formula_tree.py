"""What the writers of a formula share: its MathML, and how to tell its parts."""

from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from ..reading.latex import mathml
from ..reading.shielding import unshield

TOKENS = ("mi", "mn", "mo", "mtext")
LARGE = frozenset("∑∏∫∬∭∮⋃⋂")  # operators that take limits
# Where each script after the base goes: at the bottom or the top.
SCRIPTS = {
    "msub": "b",
    "msup": "t",
    "msubsup": "bt",
    "munder": "b",
    "mover": "t",
    "munderover": "bt",
}
# An accent's name, by its combining character and then any sign that stands for it in MathML.
_ACCENTS = {
    "hat": "\u0302ˆ^",
    "tilde": "\u0303˜~",
    "bar": "\u0304¯",
    "dot": "\u0307˙",
    "double dot": "\u0308¨",
    "triple dot": "\u20db",
    "vector": "\u20d7→",
    "left vector": "\u20d6←",
    "check": "\u030cˇ",
    "breve": "\u0306˘",
    "acute": "\u0301´",
    "grave": "\u0300`",
    "ring": "\u030a˚",
}
COMBINING = {name: signs[0] for name, signs in _ACCENTS.items()}
_NAMES = {sign: name for name, signs in _ACCENTS.items() for sign in signs}
_SPANS = {"line": "‾_\u0332", "brace": "⏞⏟", "bracket": "⎴⎵", "paren": "⏜⏝"}
_SPAN_NAMES = {sign: name for name, signs in _SPANS.items() for sign in signs}
_INVISIBLE = dict.fromkeys(map(ord, "\u2061\u2062\u2063\u2064\ufe00\ufe01"))


@lru_cache(maxsize=4096)
def parsed(latex: str, *, display: bool) -> Element:
    return fromstring(mathml(latex, display=display))


def text_of(node: Element) -> str:
    text = "".join(node.itertext()) if len(node) else node.text or ""
    return text if text.isascii() else unshield(text).translate(_INVISIBLE)


def is_binomial(node: Element) -> bool:
    return (
        node.tag == "mrow"
        and len(node) == 3
        and node[1].get("linethickness") == "0"
        and node[0].text == "("
    )


def accent_of(node: Element) -> str | None:
    """The name of the mark over a letter, such as "hat"."""
    return _NAMES.get(text_of(node[1])) if node.get("accent") else None


def span_of(node: Element) -> str | None:
    """The name of what stretches over or under a whole part, such as "underbrace"."""
    marked = node.get("accent") or node.get("accentunder")
    name = _SPAN_NAMES.get(text_of(node[1])) if marked else None
    return name and node.tag[1:] + name


def scripts_of(node: Element) -> dict[str, Element]:
    """The scripts that hold something, by place."""
    places = zip(SCRIPTS[node.tag], node[1:], strict=True)
    return {place: script for place, script in places if text_of(script).strip()}


def prescripts_of(node: Element) -> dict[str, Element]:
    """The same for an `mmultiscripts`, whose places are to the right (r) or the left (l)."""
    scripts = [child for child in node[1:] if child.tag != "mprescripts"]
    places = ("br", "tr", "bl", "tl")[-len(scripts) :]
    return {place: s for place, s in zip(places, scripts, strict=False) if text_of(s).strip()}


def is_spacer(cell: Element) -> bool:
    """Whether a cell only centres its row, or parts the two lines of a double rule."""
    return cell.get("class") == "margin" or "padding-left: 0.1em" in cell.get("style", "")


def rows_of(table: Element) -> list[list[Element]]:
    return [[cell for cell in row if not is_spacer(cell)] for row in table]

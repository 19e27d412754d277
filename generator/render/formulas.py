"""MathML as Typst math.

Paper, speech and plain text all start from the MathML of the web page, so they agree on what a
formula means. Every character goes to Typst as an escape or inside a string, so no formula can
become code.
"""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from ..reading.shielding import unshield
from .formula_speech import spoken as spoken
from .formula_tables import lines, matrix
from .formula_text import symbols as symbols
from .formula_tree import (
    COMBINING,
    SCRIPTS,
    TOKENS,
    accent_of,
    is_binomial,
    parsed,
    prescripts_of,
    span_of,
    text_of,
)

_FENCES = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧/\\\u2063")
_LENGTH = r"(-?[\d.]+)(rem|em|ex)"
_EMS = {"rem": 1, "em": 1, "ex": 0.45}
_TEXT_STYLES = {
    "b": "strong",
    "i": "emph",
    "em": "emph",
    "s": "strike",
    "u": "underline",
    "code": 'text.with(font:"DejaVu Sans Mono",size:0.85em)',
}
_STRIKES = {
    "updiagonalstrike": "",
    "downdiagonalstrike": ",inverted:#true",
    "updiagonalstrike downdiagonalstrike": ",cross:#true",
}


def typst_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


@lru_cache(maxsize=4096)
def to_typst(latex: str, *, display: bool) -> str:
    root = parsed(latex, display=display)
    if display and len(root) == 1 and root[0].get("class") == "lines":
        return lines(root[0], _typst)
    return _typst(root)


def longest_row(latex: str) -> int:
    """At most how many characters wide a formula is."""

    def width(node: Element) -> int:
        if node.tag == "mtable":
            gap = 0 if node.get("class") == "lines" else 2
            return sum(max(map(width, column)) + gap for column in zip(*node, strict=True))
        if node.tag == "mspace":
            return round(2 * _ems(node.get("width", "")))
        return len(text_of(node)) if node.tag in TOKENS else sum(map(width, node))

    return width(parsed(latex, display=True))


def _ems(text: str, after: str = "") -> float:
    length = re.search(after + _LENGTH, text)
    return float(length[1]) * _EMS[length[2]] if length else 0


def _space(ems: float) -> str:
    return f"#h({ems:.3f}em);" if ems else ""


def _argument(node: Element) -> str:
    return _typst(node) or '""'


def _typst(node: Element) -> str:
    """The node with its size, colour and the space round it."""
    body, style = _sized(node, _bare(node)), node.get("style", "")
    if body and (colour := re.match("color:(#[0-9A-F]{6})", style)):
        body = f'#text(fill:rgb("{colour[1]}"),${body}$.body);'
    if node.tag in ("mpadded", "mspace"):
        return _space(_ems(style, "-left:")) + body + _space(_ems(style, "-right:"))
    return body


def _sized(node: Element, body: str) -> str:
    if not body or node.tag == "mtable" or not (large := node.get("displaystyle")):
        return body
    small = {"1": "script", "2": "sscript"}.get(node.get("scriptlevel", ""), "inline")
    return f"{'display' if large == 'true' else small}({body})"


def _bare(node: Element) -> str:
    tag = node.tag
    if tag in TOKENS:
        return _token(node)
    if tag == "mspace":
        return _space(_ems(node.get("width", "")))
    if is_binomial(node):
        return _sized(node[1], f"binom({_argument(node[1][0])},{_argument(node[1][1])})")
    if tag == "mfrac":
        call = "vec(delim:#none," if node.get("linethickness") == "0" else "frac("
        return f"{call}{_argument(node[0])},{_argument(node[1])})"
    if tag in SCRIPTS:
        return _scripts(node)
    if tag == "mmultiscripts":
        return _attach(_argument(node[0]), prescripts_of(node))
    if tag == "mroot":
        return f"root({_argument(node[1])},{_argument(node[0])})"
    if tag == "mtable":
        return matrix(node, _typst)
    if _is_fenced(node):
        # A side with no bracket needs something, or Typst would stretch the nearest one.
        left, right = (_token(end) or '""' for end in (node[0], node[-1]))
        return f"lr({left}{''.join(map(_typst, node[1:-1]))}{right})"
    inner = "".join(map(_typst, node)) or ("" if tag in ("math", "mtd") else '""')
    if tag == "msqrt":
        return f"sqrt({inner})"
    if tag == "mphantom":
        return f"#hide(${inner}$.body);"
    if node.get("width") == "0":
        return f"#context box(height:measure(${inner}$).height);"
    notation = node.get("data-notation")
    if notation == "box":
        boxed = f"math.equation(alt:{typst_string(text_of(node) or ' ')},$display({inner})$.body)"
        edges = 'top-edge:"bounds",bottom-edge:"bounds"'
        return (
            f"#box(stroke:0.5pt,inset:(x:0.4em,y:0.3em),outset:(x:-0.1em),text({edges},{boxed}));"
        )
    return f"cancel({inner}{_STRIKES[notation]})" if notation else inner


def _is_fenced(node: Element) -> bool:
    return (
        node.tag == "mrow"
        and len(node) > 1
        and all(
            end.tag == "mo"
            and end.text in _FENCES
            and end.get("stretchy") != "false"
            and not end.get("minsize")
            for end in (node[0], node[-1])
        )
    )


def _attach(base: str, scripts: dict[str, Element]) -> str:
    return f"attach({base}{''.join(f',{at}:{_argument(s)}' for at, s in scripts.items())})"


def _scripts(node: Element) -> str:
    base, body = node[0], _argument(node[0])
    if span := span_of(node):
        return f"{span}({body})"
    if accent := accent_of(node):
        return f"accent({body},{typst_string(COMBINING[accent])})"
    if node.tag.startswith("msu"):
        body = f"scripts({body})" if base.tag == "mo" else body
    elif base.tag == "mo" and "←" <= text_of(base) <= "⇿":
        body = f"limits(stretch({body}))"
    elif base.get("movablelimits") == "false" or text_of(base) not in ("∑", "∏", "⋃", "⋂"):
        body = f"limits({body})"
    return _attach(body, dict(zip(SCRIPTS[node.tag], node[1:], strict=True)))


def _words(node: Element) -> str:
    """The text of an `mtext` or of an HTML element inside it, as Typst code."""
    parts = [typst_string(unshield(node.text or ""))]
    for child in node:
        style = "smallcaps" if "small-caps" in child.get("style", "") else ""
        parts.append(f"{_TEXT_STYLES.get(child.tag, style)}({_words(child)})")
        parts.append(typst_string(unshield(child.tail or "")))
    return "+".join(parts)


def _token(node: Element) -> str:
    text = text_of(node)
    if not text:
        return _space(_ems(node.get("lspace", ""))) if node.text == "\u2061" else ""
    if node.tag == "mn" and re.fullmatch(r"\d+(\.\d+)?", text, re.ASCII):
        return text
    if node.tag == "mtext":
        return f"#words({_words(node)});"
    if node.tag == "mo" and len(text) > 1 and text[0].isalpha():
        return f"op({typst_string(text)})"
    if len(text) == 2 and text[1] == "\u0338":  # \not, on a sign with no negated form
        struck = f"cancel(\\u{{{ord(text[0]):x}}},angle:#30deg,length:#1.1em)"
        return f'class("relation",{struck})' if node.tag == "mo" else struck
    if len(text) > 1:
        return typst_string(text)
    escaped = f"\\u{{{ord(text):x}}}"
    if text == "−" and node.get("lspace") == node.get("rspace") == "0":
        return f'class("normal",{escaped})'  # a sign, which Typst would subtract after a word
    if size := _ems(node.get("minsize", "")):
        return f"lr({escaped},size:#{size}em)"
    if node.get("stretchy") == "true" and text in _FENCES:
        return f"mid({escaped})"
    return f"upright({escaped})" if node.get("mathvariant") == "normal" else escaped

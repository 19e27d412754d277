"""A document as HTML."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import Any

from markdown_it.token import Token
from markupsafe import Markup

from ..reading.latex import mathml
from ..reading.shielding import HIDDEN, SHIELDED, unshield
from . import svg
from .blocks import (
    Block,
    Box,
    Code,
    Explorer,
    Figure,
    Heading,
    Inline,
    Number,
    Row,
    Sequence,
    Table,
    Text,
)
from .directions import is_right_to_left
from .formula_tree import parsed
from .formula_wrapping import NARROWEST, wrapped
from .inlines import plain_text, with_powers
from .palette import Palette
from .templating import Templates
from .widths import column_widths, math_width

_ESCAPED = {hidden: escape(chr(mark)) for mark, hidden in SHIELDED.items()}
_STOPS = re.compile(r"[,;:.?!)\]”’]+")
_TAGS = {"p", "em", "strong", "s", "a", "br", "hr", "blockquote", "ul", "ol", "li"}
_TAGS |= {"thead", "tbody", "tr", "th", "td"}
# Sides follow the direction of the text, whatever the style sheet says of left and right.
_CODE = (
    '<p><b>{language}</b></p><pre class="scroll" dir="ltr" tabindex="0" role="group" '
    'aria-label="{language} code" translate="no" style="white-space:pre"><code>{text}</code></pre>'
)
_SIDES = {
    "ul": "padding-inline:1.5em 0",
    "ol": "padding-inline:1.5em 0",
    "blockquote": "padding-inline:1em 0;border:0;border-inline-start:2px solid var(--rule)",
    "th": "text-align:start",
    "td": "text-align:start",
}


class HtmlWriter:
    _template = "web/blocks.html.j2"

    def __init__(self, templates: Templates, palette: Palette, links: Mapping[str, str]) -> None:
        self._macros: Any = templates.web.get_template(self._template).make_module({"write": self})
        self._palette, self._links = palette, links
        self._anchors: Counter[str] = Counter(["main", "contents"])
        self.contents: list[tuple[str, str]] = []
        self._footnotes: list[tuple[str, str, Token]] = []
        self._footnote_anchors: dict[int, str] = {}

    def blocks(self, blocks: Iterable[Block]) -> Markup:
        return Markup("\n".join(map(self._block, blocks)))

    def inline(self, words: Inline) -> Markup:
        parts = list(map(self._token, words))
        for at, (token, after) in enumerate(pairwise(words)):
            if token.type == "math_inline" and after.type == "text":
                stop = _STOPS.match(parts[at + 1])
                if stop:
                    parts[at] = self._tied(parts[at], stop[0])
                    parts[at + 1] = parts[at + 1][stop.end() :]
        return Markup("".join(parts))

    def _tied(self, formula: str, stop: str) -> str:
        """Browsers would start a line with the punctuation that follows a formula."""
        return f'<span class="tied">{formula}{stop}</span>'

    def text(self, text: str) -> Markup:
        return Markup(with_powers(text, escape, "<sup>{}</sup>"))

    def plain(self, words: Inline) -> str:
        return plain_text(words)

    def is_unnamed(self, row: Row) -> bool:
        """Whether it starts with a bare number, which needs its column's title to stand alone."""
        first = row.cells[0]
        return isinstance(first, Number) or not any(map(str.isalpha, plain_text(first or [])))

    def widths(self, table: Table) -> str:
        """What the style sheet needs to know to choose a table's layout."""
        widths = column_widths(table)
        widest = max(widths[1:], default=0)
        return f"--columns:{len(widths)};--contents:{sum(widths):.1f};--widest:{widest:.1f}em"

    def anchor(self, words: str) -> str:
        name = re.sub(r"\W+", "-", words.lower()[:60]).strip("-") or "section"
        self._anchors[name] += 1
        return name if self._anchors[name] == 1 else f"{name}--{self._anchors[name]}"

    def _block(self, block: Block) -> str:
        macros = self._macros
        match block:
            case Text():
                return self.inline(block.tokens) + self._footnote_list()
            case Heading():
                words = plain_text(block.words)
                numbered = re.match(r"(\d+)\. ", words)
                anchor = self.anchor(f"question {numbered[1]}" if numbered else words)
                if block.level == 2:
                    self.contents.append((anchor, words))
                html = str(macros.heading(block.level, anchor, self.inline(block.words), words))
                html = f'<div dir="rtl">{html}</div>' if is_right_to_left(block.words) else html
                return html + str(self._footnote_list())
            case Figure():
                return self._figure(block)
            case Table():
                return str(macros.table(block, self.anchor(block.label)))
            case Box(kind="fold"):
                inside = self.blocks(block.blocks)
                return f"<details><summary>{escape(block.label)}</summary>{inside}</details>"
            case Box():
                sections = len(self.contents)
                html = str(macros.box(block, self.blocks(block.blocks)))
                if block.kind == "screen":  # hidden until its script runs, which then lists it
                    del self.contents[sections:]
                return html
            case Code():
                return _CODE.format(language=escape(block.language), text=escape(block.text))
            case Sequence():
                return str(macros.sequence(block.outcomes))
            case Explorer():
                return str(macros.explorer(block, self.anchor("explorer")))
        return ""

    def _figure(self, figure: Figure) -> str:
        anchor = self.anchor(figure.label)
        picture = Markup(svg.for_page(figure.chart(), self._palette, f"f{anchor}", figure.alt))
        return str(self._macros.figure(figure, anchor, picture))

    def _token(self, token: Token) -> str:
        kind = token.type
        if kind == "inline":
            return self.inline(token.children or [])
        if kind == "text":
            return self.text(token.content)
        if kind.startswith("math"):
            return self._formula(token.content, display=kind != "math_inline")
        if kind in ("code_inline", "code_block", "fence"):
            code = f"<code>{escape(unshield(token.content))}</code>"
            if kind == "code_inline":
                return f"<bdi>{code}</bdi>"
            return f'<pre dir="ltr">{code}</pre>'
        if kind == "footnote_ref":
            return self._footnote_mark(token)
        if kind == "image":
            alt = escape(plain_text(token.children or []))
            return f'<img src="{self._address(token, "src")}" alt="{alt}"{_title(token)}>'
        if kind == "link_open":
            return f'<a href="{self._address(token, "href")}"{_title(token)}>'
        if kind == "softbreak":
            return " "
        if kind == "table_open":
            return _turn(token) + str(self._macros.table_start())
        if kind == "table_close":
            return "</table></div>" + _turn(token)
        if kind.startswith("heading"):  # within a list or a quotation, so it heads no section
            return f"{_turn(token)}<p><b>" if token.nesting > 0 else f"</b></p>{_turn(token)}"
        if token.hidden:
            return _turn(token) or " "
        return _tag(token)

    def _formula(self, latex: str, *, display: bool) -> str:
        """A formula that may not fit comes with a copy that wraps, for the style sheet to show."""
        markup, width, lines = _laid_out(latex, display=display)
        if width <= NARROWEST and not display:
            return markup
        box = str(self._macros.formula(markup, display))
        if not lines:
            return box
        outer = f'class="fit" style="--needs:{width:.1f}"' if display else 'class="flowing"'
        return (
            f'<span {outer}>{box}<span class="wrapped" dir="ltr" aria-hidden="true" hidden>'
            f"{lines}</span></span>"
        )

    def _footnote_mark(self, mark: Token) -> str:
        number, name = mark.meta["number"], ""
        if mark.children is not None:
            anchor = self._footnote_anchors[number] = self.anchor(f"footnote {number}")
            back = self.anchor(f"footnote mark {number}")
            self._footnotes.append((anchor, back, mark))
            name = f' id="{back}"'
        return (
            f'<sup><a href="#{self._footnote_anchors[number]}"{name} role="doc-noteref" '
            f'aria-label="Footnote {number}">[{number}]</a></sup>'
        )

    def _footnote_list(self) -> Markup:
        """The notes of the text just written, which go straight after it."""
        notes, self._footnotes = self._footnotes, []
        items = []
        for anchor, back, mark in notes:
            number, tokens = mark.meta["number"], mark.children or []
            end = -1 if tokens and tokens[-1].type == "paragraph_close" else len(tokens)
            items.append(
                f'<li id="{anchor}" value="{number}">{self.inline(tokens[:end])} '
                f'<a href="#{back}" role="doc-backlink" aria-label="Back to mark {number}">↑</a>'
                f"{self.inline(tokens[end:])}</li>"
            )
        backwards = all(m.children and m.children[0].meta.get("rtl") for _, _, m in notes)
        direction = ' dir="rtl"' if backwards else ""
        style = "font-size:0.85em;padding-inline:1.75em 0"
        listed = f'<ol aria-label="Footnotes"{direction} style="{style}">{"".join(items)}</ol>'
        return Markup(listed if notes else "")

    def _address(self, token: Token, attribute: str) -> str:
        typed = str(token.attrs[attribute])
        return escape(self._links.get(typed, typed))


@lru_cache(maxsize=1024)
def _laid_out(latex: str, *, display: bool) -> tuple[Markup, float, str]:
    """A formula's MathML, its width and, if it needs them and can have them, lines that wrap."""
    root = parsed(latex, display=display)
    width = math_width(root)
    lines = wrapped(root, display=display) if width > NARROWEST else None
    return Markup(_escaped(mathml(latex, display=display))), width, _escaped(lines or "")


def _escaped(shielded: str) -> str:
    return HIDDEN.sub(lambda run: run[0].translate(_ESCAPED), shielded)


def _title(token: Token) -> str:
    return f' title="{escape(str(token.attrs["title"]))}"' if "title" in token.attrs else ""


def _turn(token: Token) -> str:
    """A change of direction, for a block that has no tag of its own to carry one."""
    if "dir" not in token.meta:
        return ""
    return f'<div dir="{token.meta["dir"]}">' if token.nesting > 0 else "</div>"


def _tag(token: Token) -> str:
    if token.tag not in _TAGS:
        raise ValueError(f"the page has no way to show {token.type}")
    if token.nesting < 0:
        return f"</{token.tag}>"
    attributes = dict(token.attrs)
    if "dir" in token.meta:
        attributes["dir"] = token.meta["dir"]
    if token.meta.get("rtl") and token.tag in _SIDES:
        attributes.setdefault("style", _SIDES[token.tag])
    if token.tag == "th":
        attributes["scope"] = "col"
    written = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    return f"<{token.tag}{written}>"

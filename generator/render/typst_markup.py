"""A document as Typst source. All text goes in as string literals, which Typst never runs."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from markdown_it.token import Token

from ..reading.shielding import unshield
from . import formulas, svg
from .blocks import (
    Block,
    Box,
    Cell,
    Figure,
    FillIn,
    Heading,
    Inline,
    Number,
    Row,
    Sequence,
    Table,
    Text,
)
from .directions import is_right_to_left
from .formulas import typst_string as string
from .inlines import plain_text, with_powers
from .palette import Palette
from .paper_widths import least_width, unbroken_width
from .templating import Templates

_SURELY_FITS = 52  # characters of a formula; longer ones are measured, which takes time
_TABLE_FITS = 75
_LONG_WORD = re.compile(r"\S{36,}")
_MARKUP = {
    "paragraph_open": "",
    "paragraph_close": "\n\n",
    "softbreak": " ",
    "hardbreak": "#linebreak();",
    "hr": "#divider();\n\n",
    "em_open": "#emph[",
    "strong_open": "#strong[",
    "heading_open": "#strong[",
    **{f"{tag}_close": "];" for tag in ("em", "strong", "s", "blockquote")},
    "heading_close": "];\n\n",
    "s_open": "#strike[",
    "blockquote_open": "#quote(block:true)[",
    "bullet_list_open": "#list(",
    "bullet_list_close": ");\n\n",
    "ordered_list_close": ");\n\n",
    "list_item_open": "[",
    "list_item_close": "],",
    "table_open": "#plain-table(",
    "table_close": ");\n\n",
    "tr_open": "(",
    "tr_close": "),",
    **{f"{cell}_open": "[" for cell in ("th", "td")},
    **{f"{cell}_close": "]," for cell in ("th", "td")},
    **{f"{part}_{end}": "" for part in ("thead", "tbody") for end in ("open", "close")},
}


class TypstWriter:
    def __init__(self, templates: Templates, palette: Palette, links: Mapping[str, str]) -> None:
        """`links` gives each image's file, and each local link's full address or else ""."""
        speech: Any = templates.text.get_template("lesson/speech.j2").module
        self._speech, self._palette, self._links = speech.words, palette, links
        self._link_titles: list[str] = []
        self._math = cache(self._formula)  # a lesson and its key share most of their formulas

    def blocks(self, blocks: Iterable[Block]) -> str:
        # Our own sentences are English, whichever way the course's language runs.
        return "\n\n".join(["#set text(dir:ltr);", *map(self._block, blocks)])

    def _paragraphs(self, tokens: list[Token]) -> str:
        """A paragraph that leads into a formula or a list stays on its page."""
        written = [self._token(token) for token in tokens]
        for at, token in enumerate(tokens[3:], 3):
            led_into = token.type == "math_block" or token.type.endswith("list_open")
            if led_into and not token.level and tokens[at - 1].type == "paragraph_close":
                # Not par[...], which drops any display formula within it.
                written[at - 2] = f"#block(sticky:true,width:100%)[{written[at - 2]}#parbreak();]"
        return "".join(written)

    def _inline(self, words: Inline) -> str:
        return "".join(map(self._token, words))

    def _block(self, block: Block) -> str:
        match block:
            case Text():
                return self._paragraphs(block.tokens)
            case Heading():
                heading = f"#heading(level:{block.level})[{self._inline(block.words)}]"
                return (
                    f"#[#set text(dir:rtl);{heading}]" if is_right_to_left(block.words) else heading
                )
            case Figure():
                picture = string(svg.for_paper(block.chart(), self._palette))
                caption = self._inline(block.caption)
                return f"#chart({string(block.label)},{picture},{string(block.alt)})[{caption}]"
            case Table():
                return self._table(block)
            case Box():
                names = ",".join(map(string, (block.kind, block.label, block.title)))
                inside = "\n\n".join(map(self._block, block.blocks))
                return f"#boxed({names})[\n\n{inside}]"
            case Sequence():
                chips = "".join(
                    f"({string(label)},{str(first).lower()})," for label, first in block.outcomes
                )
                return f"#sequence({chips})"
            case FillIn():
                return f"#fill-in({','.join(map(string, block.labels))})"
        return ""

    def _table(self, table: Table) -> str:
        def cell(content: Cell) -> str:
            if isinstance(content, Number):
                fraction = f"#fraction({string(content.fraction)});" if content.fraction else ""
                indent = f"#h({content.indent * 0.465:.2f}em);" if content.indent else ""
                return f"[{indent}{_text(content.text)}{fraction}]"
            return "none" if content is None else f"[{self._inline(content)}]"

        unbroken = f"{width:.0f}" if (width := unbroken_width(table)) else "none"

        def row(row: Row) -> str:
            cells = "".join(cell(content) + "," for content in row.cells)
            return f"(leads:{str(row.leads).lower()},unbroken:{unbroken},cells:({cells}))"

        head = "".join(f"[{self._inline(title)}]," for title in table.head)
        body = "".join(row(r) + "," for r in table.rows)
        foot = row(table.foot) if table.foot else "none"
        caption, wide = self._inline(table.caption), str(least_width(table) > _TABLE_FITS).lower()
        return f"#data-table({string(table.label)},({head}),({body}),{foot},{wide})[{caption}]"

    def _token(self, token: Token) -> str:
        """With the direction and the alignment of its block, which go inside a cell's brackets."""
        markup, direction = self._markup(token), token.meta.get("dir")
        if token.tag in ("th", "td") and token.nesting > 0:
            side = str(token.attrs.get("style", "start")).removeprefix("text-align:")
            return markup + f"#set text(dir:{direction});" * bool(direction) + f"#align({side})["
        if token.tag in ("th", "td"):
            return "]" + markup
        if direction and token.nesting > 0:
            return f"#block(width:100%)[#set text(dir:{direction});{markup}"
        return f"{markup}];\n\n" if direction else markup

    def _markup(self, token: Token) -> str:
        kind = token.type
        if kind == "inline":
            return self._inline(token.children or [])
        if kind == "text":
            return _text(token.content)
        if kind.startswith("math"):
            math = self._math(token.content, display=kind != "math_inline")
            # A link or an emphasis cannot be split in two by a block.
            within = kind == "math_inline_double" and token.level
            return f"#box(width:100%)[{math}];" if within else math
        if kind in ("code_inline", "code_block", "fence"):
            code = string(unshield(token.content).rstrip("\n"))
            return f"#text(dir:ltr,raw({code},block:{str(kind != 'code_inline').lower()}));"
        if kind == "footnote_ref":
            number = string(str(token.meta["number"]))
            if token.children is None:
                return f"#super({number});"
            return f"#footnote(numbering:_=>{number})[{self._footnote(token.children)}];"
        if kind == "image":
            file, alt = self._links[str(token.attrs["src"])], plain_text(token.children or [])
            return f"#picture({string(file)},{string(alt)});{_title(token)}"
        if kind == "link_close":
            return "];" + self._link_titles.pop()
        if kind == "link_open":
            self._link_titles.append(_title(token))
            typed = str(token.attrs["href"])
            address = "" if typed.startswith("#") else self._links.get(typed, typed)
            return f"#link({string(address)})[" if address else "#["
        if kind == "ordered_list_open":
            return f"#enum(start:{int(token.attrs.get('start', 1))},"
        return " " if token.hidden else _MARKUP[kind]

    def _footnote(self, tokens: list[Token]) -> str:
        """Its first paragraph shares a line with its number."""
        if not tokens or tokens[0].type != "paragraph_open":
            return self._inline(tokens)
        direction = "rtl" if tokens[0].meta.get("rtl") else "ltr"
        rest = self._inline(tokens[3:])
        return f"#text(dir:{direction})[{self._token(tokens[1])}];" + (rest and f"\n\n{rest}")

    def _formula(self, latex: str, *, display: bool) -> str:
        alt = string(formulas.spoken(latex, self._speech, display=display))
        body = formulas.to_typst(latex, display=display) or '""'
        if not display:
            return f"#math.equation(alt:{alt},${body}$.body);"
        wide = str(formulas.longest_row(latex) > _SURELY_FITS).lower()
        return f"#formula({alt},{wide},$ {body} $.body);"


def _title(token: Token) -> str:
    """Paper has no pointer to rest on a link or an image, so their titles are printed."""
    return _text(f" ({token.attrs['title']})") if "title" in token.attrs else ""


@lru_cache(maxsize=1024)
def _text(text: str) -> str:
    # A very long word may break anywhere, which keeps it inside the margins.
    text = _LONG_WORD.sub(lambda word: "\u200b".join(re.findall(".{1,10}", word[0])), text)
    return with_powers(text, lambda piece: f"#{string(piece)};", "#super(typographic:false)[{}];")

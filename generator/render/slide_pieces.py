"""Prose and tables, cut into pieces that a slide can hold."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from markdown_it.token import Token

from .blocks import Inline, Number, Row, Table, Text
from .inlines import plain_text
from .widths import column_widths, text_width

_LINE = 36  # ems across a slide
_PIECE, _LIST = 5 * _LINE, 9 * _LINE
_TABLE, _WIDEST_COLUMN, _CELL_PADDING = 46, 20, 1  # ems of a table's smallest type
_SHORT_TABLE = 6  # rows
# Not after an initial or a short abbreviation, such as "Dr." or "e.g.".
_SENTENCE_END = re.compile(
    r"(?<!\b[^\W\d])(?<!\b[A-Z][a-z])[.?!][”’\")]*\s+(?=[^a-z\d\s]|$)|[。？！]"
)

Tokens = list[Token]


def cut_text(text: Text) -> Iterator[Text | Table]:
    for tokens in _siblings(text.tokens):
        if tokens[0].type == "table_open":
            table = _as_table(tokens)
            parts = list(cut_table(table))
            yield from parts if parts[1:] or table.rows[_SHORT_TABLE:] else [Text(tokens)]
        else:
            yield from map(Text, _cut(tokens))


def cut_table(table: Table) -> Iterator[Table]:
    """A table that is too wide becomes several, each with the first column."""
    first, *others = least_widths(table)
    lots: list[list[int]] = [[0]]
    used = first
    for column, width in enumerate(others, 1):
        if lots[-1][1:] and used + width > _TABLE:
            lots.append([0])
            used = first
        lots[-1].append(column)
        used += width

    def narrowed(row: Row, columns: list[int]) -> Row:
        return Row([row.cells[at] for at in columns], row.leads)

    for columns in lots:
        yield replace(
            table,
            head=[table.head[at] for at in columns],
            rows=[narrowed(row, columns) for row in table.rows],
            foot=table.foot and narrowed(table.foot, columns),
        )


def least_widths(table: Table) -> list[float]:
    """In ems. On paper a number stays on one line with its fraction."""

    def joined(row: Row) -> Row:
        cells = [
            Number(f"{c.text} ({c.fraction})", c.indent)
            if isinstance(c, Number) and c.fraction
            else c
            for c in row.cells
        ]
        return Row(cells, row.leads)

    rows = [*table.rows, *filter(None, [table.foot])]
    widths = column_widths(replace(table, rows=list(map(joined, rows)), foot=None))
    return [min(width, _WIDEST_COLUMN) + _CELL_PADDING for width in widths]


def paragraph(words: Inline) -> Text:
    inside = Token("inline", "", 0, children=words)
    return Text([Token("paragraph_open", "p", 1), inside, Token("paragraph_close", "p", -1)])


def _cut(tokens: Tokens) -> Iterator[Tokens]:
    if _length(tokens) <= _PIECE or not tokens[0].nesting:
        yield tokens
        return
    opening, *inside, closing = tokens
    if opening.type == "paragraph_open":
        for words in _gathered(_sentences(inside[0].children or []), _PIECE):
            yield [opening, inside[0].copy(children=words), closing]
    elif opening.type == "blockquote_open":
        yield from ([opening, *part, closing] for each in _siblings(inside) for part in _cut(each))
    elif opening.type.endswith("list_open"):
        number = int(opening.attrs.get("start", 1))
        for items in _gathered(_siblings(inside), _LIST):
            yield [opening.copy(attrs={"start": number}), *items, closing]
            number += len(list(_siblings(items)))
    else:
        yield tokens


def _siblings(tokens: Tokens) -> Iterator[Tokens]:
    depth = start = 0
    for end, token in enumerate(tokens, 1):
        depth += token.nesting
        if not depth:
            yield tokens[start:end]
            start = end


def _sentences(words: Inline) -> Iterator[Inline]:
    """An emphasis or a link stays whole, and so does a footnote's mark with its sentence."""
    held: Inline = []
    has_ended = False
    for run in _siblings(words):
        parts = [run]
        if run[0].type == "text":
            text = run[0].content
            ends = sorted({0, len(text), *(end.end() for end in _SENTENCE_END.finditer(text))})
            parts = [[run[0].copy(content=text[start:end])] for start, end in pairwise(ends)]
        for part in parts:
            if has_ended and part[0].type not in ("footnote_ref", "softbreak", "hardbreak"):
                yield held
                held = []
            held += part
            ending = plain_text([token for token in held if token.content or not token.nesting])
            has_ended = part[0].type == "hardbreak" or any(
                end.end() == len(ending) for end in _SENTENCE_END.finditer(ending)
            )
    yield held


def _gathered(runs: Iterable[Tokens], most: float) -> Iterator[Tokens]:
    held: Tokens = []
    used = 0.0
    for run in runs:
        length = _length(run)
        if held and used + length > most:
            yield held
            held, used = [], 0
        held += run
        used += length
    yield held


def _length(tokens: Tokens) -> float:
    """In ems, with each paragraph taking a line at least."""
    return sum(
        max(_LINE, _length(token.children or []))
        if token.type == "inline"
        else _LINE
        if token.type == "hardbreak"
        else text_width(plain_text([token]))
        for token in tokens
    )


def _as_table(tokens: Tokens) -> Table:
    rows: list[list[Inline]] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.children or [])
    return Table("", [], rows[0], [Row(list(cells)) for cells in rows[1:]], None, "")

"""A document, as the page, the PDF and the terminal all receive it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from markdown_it.token import Token

from ..charts.chart import Chart

Inline = list[Token]


@dataclass
class Text:
    tokens: list[Token]


@dataclass
class Heading:
    level: int
    words: Inline


@dataclass
class Figure:
    label: str
    chart: Callable[[], Chart]
    alt: str
    caption: Inline


@dataclass
class Number:
    text: str
    indent: float = 0  # in digits, to line up the decimal points of a column
    fraction: str = ""


Cell = Inline | Number | None  # None is a cell for a student to fill in


@dataclass
class Row:
    cells: list[Cell]
    leads: bool = False


@dataclass
class Table:
    label: str
    caption: Inline
    head: list[Inline]
    rows: list[Row]
    foot: Row | None
    leader_word: str


@dataclass
class Box:
    kind: str
    label: str = ""
    title: str = ""
    blocks: "list[Block]" = field(default_factory=list)


@dataclass
class Code:
    """Only a page shows it."""

    language: str
    text: str


@dataclass
class Sequence:
    outcomes: list[tuple[str, bool]]  # each with whether it is the first of the two outcomes


@dataclass
class FillIn:
    labels: tuple[str, ...]


@dataclass
class Explorer:
    labels: dict[str, str]
    rows: list[str]
    axis: list[str]
    data: dict[str, Any]


Block = Text | Heading | Figure | Table | Box | Code | Sequence | FillIn | Explorer

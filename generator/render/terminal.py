"""A document as text in a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text as RichText

from ..lesson.copies import Problem
from .blocks import Block, Box, Cell, Heading, Number, Sequence, Table, Text
from .document import Writer
from .inlines import plain_text
from .templating import Templates


def summaries(problems: Iterable[Problem], templates: Templates) -> list[Block]:
    with templates.locating_mistakes():
        return [
            block
            for problem in problems
            for block in Writer(templates, problem.statement).write(
                "summary", lesson=problem.lesson
            )
        ]


def show(blocks: Iterable[Block]) -> None:
    _show(blocks, Console(highlight=False))


def _show(blocks: Iterable[Block], console: Console) -> None:
    for block in blocks:
        if isinstance(block, Heading):
            console.print(
                _words(plain_text(block.words), "bold"),
                soft_wrap=True,
                end="\n" if block.level == 3 else "\n\n",
            )
        elif isinstance(block, Text):
            lines = [plain_text(t.children or [t]) for t in block.tokens if t.children or t.content]
            console.print(_words("\n".join(lines)), soft_wrap=True, end="\n\n")
        elif isinstance(block, Box):
            _show(block.blocks, console)
        elif isinstance(block, Sequence):
            console.print(_words(" ".join(label for label, _ in block.outcomes)), end="\n\n")
        elif isinstance(block, Table):
            table = _table(block)
            # A number cut short to fit the window would be a wrong number.
            table.width = console.measure(
                table, options=console.options.update_width(10_000)
            ).maximum
            console.print(table, crop=False, width=None)
            console.print()


def _words(text: str, style: str = "") -> RichText:
    return RichText(text.replace("\xa0", " "), style=style)


def _table(table: Table) -> RichTable:
    def words(cell: Cell) -> RichText:
        if isinstance(cell, Number):
            return _words(
                " " * round(cell.indent) + cell.text + f" ({cell.fraction})" * bool(cell.fraction)
            )
        return _words(plain_text(cell or []))

    drawn = RichTable(box=box.SIMPLE, show_footer=bool(table.foot), show_edge=False, pad_edge=False)
    for position, title in enumerate(table.head):
        drawn.add_column(
            words(title), words(table.foot.cells[position]) if table.foot else "", no_wrap=True
        )
    drawn.add_column()
    for row in table.rows:
        drawn.add_row(
            *map(words, row.cells), table.leader_word * row.leads, style="bold" if row.leads else ""
        )
    return drawn

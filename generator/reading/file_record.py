"""How a data file was understood, for the lesson and the terminal to say."""

from dataclasses import dataclass
from typing import Literal

from .problems import listed, quoted


@dataclass(frozen=True)
class LeftOut:
    cell: str
    reason: Literal["empty", "missing", "ignored"]
    rows: int
    observations: int | None  # that those rows stood for, in a table of counts


@dataclass(frozen=True)
class FileRecord:
    file: str
    sheet: str
    encoding: str  # where it is not Unicode
    column: str  # empty where the file has no header
    rows: int  # under the header, without blank ones
    conditions: tuple[tuple[str, tuple[str, ...]], ...]  # columns, and the cells that chose a row
    chosen: int  # the rows that met them
    count: str  # the heading of the counts, or empty where a row is one observation
    meanings: tuple[tuple[str, str], ...]  # cells that stood for something else
    left_out: tuple[LeftOut, ...]
    by: str
    ungrouped: int  # rows that belong to no group; only the first group's record tells of them
    cells: str  # a digest that is equal for two reads of the very same cells
    has_decimal_comma: bool = False

    def text(self) -> str:
        """All that the file gave which may be printed."""
        pieces = [self.count, self.by, *(entry.cell for entry in self.left_out)]
        pieces += [column + "".join(cells) for column, cells in self.conditions]
        return "".join([*pieces, *(cell + meaning for cell, meaning in self.meanings)])

    def remark(self) -> str:
        rows = _several(self.rows, "row")
        source = self.file + (f", sheet {quoted(self.sheet)}" if self.sheet else "")
        source += f", column {quoted(self.column)}" if self.column else ", with no header"
        source += f", in the encoding {self.encoding}" if self.encoding else ""
        source += ", with decimal commas" * self.has_decimal_comma
        if self.conditions:
            met = (f"{c} is {' or '.join(map(quoted, cells))}" for c, cells in self.conditions)
            rows = f"{self.chosen:,} of {rows}, where {' and '.join(met)}"
        each = f"counted by {quoted(self.count)}" if self.count else "one observation to a row"
        sentences = [f"Read {source}: {rows}, {each}."]
        if self.meanings:
            meanings = (f"{cell} as {quoted(meaning)}" for cell, meaning in self.meanings)
            sentences.append(f"Took {listed(meanings)}.")
        left_out = list(map(_left_out, self.left_out))
        if self.ungrouped:
            left_out.append(f"{_several(self.ungrouped, 'row')} with no group in {quoted(self.by)}")
        if left_out:
            sentences.append(f"Left out {', '.join(left_out)}.")
        return " ".join(sentences)


def _left_out(entry: LeftOut) -> str:
    cells = _several(entry.rows, f"{entry.reason} cell")
    notes = [quoted(entry.cell)] if entry.cell else []
    if entry.observations is not None:
        notes.append(f"with a count of {entry.observations:,}")
    return f"{cells} ({', '.join(notes)})" if notes else cells


def _several(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
